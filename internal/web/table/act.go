package table

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// A Message is anything that a client sends on its socket.
type Message struct {
	ID      int64  `json:"id"`
	Type    string `json:"type"`
	Token   string `json:"token,omitempty"`
	Rev     *int   `json:"rev,omitempty"`
	Move    string `json:"move,omitempty"`
	Ply     *int   `json:"ply,omitempty"`
	Rotate  bool   `json:"rotate,omitempty"`
	Offer   int    `json:"offer,omitempty"`
	Accept  bool   `json:"accept,omitempty"`
	Seat    *int   `json:"seat,omitempty"`
	Player  string `json:"player,omitempty"`
	Bot     string `json:"bot,omitempty"`
	DelayMS *int   `json:"pace,omitempty"`
	Paused  *bool  `json:"paused,omitempty"`
}

// Act carries out a member's message, if they may send it.
func (t *Table) Act(member int, m Message, env Env) error {
	if !t.Has(member) {
		return fault.BadToken.Because("you have left this table")
	}
	switch m.Type {
	case "answer":
		return t.answer(member, m, env)
	case "seat":
		return t.reseat(member, m, env)
	case "bots":
		return t.setBots(member, m, env)
	case "leave":
		t.leave(member)
		return nil
	}
	switch {
	case m.Type != "move" && m.Type != "resign" && !slices.Contains(offerKinds, m.Type):
		return fault.BadRequest.Because("there is no message of type %.40q", m.Type)
	case m.Rev == nil:
		return fault.BadRequest.Because("%s needs rev", m.Type)
	case *m.Rev != t.Rev && m.Type != Stop: // which is meant however far the bots have played on
		return fault.Stale.Because("the game is at revision %d", t.Rev)
	case t.Outcome() != nil && (m.Type == "move" || m.Type == "resign" || m.Type == Draw || m.Type == Stop):
		return fault.GameOver.Because("the game is over")
	case m.Type == "move":
		return t.move(member, m.Move)
	case m.Type == "resign":
		return t.resign(member, m.Seat)
	}
	return t.offer(member, m, env)
}

func (t *Table) move(member int, text string) error {
	if t.rolling() {
		return fault.NotYourTurn.Because("the dice are to roll")
	}
	if t.Seats[t.Mover()].Member != member {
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
	if t.Seats[*seat].Member != member {
		return fault.NotAllowed.Because("that is not your seat")
	}
	t.forfeit(*seat, "resignation")
	return nil
}

func (t *Table) setBots(member int, m Message, env Env) error {
	if member != t.host(env) {
		return fault.NotAllowed.Because("only the host controls the bots")
	}
	if err := t.setDelay(m.DelayMS); err != nil {
		return err
	}
	if m.Paused != nil {
		t.Paused = *m.Paused
	}
	return nil
}
