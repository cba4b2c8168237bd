package live

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/roster"
	"github.com/kingmaker/kingmaker/internal/web/table"
	"github.com/kingmaker/kingmaker/internal/web/wire"
	"github.com/kingmaker/kingmaker/rules"
)

// A Client is where a session's messages go, each a JSON object. Only Reply may wait for
// the other side, and it must first send what the other methods have been given.
type Client interface {
	// Show hands over a state, which replaces any that has not yet been sent.
	Show(State)
	Post(notice []byte)
	Reply(message []byte)
	// Dismiss closes the connection once the message under way has been answered.
	Dismiss()
}

// A State is a table as one member sees it. All but the member's number is shared.
type State struct {
	member int
	shared []byte
}

// Append adds the state's message to a buffer.
func (s State) Append(buf []byte) []byte {
	return append(fmt.Appendf(buf, `{"type":"state","you":%d,`, s.member), s.shared[1:]...)
}

// A Session is one connection of a member to a table. Its methods must be called in turn.
type Session struct {
	client Client
	live   *liveTable
	member int

	ctx          context.Context // ends at Close
	stop         context.CancelFunc
	analyses     sync.WaitGroup
	stopAnalysis context.CancelFunc // or nil
}

// Greet answers a connection's first message, and returns a session that must be closed.
// The address begins the table's invitation.
func (h *Hub) Greet(client Client, id string, content []byte, address string) (s *Session, err error) {
	var hello table.Message
	defer func() { client.Reply(wire.Answer(hello.ID, nil, err)) }()
	if err := wire.Decode(content, &hello); err != nil {
		return nil, err
	}
	if hello.Type != "hello" {
		return nil, fault.BadRequest.Because("the first message must be hello")
	}
	l, err := h.use(id)
	if err != nil {
		return nil, err
	}
	s = &Session{client: client, live: l}
	if err := l.attach(s, hello.Token, address); err != nil {
		h.release(l)
		return nil, err
	}
	s.ctx, s.stop = context.WithCancel(h.ctx)
	return s, nil
}

// Close leaves the table, and waits for the session's analyses to stop.
func (s *Session) Close() {
	s.stop()
	s.live.detach(s)
	s.live.hub.release(s.live)
	s.analyses.Wait()
}

// Answer obeys a message and replies to it. With a refusal it only replies.
func (s *Session) Answer(content []byte, refusal error) {
	var m table.Message
	var result any
	err := wire.Decode(content, &m)
	switch {
	case refusal != nil:
		err = refusal
	case err != nil:
	case m.Type == "analyze":
		if err = s.analyze(s.ctx, m); err == nil {
			return
		}
	default:
		result, err = s.obey(s.ctx, m)
	}
	s.client.Reply(wire.Answer(m.ID, result, err))
}

func (s *Session) obey(ctx context.Context, m table.Message) (any, error) {
	switch m.Type {
	case "ping":
		return nil, nil
	case "hello":
		return nil, fault.BadRequest.Because("hello comes only once")
	case "view":
		return read(s.live, func(t *table.Table) (any, error) { return t.Frame(plyOf(m, t)) })
	case "save":
		return read(s.live, func(t *table.Table) (any, error) { return t.Save(), nil })
	case "policy":
		q, err := s.question(m)
		if err != nil {
			return nil, err
		}
		return s.live.hub.Roster.Prefer(ctx, q.bot, q.record)
	}
	return nil, s.live.change(func(t *table.Table, env table.Env) error { return t.Act(s.member, m, env) })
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

func (s *Session) question(m table.Message) (question, error) {
	return read(s.live, func(t *table.Table) (q question, err error) {
		if !t.AllowsHints() {
			return q, fault.HintsOff.Because("this room allows no hints before the end")
		}
		q.def = t.Definition()
		if q.bot, err = s.live.hub.Roster.Find(q.def, m.Bot); err == nil {
			q.record, err = t.Record(plyOf(m, t))
		}
		return q, err
	})
}

// analyze answers in the background, so that the client can go on playing.
func (s *Session) analyze(ctx context.Context, m table.Message) error {
	q, err := s.question(m)
	if err != nil {
		return err
	}
	if s.stopAnalysis != nil {
		s.stopAnalysis()
	}
	thinking, stop := context.WithCancel(ctx)
	s.stopAnalysis = stop
	s.analyses.Go(func() {
		defer stop()
		advice, err := s.live.hub.Roster.Advise(thinking, q.def, q.bot, q.record)
		if errors.Is(err, context.Canceled) {
			err = fault.Cancelled.Because("a newer analysis has begun")
		}
		s.client.Reply(wire.Answer(m.ID, advice, err))
	})
	return nil
}
