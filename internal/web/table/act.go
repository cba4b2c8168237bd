package table

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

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
