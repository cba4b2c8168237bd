package worker

import (
	"errors"
	"syscall/js"

	"github.com/kingmaker/kingmaker/games"
)

// Run serves the page from within published/worker.js. It returns only if it cannot start.
func Run(catalog games.Catalog) error {
	host := browser{js.Global().Get("kingmakerHost")}
	if host.IsUndefined() {
		return errOutsideAPage
	}
	w, err := New(catalog, host)
	if err != nil {
		return err
	}
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		w.Receive(Message{args[0].Int(), args[1].String(), args[2].String(), bytesOf(args[3])})
		return nil
	})
	changed := js.FuncOf(func(_ js.Value, args []js.Value) any {
		w.Changed(args[0].String())
		return nil
	})
	host.Call("ready", receive, changed)
	select {}
}

// A browser is the [Host] that worker.js provides.
type browser struct{ js.Value }

func (b browser) Warn(err error) { b.Call("warn", err.Error()) }

func (b browser) Send(channel int, message []byte) { b.Call("send", channel, string(message)) }

func (b browser) Fetch(name string) ([]byte, error) {
	content, err := b.await("fetch", name)
	return bytesOf(content), err
}

func (b browser) Get(key string) ([]byte, error) {
	text, err := b.await("get", key)
	if !text.Truthy() {
		return nil, err
	}
	return []byte(text.String()), nil
}

func (b browser) Put(key string, document []byte) error {
	stored, err := b.await("put", key, string(document))
	if err == nil && !stored.Bool() {
		return ErrChanged
	}
	return err
}

func (b browser) Keys(prefix string) (keys []string, err error) {
	list, err := b.await("keys", prefix)
	if err != nil {
		return nil, err
	}
	for i := range list.Length() {
		keys = append(keys, list.Index(i).String())
	}
	return keys, nil
}

// await calls a method that returns a promise, and waits for that.
func (b browser) await(method string, args ...any) (result js.Value, err error) {
	done := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, values []js.Value) any {
		result = values[0]
		close(done)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, values []js.Value) any {
		err = errors.New(js.Global().Call("String", values[0]).String())
		close(done)
		return nil
	})
	defer reject.Release()
	b.Call(method, args...).Call("then", resolve, reject)
	<-done
	return result, err
}

// bytesOf copies a Uint8Array, and gives nil for undefined.
func bytesOf(array js.Value) []byte {
	if array.IsUndefined() {
		return nil
	}
	content := make([]byte, array.Length())
	js.CopyBytesToGo(content, array)
	return content
}
