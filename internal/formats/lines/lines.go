// Package lines reads text whose lines end in LF, CRLF or CR: as a stream, or a line at a
// time from a person or another program.
package lines

import (
	"bufio"
	"context"
	"errors"
	"io"
)

const maxBytes = 1 << 20

// ErrTooLong ends a stream that holds a line past the limit.
var ErrTooLong = errors.New("a line is longer than 1 MB")

// A Reader hands out the lines of a stream, in a way that a context can interrupt.
type Reader struct {
	lines  chan string
	closed chan struct{}
	err    error // set before lines is closed
}

// NewReader begins to read a stream.
func NewReader(stream io.Reader) *Reader {
	r := &Reader{lines: make(chan string), closed: make(chan struct{}), err: io.EOF}
	go r.scan(stream)
	return r
}

// Next waits for a line. It fails with io.EOF at the end of the stream, and with
// the context's cause when that ends.
func (r *Reader) Next(ctx context.Context) (string, error) {
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	select {
	case line, open := <-r.lines:
		if !open {
			return "", r.err
		}
		return line, nil
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

// Close stops the reading, once the stream next yields a line or ends.
func (r *Reader) Close() { close(r.closed) }

func (r *Reader) scan(stream io.Reader) {
	defer close(r.lines)
	scanner := bufio.NewScanner(WithLF(stream))
	scanner.Buffer(nil, maxBytes)
	for scanner.Scan() {
		select {
		case r.lines <- scanner.Text():
		case <-r.closed:
			return
		}
	}
	if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		r.err = ErrTooLong
	} else if err != nil {
		r.err = err
	}
}
