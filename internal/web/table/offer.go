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
	Branch  = "branch"
	Draw    = "draw"
	Stop    = "stop"
)

var offerKinds = []string{Undo, Redo, Seek, Restart, Branch, Draw, Stop}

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

// Declined is the notice that a seat has turned an offer down.
type Declined struct {
	Type string `json:"type"`
	Kind string `json:"kind"`
	Seat int    `json:"seat"`
}

// Lapsed is the notice that an offer has ended unanswered: it was withdrawn, replaced
// or overtaken by the game.
type Lapsed struct {
	Type string `json:"type"`
	Kind string `json:"kind"`
	From int    `json:"from"`
}

func (t *Table) lapse() {
	if o := t.Offer; o != nil {
		t.Offer, t.effects.Notices = nil, append(t.effects.Notices, Lapsed{"lapsed", o.Kind, o.From})
	}
}

func (t *Table) decline(seat int) {
	t.Offer, t.effects.Notices = nil, append(t.effects.Notices, Declined{"declined", t.Offer.Kind, seat})
}

func (t *Table) offer(member int, m Message, env Env) error {
	o := &Offer{ID: t.Offers + 1, Kind: m.Type, From: member, Rotate: m.Rotate && m.Type == Restart, Waiting: t.otherPlayers(member, env)}
	switch mayOffer := t.seated(member) || o.Kind != Draw && member == t.host(env) || o.Kind == Restart && t.seatOf(member) >= 0; {
	case !mayOffer:
		return fault.NotAllowed.Because("you have no seat")
	case o.Kind == Draw && (len(t.Seats) != 2 || slices.ContainsFunc(t.Seats, Seat.open)):
		return fault.NotAllowed.Because("a draw is agreed between two players")
	case o.Kind == Stop && !t.someHome():
		return fault.NotAllowed.Because("no seat has finished yet")
	}
	var err error
	if o.Ply, err = t.target(member, m); err != nil {
		return err
	}
	if newGame := o.Kind == Restart || o.Kind == Branch && t.Outcome() != nil; o.Ply < t.fixed() && !newGame {
		return fault.NotAllowed.Because("among people, a roll cannot be taken back")
	}
	if old := t.Offer; old != nil && old.Kind == o.Kind && old.Ply == o.Ply && old.Rotate == o.Rotate {
		if slices.Contains(old.Waiting, member) {
			t.accept(member, env) // two have had the same idea
		}
		return nil
	}
	t.lapse()
	t.Offers, t.Offer = o.ID, o
	if _, asked := t.BotAsked(); len(o.Waiting) == 0 && !asked {
		t.carryOut(env)
	}
	return nil
}

// otherPlayers are the members whose consent an offer needs. Somebody whose seat was
// given away is among them until the game ends, and after that while they are here.
func (t *Table) otherPlayers(member int, env Env) []int {
	others := []int{}
	add := func(other int) {
		if other != 0 && other != member && !slices.Contains(others, other) {
			others = append(others, other)
		}
	}
	for _, s := range t.Seats {
		add(s.Member)
		if t.Outcome() == nil && !s.Resigned || t.Outcome() != nil && env.Online(s.Former) {
			add(s.Former)
		}
	}
	return others
}

// standings is the outcome of a race that stops here, in which the seats still under way
// share the places that are left.
func (t *Table) standings() (outcome rules.Outcome) {
	outcome.Reason = "stopped"
	if race, ok := t.record.State().(rules.Racer); ok {
		for seat := range t.Seats {
			lowest, highest := race.ScoreRange(seat)
			outcome.Scores[seat] = (lowest + highest) / 2
		}
	}
	return outcome
}

// target is the ply that an offer leads to.
func (t *Table) target(member int, m Message) (ply int, err error) {
	stop := func(ply int) bool {
		return !t.played[ply].Roll && (!t.seated(member) || t.Seats[t.played[ply].Seat].Member == member)
	}
	switch ply = t.Ply; m.Type {
	case Restart:
		return 0, nil
	case Draw, Stop:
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
	case Seek, Branch:
		if m.Ply == nil {
			return 0, fault.BadRequest.Because("%s needs ply", m.Type)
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

func (t *Table) answer(member int, m Message, env Env) error {
	o := t.Offer
	switch {
	case o == nil || o.ID != m.Offer:
		return fault.Stale.Because("that offer has lapsed")
	case member == o.From && !m.Accept:
		t.lapse()
	case !slices.Contains(o.Waiting, member):
		return fault.NotAllowed.Because("the offer does not wait for you")
	case !m.Accept:
		t.decline(t.seatOf(member))
	default:
		t.accept(member, env)
	}
	return nil
}

func (t *Table) accept(member int, env Env) {
	t.Offer.Waiting = slices.DeleteFunc(t.Offer.Waiting, func(id int) bool { return id == member })
	if len(t.Offer.Waiting) == 0 {
		t.carryOut(env)
	}
}

func (t *Table) carryOut(env Env) {
	o := t.Offer
	t.Offer = nil
	switch o.Kind {
	case Draw:
		t.concede(rules.Draw(len(t.Seats), "agreement"))
	case Stop:
		t.concede(t.standings())
	case Restart, Branch:
		t.restart(o.Ply, o.Rotate, env)
	default:
		if t.Outcome() != nil {
			t.keep()
		}
		t.Retaken = t.Retaken || o.Ply < t.afterLastRoll()
		// Among bots alone, the next move would overwrite a step at once.
		t.Paused = t.Paused || o.Kind != Seek && !slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.Bot == "" })
		t.goTo(o.Ply)
	}
}

// BotAsked is the seat of the bot that has a draw offer to answer.
func (t *Table) BotAsked() (seat int, asked bool) {
	seat = slices.IndexFunc(t.Seats, func(s Seat) bool { return s.Bot != "" })
	return seat, seat >= 0 && t.Offer != nil && t.Offer.Kind == Draw && len(t.Offer.Waiting) == 0
}

// BotAnswers settles the offer of which BotAsked has told.
func (t *Table) BotAnswers(accept bool, env Env) {
	if seat, _ := t.BotAsked(); accept {
		t.carryOut(env)
	} else {
		t.decline(seat)
	}
}
