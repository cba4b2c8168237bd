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

func (t *Table) offer(member int, m Message, c Company) error {
	o := &Offer{ID: t.Offers + 1, Kind: m.Type, From: member, Rotate: m.Rotate && m.Type == Restart, Waiting: []int{}}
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
