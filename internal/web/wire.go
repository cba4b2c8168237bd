package web

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync"
	"time"
)

// buffers are shared, since a socket needs one only while it sends.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// A wire is the connection under a WebSocket. It can gather several messages into one
// write, of which the system call is most of the cost.
type wire struct {
	net.Conn
	timeout time.Duration

	mu       sync.Mutex
	gathered *bytes.Buffer // nil unless it is gathering
}

func (w *wire) Write(content []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.gathered != nil {
		return w.gathered.Write(content)
	}
	return w.writeInTime(content)
}

func (w *wire) writeInTime(content []byte) (int, error) {
	if err := w.SetWriteDeadline(time.Now().Add(w.timeout)); err != nil {
		return 0, err
	}
	return w.Conn.Write(content)
}

// gather sends together all that is written while fill runs. Its calls must not overlap.
func (w *wire) gather(fill func() error) error {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	w.mu.Lock()
	w.gathered = buffer
	w.mu.Unlock()
	err := fill()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.gathered = nil; err == nil {
		_, err = w.writeInTime(buffer.Bytes())
	}
	return err
}

// A wiring is a response whose connection, once taken over, runs through a wire.
type wiring struct {
	http.ResponseWriter
	wire *wire
}

// Hijack implements [http.Hijacker].
func (w wiring) Hijack() (_ net.Conn, buffered *bufio.ReadWriter, err error) {
	if w.wire.Conn, buffered, err = http.NewResponseController(w.ResponseWriter).Hijack(); err == nil {
		err = buffered.Flush()
		buffered.Writer.Reset(w.wire)
	}
	return w.wire, buffered, err
}
