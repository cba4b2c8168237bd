package web

import (
	"context"
	"sync"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/live"
)

// converse joins a socket to a table, until the client is lost.
func (s *Server) converse(c *socket, tableID, address string) {
	greeting, stop := context.WithTimeout(s.ctx, s.limits.timeout)
	_, hello, err := c.conn.Read(greeting)
	if stop(); err != nil {
		return
	}
	session, err := s.hub.Greet(c, tableID, hello, address)
	if err != nil {
		_ = c.conn.Close(websocket.StatusPolicyViolation, string(fault.Of(err).Code)) // the client may not answer
		return
	}
	defer session.Close()
	var delivery sync.WaitGroup
	ctx, cancel := context.WithCancel(s.ctx)
	defer delivery.Wait()
	defer cancel()
	delivery.Go(func() { c.deliver(ctx) })
	s.listen(c, session)
}

// listen refuses messages past the limit on rate, and drops a client that keeps sending them.
func (s *Server) listen(c *socket, session *live.Session) {
	allowed := rate.NewLimiter(rate.Limit(s.limits.messageRate), s.limits.messageBurst)
	refused := rate.NewLimiter(rate.Limit(s.limits.messageRate), s.limits.messageBurst)
	for {
		_, content, err := c.conn.Read(context.Background())
		if err != nil {
			return
		}
		var refusal error
		if !allowed.Allow() {
			if !refused.Allow() {
				_ = c.conn.Close(websocket.StatusPolicyViolation, string(fault.TooFast)) // the client may not answer
				return
			}
			refusal = fault.TooFast.Because("a socket may send %d messages a second", s.limits.messageRate)
		}
		c.answering.Lock()
		session.Answer(content, refusal)
		c.answering.Unlock()
	}
}
