package textfile

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// A cleaner makes line ends "\n", drops byte-order marks, and reads as
// Windows-1252 whatever is not UTF-8. It decides byte by byte, since collections
// are often joined from files of both kinds.
type cleaner struct {
	afterReturn bool
}

func (c *cleaner) Reset() { *c = cleaner{} }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		r, size := rune(src[read]), 1
		if r >= utf8.RuneSelf {
			if !atEOF && !utf8.FullRune(src[read:]) {
				return written, read, transform.ErrShortSrc
			}
			if r, size = utf8.DecodeRune(src[read:]); size == 1 {
				r = charmap.Windows1252.DecodeByte(src[read])
			}
		}
		switch {
		case r == '\ufeff', r == '\n' && c.afterReturn:
		case r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
			dst[written] = '\n'
			written++
		default:
			written += utf8.EncodeRune(dst[written:], r)
		}
		c.afterReturn = r == '\r'
		read += size
	}
	return written, read, nil
}
