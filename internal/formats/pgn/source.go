package pgn

import (
	"bytes"
	"io"

	"github.com/kingmaker/kingmaker/internal/formats/lines"
)

// lookahead is how far the scanner sees, and so the longest tag or word.
const lookahead = 8 << 10

// A source is a window on a text, which counts its lines and bytes. Every line in
// it ends with "\n", whatever the file has.
type source struct {
	r         io.Reader
	buf, rest []byte
	err       error // why nothing follows rest
	line      int
	offset    int64
	lineStart bool // only spaces stand before rest on its line
}

func newSource(r io.Reader) source {
	return source{r: lines.WithLF(r), buf: make([]byte, 8*lookahead), line: 1, lineStart: true}
}

// ahead returns the next lookahead bytes, or fewer at the end of the text.
func (s *source) ahead() []byte {
	if len(s.rest) < lookahead && s.err == nil {
		filled := copy(s.buf, s.rest)
		for filled < lookahead && s.err == nil {
			var n int
			n, s.err = s.r.Read(s.buf[filled:])
			filled += n
		}
		s.rest = s.buf[:filled]
	}
	return s.rest[:min(len(s.rest), lookahead)]
}

// take moves past n bytes of ahead. What it returns lasts until the next ahead.
func (s *source) take(n int) []byte {
	taken := s.rest[:n]
	for _, c := range taken {
		if c == '\n' {
			s.line++
			s.lineStart = true
		} else if c > ' ' {
			s.lineStart = false
		}
	}
	s.rest, s.offset = s.rest[n:], s.offset+int64(n)
	return taken
}

// firstLine is text up to its first line end.
func firstLine(text []byte) []byte {
	line, _, _ := bytes.Cut(text, []byte{'\n'})
	return line
}

// spaces is the length of the white space that text begins with. Control
// characters count, such as the Ctrl-Z that ends a DOS file.
func spaces(text []byte) int {
	n := 0
	for n < len(text) {
		switch c := text[n]; {
		case c <= ' ':
			n++
		case c == 0xc2 && (hasPrefix(text[n:], "\u00a0") || hasPrefix(text[n:], "\u0085")):
			n += 2
		case c == 0xef && hasPrefix(text[n:], "\ufeff"):
			n += 3
		case c == 0xe2 && (hasPrefix(text[n:], "\u202f") || hasPrefix(text[n:], "\u2009") || hasPrefix(text[n:], "\u200b") ||
			hasPrefix(text[n:], "\u2028") || hasPrefix(text[n:], "\u2029")):
			n += 3
		default:
			return n
		}
	}
	return n
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}
