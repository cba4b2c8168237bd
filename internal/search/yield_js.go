package search

import (
	"sync"
	"syscall/js"
	"time"
)

// slice is how long Go keeps the thread.
const slice = 10 * time.Millisecond

// There is one thread, so these need no lock.
var (
	resumed time.Time
	waiting []chan struct{}
)

// port wakes one waiting goroutine for each message. A message takes its turn behind the
// browser's other events, and unlike a timer is not delayed by some milliseconds.
var port = sync.OnceValue(func() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(waiting[0])
		waiting = waiting[1:]
		return nil
	}))
	return channel.Get("port2")
})

// yield lets timers and messages through if it has not lately. Call it every few milliseconds.
func yield() {
	if time.Since(resumed) < slice {
		return
	}
	wake := make(chan struct{})
	waiting = append(waiting, wake)
	port().Call("postMessage", nil)
	<-wake
	resumed = time.Now()
}
