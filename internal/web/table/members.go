package table

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// Env is what a table is told of the world around it.
type Env struct {
	Online func(member int) bool
	HasBot func(id string) bool
	// HostAway says that the host has been gone long enough for another to stand in.
	HostAway bool
	Now      time.Time
}

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

func (t *Table) member(id int) *Member {
	if i := slices.IndexFunc(t.Members, func(m Member) bool { return m.ID == id }); i >= 0 {
		return &t.Members[i]
	}
	return nil
}

// Identify returns the member who has a token, or 0.
func (t *Table) Identify(token string) int {
	hash := []byte(hashToken(token))
	for _, m := range t.Members {
		if subtle.ConstantTimeCompare(hash, []byte(m.Token)) == 1 {
			return m.ID
		}
	}
	return 0
}

// Has reports whether a member is still at the table.
func (t *Table) Has(member int) bool { return t.member(member) != nil }

// host is the member who has the host's rights at present.
func (t *Table) host(env Env) int {
	if env.HostAway {
		for _, m := range t.Members {
			if t.seated(m.ID) && env.Online(m.ID) {
				return m.ID
			}
		}
	}
	return t.Host
}

// Join adds a member, who takes the first open seat unless they come to watch. In a
// full room they replace the earliest spectator who is away. Somebody who has joined
// with that token already keeps their name and seat.
func (t *Table) Join(name, token string, watch bool, env Env) error {
	if t.Identify(token) != 0 {
		return nil
	}
	name, err := cleanName(name)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(t.Members, func(m Member) bool { return nameKey(m.Name) == nameKey(name) }) {
		return fault.NameTaken.Because("somebody in the room has that name")
	}
	if len(t.Members) >= MaxMembers {
		i := slices.IndexFunc(t.Members, func(m Member) bool {
			return m.ID != t.Host && !env.Online(m.ID) && t.seatOf(m.ID) < 0
		})
		if i < 0 {
			return fault.RoomFull.Because("a room holds %d people", MaxMembers).With("limit", MaxMembers)
		}
		t.leave(t.Members[i].ID)
	}
	t.Serial++
	t.Members = append(t.Members, Member{t.Serial, name, hashToken(token)})
	if seats := t.vacancies(); len(seats) > 0 && !watch {
		t.setSeat(seats[0], Seat{Member: t.Serial})
	}
	return nil
}

// abandon loses a game for two in which both sides have moved, for a member who leaves a seat
// empty while somebody else has the other.
func (t *Table) abandon(member, seat int) {
	if len(t.Seats) != 2 || t.Outcome() != nil {
		return
	}
	moved := func(seat int) bool {
		return slices.ContainsFunc(t.played[:t.Ply], func(p board.Played) bool { return p.Seat == seat && !p.Roll })
	}
	if other := t.Seats[1-seat]; moved(0) && moved(1) && !other.open() && other.owner() != 0 && other.owner() != member {
		t.forfeit(seat, "abandonment")
	}
}

// leave may take the last member away, and the table is then to be deleted.
func (t *Table) leave(member int) {
	if seat := slices.IndexFunc(t.Seats, func(s Seat) bool { return s.Member == member }); seat >= 0 {
		t.abandon(member, seat)
	}
	t.Members = slices.DeleteFunc(t.Members, func(m Member) bool { return m.ID == member })
	if o := t.Offer; o != nil && (o.From == member || slices.Contains(o.Waiting, member)) {
		t.lapse()
	}
	for i, s := range t.Seats {
		if s.Member == member {
			t.setSeat(i, Seat{Former: s.Former, Resigned: s.Resigned})
		} else if s.Former == member {
			t.Seats[i].Former, t.Seats[i].Resigned = 0, false
		}
	}
	if t.Host == member && len(t.Members) > 0 {
		heir := slices.IndexFunc(t.Members, func(m Member) bool { return t.seated(m.ID) })
		t.Host = t.Members[max(heir, 0)].ID
	}
}
