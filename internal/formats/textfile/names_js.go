package textfile

import (
	"syscall/js"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// decoderNamed uses the browser's own decoders, since the tables of Go's would add half a
// megabyte to a published page.
func decoderNamed(name string) (newDecoder func() *encoding.Decoder) {
	defer func() { _ = recover() }() // the browser throws at an unknown name
	js.Global().Get("TextDecoder").New(name)
	return func() *encoding.Decoder {
		d := &browserDecoder{name: name}
		d.Reset()
		return &encoding.Decoder{Transformer: d}
	}
}

type browserDecoder struct {
	name    string
	decoder js.Value
}

func (d *browserDecoder) Reset() { d.decoder = js.Global().Get("TextDecoder").New(d.name) }

// Transform takes only as many bytes as are sure to fit. Each gives at most three, and the
// browser may be holding back a few from the last call.
func (d *browserDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	const growth, heldBack = 3, 4
	fits := len(dst)/growth - heldBack
	if fits <= 0 {
		return 0, 0, transform.ErrShortDst
	}
	if len(src) > fits {
		src, atEOF, err = src[:fits], false, transform.ErrShortDst
	}
	array := js.Global().Get("Uint8Array").New(len(src))
	js.CopyBytesToJS(array, src)
	return copy(dst, d.decoder.Call("decode", array, map[string]any{"stream": !atEOF}).String()), len(src), err
}
