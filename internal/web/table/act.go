package table

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// The messages that need consent.
const (
	Undo    = "undo"
	Redo    = "redo"
	Seek    = "seek"
	Restart = "restart"
	Draw    = "draw"
)

var offerKinds = []string{Undo, Redo, Seek, Restart, Draw}

// A Message is anything that a client sends on its socket.
type Message struct {
	ID     int64  `json:"id"`
	Type   string `json:"type"`
	Token  string `json:"token,omitempty"`
	Rev    *int   `json:"rev,omitempty"`
	Move   string `json:"move,omitempty"`
	Ply    *int   `json:"ply,omitempty"`
	Rotate bool   `json:"rotate,omitempty"`
	Offer  int    `json:"offer,omitempty"`
	Accept bool   `json:"accept,omitempty"`
	Seat   *int   `json:"seat,omitempty"`
	Player string `json:"player,omitempty"`
	Bot    string `json:"bot,omitempty"`
	Pace   *int   `json:"pace,omitempty"`
	Paused *bool  `json:"paused,omitempty"`
}

// An Offer is a change that waits for consent. A draw that waits for no member waits
// for a bot.
type Offer struct {
	ID      int    `json:"id"`
	Kind    string `json:"kind"`
	From    int    `json:"from"`
	Ply     int    `json:"ply"`
	Rotate  bool   `json:"rotate,omitempty"`
	Waiting []int  `json:"waiting"`
}

// A Refusal says which seat has turned an offer down.
type Refusal struct {
	Kind string `json:"kind"`
	Seat int    `json:"seat"`
}

// Act carries out a member's message, if they may send it.
func (t *Table) Act(member int, m Message, c Company) (*Refusal, error) {
	if !t.Has(member) {
		return nil, fault.BadToken.Because("you have left this table")
	}
	switch m.Type {
	case "answer":
		return t.answer(member, m)
	case "seat":
		return nil, t.reseat(member, m, c)
	case "bots":
		return nil, t.steerBots(member, m, c)
	case "leave":
		t.leave(member)
		return nil, nil
	}
	switch {
	case m.Type != "move" && m.Type != "resign" && !slices.Contains(offerKinds, m.Type):
		return nil, fault.BadRequest.Because("there is no message of type %.40q", m.Type)
	case m.Rev == nil:
		return nil, fault.BadRequest.Because("%s needs rev", m.Type)
	case *m.Rev != t.Rev:
		return nil, fault.Stale.Because("the game is at revision %d", t.Rev)
	case t.Outcome() != nil && (m.Type == "move" || m.Type == "resign" || m.Type == Draw):
		return nil, fault.GameOver.Because("the game is over")
	case m.Type == "move":
		return nil, t.move(member, m.Move)
	case m.Type == "resign":
		return nil, t.resign(member, m.Seat)
	}
	return nil, t.offer(member, m, c)
}

func (t *Table) move(member int, text string) error {
	if t.Seats[t.record.State().Seat()].Member != member {
		return fault.NotYourTurn.Because("another seat is to move")
	}
	m, err := t.def.Rules.ParseMove(t.record.State(), text)
	if err != nil {
		return fault.IllegalMove.Because("%.300v", err)
	}
	return t.Play(m)
}

func (t *Table) resign(member int, seat *int) error {
	if err := t.checkSeat(seat); err != nil {
		return err
	}
	switch {
	case t.Seats[*seat].Member != member:
		return fault.NotAllowed.Because("that is not your seat")
	case len(t.Seats) == 2:
		t.concede(rules.Win(1-*seat, "resignation"))
	default:
		t.Seats[*seat], t.Offer = Seat{Bot: DefaultBot, Former: member}, nil
	}
	return nil
}

func (t *Table) steerBots(member int, m Message, c Company) error {
	if member != t.host(c) {
		return fault.NotAllowed.Because("only the host steers the bots")
	}
	if err := t.setPace(m.Pace); err != nil {
		return err
	}
	if m.Paused != nil {
		t.Paused = *m.Paused
	}
	return nil
}

func (t *Table) offer(member int, m Message, c Company) error {
	o := &Offer{ID: t.Offers + 1, Kind: m.Type, From: member, Rotate: m.Rotate, Waiting: []int{}}
	for _, s := range t.Seats {
		if s.Member != 0 && s.Member != member && !slices.Contains(o.Waiting, s.Member) {
			o.Waiting = append(o.Waiting, s.Member)
		}
	}
	switch {
	case !t.seated(member) && (member != t.host(c) || o.Kind == Draw):
		return fault.NotAllowed.Because("you have no seat")
	case o.Kind == Draw && (len(t.Seats) != 2 || slices.Contains(t.Seats, Seat{})):
		return fault.NotAllowed.Because("a draw is agreed between two players")
	}
	var err error
	if o.Ply, err = t.target(member, m); err != nil {
		return err
	}
	if old := t.Offer; old != nil && old.Kind == o.Kind && old.Ply == o.Ply && old.Rotate == o.Rotate && slices.Contains(old.Waiting, member) {
		t.accept(member) // two have had the same idea
		return nil
	}
	t.Offers, t.Offer = o.ID, o
	if _, asked := t.BotAsked(); len(o.Waiting) == 0 && !asked {
		t.carryOut()
	}
	return nil
}

// target is the ply that an offer leads to.
func (t *Table) target(member int, m Message) (ply int, err error) {
	stop := func(ply int) bool { return !t.seated(member) || t.Seats[t.played[ply].Seat].Member == member }
	switch ply = t.Ply; m.Type {
	case Restart:
		return 0, nil
	case Draw:
		return ply, nil
	case Undo:
		if t.Conceded != nil {
			return ply, nil
		}
		for ply--; ply >= 0 && !stop(ply); {
			ply--
		}
	case Redo:
		for ply++; ply < len(t.line) && !stop(ply); {
			ply++
		}
	case Seek:
		if m.Ply == nil {
			return 0, fault.BadRequest.Because("seek needs ply")
		}
		ply = *m.Ply
		if err := t.checkPly(ply); err != nil {
			return 0, err
		}
	}
	if ply < 0 || ply > len(t.line) || ply == t.Ply && t.Conceded == nil {
		return 0, fault.NothingToDo.Because("there is no such move to go to")
	}
	return ply, nil
}

func (t *Table) answer(member int, m Message) (*Refusal, error) {
	o := t.Offer
	switch {
	case o == nil || o.ID != m.Offer:
		return nil, fault.Stale.Because("that offer has lapsed")
	case member == o.From && !m.Accept:
		t.Offer = nil
	case !slices.Contains(o.Waiting, member):
		return nil, fault.NotAllowed.Because("the offer does not wait for you")
	case !m.Accept:
		t.Offer = nil
		return &Refusal{o.Kind, slices.Index(t.Seats, Seat{Member: member})}, nil
	default:
		t.accept(member)
	}
	return nil, nil
}

func (t *Table) accept(member int) {
	if t.Offer.Waiting = slices.DeleteFunc(t.Offer.Waiting, func(id int) bool { return id == member }); len(t.Offer.Waiting) == 0 {
		t.carryOut()
	}
}

func (t *Table) carryOut() {
	o := t.Offer
	switch o.Kind {
	case Draw:
		t.concede(rules.Draw(len(t.Seats), "agreement"))
		return
	case Restart:
		t.Moves, t.line, t.played = t.Moves[:0], t.line[:0], t.played[:0]
		if last := len(t.Seats) - 1; o.Rotate {
			t.Seats = slices.Concat(t.Seats[last:], t.Seats[:last])
		}
	case Undo, Redo:
		// Among bots alone, the next move would overwrite the step at once.
		t.Paused = t.Paused || !slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.Bot == "" })
	}
	t.goTo(o.Ply)
}

// BotAsked is the seat of the bot that has a draw offer to answer.
func (t *Table) BotAsked() (seat int, asked bool) {
	seat = slices.IndexFunc(t.Seats, func(s Seat) bool { return s.Bot != "" })
	return seat, seat >= 0 && t.Offer != nil && t.Offer.Kind == Draw
}

// BotAnswers settles the offer of which BotAsked has told.
func (t *Table) BotAnswers(accept bool) *Refusal {
	seat, _ := t.BotAsked()
	if accept {
		t.carryOut()
		return nil
	}
	t.Offer = nil
	return &Refusal{Draw, seat}
}
