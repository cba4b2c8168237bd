package web

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/live"
)

// A socket is the sending side of one client's connection. The table hands it messages
// without waiting, so a client that does not read holds up nobody else.
type socket struct {
	conn  *websocket.Conn
	batch *batchConn
	wake  chan struct{}

	// writing keeps messages in order. Its holder may be waiting for the client.
	writing sync.Mutex
	// answering is held from a client's message to its answer.
	answering sync.Mutex

	mu        sync.Mutex
	state     *live.State // the newest that is not yet sent
	notices   [][]byte
	dismissed bool
}

// maxNotices is how many wait for a slow client, beside the state.
const maxNotices = 8

func (s *socket) update(change func()) {
	s.mu.Lock()
	change()
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Show implements [live.Client].
func (s *socket) Show(state live.State) { s.update(func() { s.state = &state }) }

// Post implements [live.Client].
func (s *socket) Post(notice []byte) {
	s.update(func() { s.notices = append(s.notices[max(0, len(s.notices)+1-maxNotices):], notice) })
}

// Reply implements [live.Client]. It closes a socket that cannot be written to, which ends the next read.
func (s *socket) Reply(message []byte) {
	if _, err := s.send(message); err != nil {
		_ = s.conn.CloseNow()
	}
}

// Dismiss implements [live.Client].
func (s *socket) Dismiss() { s.update(func() { s.dismissed = true }) }

// send writes what waits, and then a message unless that is nil.
func (s *socket) send(message []byte) (dismissed bool, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	shown, notices, dismissed := s.state, s.notices, s.dismissed
	s.state, s.notices = nil, nil
	s.mu.Unlock()
	if shown == nil && notices == nil && message == nil {
		return dismissed, nil
	}
	var state []byte
	if shown != nil {
		own := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(own)
		own.Reset()
		own.Write(shown.Append(own.AvailableBuffer()))
		state = own.Bytes()
	}
	return dismissed, s.batch.gather(func() (err error) {
		for _, content := range slices.Concat([][]byte{state}, notices, [][]byte{message}) {
			if content != nil && err == nil {
				err = s.conn.Write(context.Background(), websocket.MessageText, content)
			}
		}
		return err
	})
}

// deliver sends what the table hands over, and pings, until the client is lost.
func (s *socket) deliver(ctx context.Context) {
	var pings sync.WaitGroup
	defer pings.Wait()
	defer s.batch.Close()
	ticker := time.NewTicker(s.batch.timeout)
	defer ticker.Stop()
	for {
		select {
		case <-s.wake:
			if dismissed, err := s.send(nil); err != nil {
				return
			} else if dismissed {
				s.close()
				return
			}
		case <-ticker.C:
			pings.Go(func() { s.ping(ctx) })
		case <-ctx.Done():
			return
		}
	}
}

func (s *socket) close() {
	s.answering.Lock()
	defer s.answering.Unlock()
	_ = s.conn.Close(websocket.StatusNormalClosure, "") // the client may not answer
}

func (s *socket) ping(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, s.batch.timeout)
	defer cancel()
	if s.conn.Ping(ctx) != nil {
		_ = s.conn.CloseNow()
	}
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	defer s.sockets.Add(-1)
	if s.sockets.Add(1) > int64(s.limits.sockets) {
		refuse(w, fault.ServerFull.Because("%d sockets are open", s.limits.sockets))
		return
	}
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		refuse(w, fault.BadRequest.Because("this route is a WebSocket"))
		return
	}
	under := &batchConn{timeout: s.limits.timeout}
	// The origin has been checked, by a rule that also knows the server's public address.
	conn, err := websocket.Accept(batchWriter{w, under}, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // it has answered
	}
	defer func() { _ = conn.CloseNow() }()
	// The request's context says nothing of a connection that has been taken over.
	defer context.AfterFunc(s.ctx, func() { _ = under.Close() })() // which ends every read and write
	conn.SetReadLimit(maxMessage)
	s.converse(&socket{conn: conn, batch: under, wake: make(chan struct{}, 1)}, r.PathValue("id"), s.address(r))
}
