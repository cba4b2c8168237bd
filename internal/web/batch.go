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

// A batchConn is the connection under a WebSocket. It can gather several messages into one
// write, of which the system call is most of the cost.
type batchConn struct {
	net.Conn
	timeout time.Duration

	mu       sync.Mutex
	gathered *bytes.Buffer // nil unless it is gathering
}

func (w *batchConn) Write(content []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.gathered != nil {
		return w.gathered.Write(content)
	}
	return w.writeInTime(content)
}

func (w *batchConn) writeInTime(content []byte) (int, error) {
	if err := w.SetWriteDeadline(time.Now().Add(w.timeout)); err != nil {
		return 0, err
	}
	return w.Conn.Write(content)
}

// gather sends together all that is written while fill runs. Its calls must not overlap.
func (w *batchConn) gather(fill func() error) error {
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

// A batchWriter is a response whose connection, once taken over, runs through a batchConn.
type batchWriter struct {
	http.ResponseWriter
	batch *batchConn
}

// Hijack implements [http.Hijacker].
func (w batchWriter) Hijack() (_ net.Conn, buffered *bufio.ReadWriter, err error) {
	if w.batch.Conn, buffered, err = http.NewResponseController(w.ResponseWriter).Hijack(); err == nil {
		err = buffered.Flush()
		buffered.Writer.Reset(w.batch)
	}
	return w.batch, buffered, err
}
