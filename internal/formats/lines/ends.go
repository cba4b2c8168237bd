package lines

import (
	"bytes"
	"io"
)

// WithLF turns every line end of a stream into LF. It passes on a CR at once, without
// waiting for an LF that may never come.
func WithLF(stream io.Reader) io.Reader { return &lfReader{stream: stream} }

type lfReader struct {
	stream  io.Reader
	afterCR bool
}

func (r *lfReader) Read(p []byte) (n int, err error) {
	read, err := r.stream.Read(p)
	if !r.afterCR && bytes.IndexByte(p[:read], '\r') < 0 {
		return read, err
	}
	for _, c := range p[:read] {
		switch {
		case c == '\r':
			p[n], n = '\n', n+1
		case c != '\n' || !r.afterCR:
			p[n], n = c, n+1
		}
		r.afterCR = c == '\r'
	}
	return n, err
}
