package web

import (
	"context"
	"errors"
	"sync"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/roster"
	"github.com/kingmaker/kingmaker/internal/web/table"
	"github.com/kingmaker/kingmaker/rules"
)

// A client is the listening side of a connection, which answers messages in turn.
type client struct {
	*socket
	server *Server
	live   *live

	background   sync.WaitGroup
	stopAnalysis context.CancelFunc // or nil
}

type reply struct {
	Type   string       `json:"type"`
	ID     int64        `json:"id"`
	Result any          `json:"result,omitempty"`
	Error  *fault.Error `json:"error,omitempty"`
}

// reply closes the socket if it cannot be written to, which ends the next read.
func (c *client) reply(id int64, result any, err error) {
	r := reply{Type: "reply", ID: id, Result: result}
	if err != nil {
		r = reply{Type: "error", ID: id, Error: fault.Of(err)}
	}
	if _, err := c.send(encode(r)); err != nil {
		_ = c.conn.CloseNow()
	}
}

func (c *client) serve(ctx context.Context, tableID, address string) {
	ctx, cancel := context.WithCancel(ctx)
	defer c.background.Wait()
	defer cancel()

	greeting, stop := context.WithTimeout(ctx, c.batch.timeout)
	_, content, err := c.conn.Read(greeting)
	if stop(); err != nil {
		return
	}
	var hello table.Message
	if err = decode(content, &hello); err == nil && hello.Type != "hello" {
		err = fault.BadRequest.Because("the first message must be hello")
	}
	if err == nil {
		c.live, err = c.server.use(tableID)
	}
	if err == nil {
		defer c.server.release(c.live)
		err = c.live.attach(c.socket, hello.Token, address)
	}
	if err != nil {
		c.reply(hello.ID, nil, err)
		_ = c.conn.Close(websocket.StatusPolicyViolation, string(fault.Of(err).Code)) // the client may not answer
		return
	}
	defer c.live.detach(c.socket)
	c.reply(hello.ID, nil, nil)
	c.background.Go(func() { c.deliver(ctx) })
	c.listen(ctx)
}

// listen refuses messages past the limit on rate, and drops a client that keeps sending them.
func (c *client) listen(ctx context.Context) {
	limits := c.server.limits
	allowed := rate.NewLimiter(rate.Limit(limits.messageRate), limits.messageBurst)
	refused := rate.NewLimiter(rate.Limit(limits.messageRate), limits.messageBurst)
	for {
		_, content, err := c.conn.Read(context.Background())
		if err != nil {
			return
		}
		var m table.Message
		if err = decode(content, &m); !allowed.Allow() {
			if !refused.Allow() {
				_ = c.conn.Close(websocket.StatusPolicyViolation, string(fault.TooFast)) // the client may not answer
				return
			}
			err = fault.TooFast.Because("a socket may send %d messages a second", limits.messageRate)
		}
		if err == nil && m.Type == "analyze" {
			if err = c.analyze(ctx, m); err == nil {
				continue
			}
		}
		c.answer(ctx, m, err)
	}
}

// answer obeys a message, unless there is already a reason to refuse it.
func (c *client) answer(ctx context.Context, m table.Message, err error) {
	c.answering.Lock()
	defer c.answering.Unlock()
	var result any
	if err == nil {
		result, err = c.obey(ctx, m)
	}
	c.reply(m.ID, result, err)
}

func (c *client) obey(ctx context.Context, m table.Message) (any, error) {
	switch m.Type {
	case "ping":
		return nil, nil
	case "hello":
		return nil, fault.BadRequest.Because("hello comes only once")
	case "view":
		return read(c.live, func(t *table.Table) (any, error) { return t.Frame(plyOf(m, t)) })
	case "save":
		return read(c.live, func(t *table.Table) (any, error) { return t.Save(), nil })
	case "policy":
		q, err := c.question(m)
		if err != nil {
			return nil, err
		}
		return c.server.roster.Prefer(ctx, q.bot, q.record)
	}
	return nil, c.live.change(func(t *table.Table, env table.Env) error { return t.Act(c.member, m, env) })
}

func plyOf(m table.Message, t *table.Table) int {
	if m.Ply == nil {
		return t.Ply
	}
	return *m.Ply
}

// A question is a position, and the bot that is asked about it.
type question struct {
	def    *games.Definition
	record *rules.Record
	bot    *roster.Bot
}

func (c *client) question(m table.Message) (question, error) {
	return read(c.live, func(t *table.Table) (q question, err error) {
		if !t.AllowsHints() {
			return q, fault.HintsOff.Because("this room allows no hints before the end")
		}
		q.def = t.Definition()
		if q.bot, err = c.server.roster.Find(q.def, m.Bot); err == nil {
			q.record, err = t.Record(plyOf(m, t))
		}
		return q, err
	})
}

// analyze answers in the background, so that the client can go on playing.
func (c *client) analyze(ctx context.Context, m table.Message) error {
	q, err := c.question(m)
	if err != nil {
		return err
	}
	if c.stopAnalysis != nil {
		c.stopAnalysis()
	}
	thinking, stop := context.WithCancel(ctx)
	c.stopAnalysis = stop
	c.background.Go(func() {
		defer stop()
		analysis, err := c.server.roster.Analyze(thinking, q.def, q.bot, q.record)
		if errors.Is(err, context.Canceled) {
			err = fault.Cancelled.Because("a newer analysis has begun")
		}
		c.reply(m.ID, analysis, err)
	})
	return nil
}
