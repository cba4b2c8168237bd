package table

import (
	"cmp"
	"slices"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// A Seat has a member or a bot, or is open.
type Seat struct {
	Member int    `json:"member,omitempty"`
	Bot    string `json:"bot,omitempty"`
	// Former is the member who had the seat, and may take it back. Unless they have
	// Resigned, an offer needs their consent.
	Former   int  `json:"former,omitempty"`
	Resigned bool `json:"resigned,omitempty"`
}

func (s Seat) open() bool { return s.Member == 0 && s.Bot == "" }

// owner is the member who has the seat or may take it back, or 0.
func (s Seat) owner() int { return cmp.Or(s.Member, s.Former) }

func (t *Table) seated(member int) bool {
	return slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.Member == member })
}

// seatOf is a member's first seat, or one that they may take back, or -1.
func (t *Table) seatOf(member int) int {
	return slices.IndexFunc(t.Seats, func(s Seat) bool { return s.Member == member || s.Former == member })
}

// setSeat also ends any offer, which was made to other players.
func (t *Table) setSeat(seat int, next Seat) {
	t.Seats[seat] = next
	t.lapse()
}

// seatFor is the seat that a member means by a player.
func (t *Table) seatFor(member int, player string, hasBot func(string) bool) (Seat, error) {
	switch {
	case player == me:
		return Seat{Member: member}, nil
	case player == open && t.Room == nil:
		return Seat{}, fault.NotAllowed.Because("only a room has open seats")
	case player == open:
		return Seat{}, nil
	case !hasBot(player):
		return Seat{}, fault.UnknownBot.Because("there is no bot %.80q", player)
	}
	return Seat{Bot: player}, nil
}

func (t *Table) checkSeat(seat *int) error {
	if seat == nil || *seat < 0 || *seat >= len(t.Seats) {
		return fault.BadRequest.Because("seat must be from 0 to %d", len(t.Seats)-1)
	}
	return nil
}

func (t *Table) reseat(member int, m Message, env Env) error {
	if err := t.checkSeat(m.Seat); err != nil {
		return err
	}
	next, err := t.seatFor(member, m.Player, env.HasBot)
	if err != nil {
		return err
	}
	old, host := t.Seats[*m.Seat], member == t.host(env)
	switch {
	case m.Player == me && t.outOfTime(*m.Seat) && t.Outcome() == nil:
		return fault.NotAllowed.Because("that seat has run out of time")
	case m.Player == me && old.Former == member:
		t.setSeat(*m.Seat, next)
		return nil
	case old.Member != 0 && old.Member != member && (!host || env.Online(old.Member)):
		return fault.SeatTaken.Because("another member has that seat")
	case host:
	case m.Player == me && old.Bot == "":
	case m.Player == open && old.Member == member:
	default:
		return fault.NotAllowed.Because("only the host can do that with a seat")
	}
	if next.open() && !old.open() && old.owner() == member {
		t.abandon(member, *m.Seat)
	}
	// The right to take a seat back outlasts all that the host does with it, and ends when a guest sits down there.
	switch {
	case !host && m.Player == me:
	case old.Former != 0:
		next.Former, next.Resigned = old.Former, old.Resigned
	case old.Member != member || next.Bot != "":
		next.Former = old.Member
	}
	t.setSeat(*m.Seat, next)
	return nil
}

// substitute has a bot play on for a seat that has forfeited.
func (t *Table) substitute(seat int) bool {
	if s := t.Seats[seat]; s.Member != 0 {
		t.setSeat(seat, Seat{Bot: DefaultBot, Former: cmp.Or(s.Former, s.Member), Resigned: s.Resigned || s.Former == 0})
	}
	return true
}
