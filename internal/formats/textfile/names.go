//go:build !js

package textfile

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// decoderNamed returns what makes an encoding's decoders, or nil for an unknown name.
func decoderNamed(name string) func() *encoding.Decoder {
	named, err := htmlindex.Get(name)
	if err != nil || named == encoding.Replacement {
		return nil
	}
	return named.NewDecoder
}
