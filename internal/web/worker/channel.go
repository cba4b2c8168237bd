package worker

import (
	"context"

	"github.com/kingmaker/kingmaker/internal/web/live"
)

// maxWaiting is how many of the page's messages may wait for their answers.
const maxWaiting = 256

// A channel is the worker's end of a request, or of a connection to a table. It implements [live.Client].
type channel struct {
	host  Host
	id    int
	inbox chan []byte
	stop  context.CancelFunc
}

func (c *channel) Show(state live.State) { c.host.Send(c.id, state.Append(nil)) }
func (c *channel) Post(notice []byte)    { c.host.Send(c.id, notice) }
func (c *channel) Reply(message []byte)  { c.host.Send(c.id, message) }
func (c *channel) Dismiss()              { c.stop() }

// receive closes a connection that has fallen too far behind. The page opens another.
func (c *channel) receive(message []byte) {
	select {
	case c.inbox <- message:
	default:
		c.stop()
	}
}

// next waits for a message. Those that came before the channel was closed still count.
func (c *channel) next(ctx context.Context) (message []byte, open bool) {
	select {
	case message = <-c.inbox:
		return message, true
	case <-ctx.Done():
	}
	if len(c.inbox) > 0 {
		return <-c.inbox, true
	}
	return nil, false
}

// converse joins the channel to a table until it is closed.
func (c *channel) converse(ctx context.Context, hub *live.Hub, table string) {
	hello, open := c.next(ctx)
	if !open {
		return
	}
	session, err := hub.Greet(c, table, hello, "")
	if err != nil {
		return // it has answered
	}
	defer session.Close()
	for {
		message, open := c.next(ctx)
		if !open {
			return
		}
		session.Answer(message, nil)
	}
}
