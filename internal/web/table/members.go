package table

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// Company is what a table is told of the world around it.
type Company struct {
	Online func(member int) bool
	HasBot func(id string) bool
	// HostAway says that the host has been gone long enough for another to stand in.
	HostAway bool
}

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// cleanName makes white space plain, and drops the characters that could steer a
// terminal or turn the text around the name.
func cleanName(name string) (string, error) {
	name = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, name)
	name = strings.Join(strings.Fields(name), " ")
	visible := strings.ContainsFunc(name, func(r rune) bool { return r != ' ' && unicode.IsGraphic(r) })
	if !visible || utf8.RuneCountInString(name) > MaxName {
		return "", fault.BadName.Because("a name has 1 to %d characters", MaxName).With("limit", MaxName)
	}
	return name, nil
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

func (t *Table) seated(member int) bool {
	return slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.Member == member })
}

// host is the member who has the host's rights at present.
func (t *Table) host(c Company) int {
	if c.HostAway {
		for _, m := range t.Members {
			if t.seated(m.ID) && c.Online(m.ID) {
				return m.ID
			}
		}
	}
	return t.Host
}

// Join adds a member, who takes the first open seat unless they come to watch. In a
// full room they replace the earliest spectator who is away.
func (t *Table) Join(name, token string, watch bool, c Company) error {
	name, err := cleanName(name)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(t.Members, func(m Member) bool { return strings.EqualFold(m.Name, name) }) {
		return fault.NameTaken.Because("somebody in the room has that name")
	}
	if len(t.Members) >= MaxMembers {
		i := slices.IndexFunc(t.Members, func(m Member) bool {
			return m.ID != t.Host && !c.Online(m.ID) && !slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.Member == m.ID || s.Former == m.ID })
		})
		if i < 0 {
			return fault.RoomFull.Because("a room holds %d people", MaxMembers).With("limit", MaxMembers)
		}
		t.leave(t.Members[i].ID)
	}
	t.Serial++
	t.Members = append(t.Members, Member{t.Serial, name, hashToken(token)})
	if seat := slices.Index(t.Seats, Seat{}); seat >= 0 && !watch {
		t.Seats[seat].Member, t.Offer = t.Serial, nil
	}
	return nil
}

// leave may take the last member away, and the table is then to be deleted.
func (t *Table) leave(member int) {
	t.Members = slices.DeleteFunc(t.Members, func(m Member) bool { return m.ID == member })
	if t.Offer != nil && t.Offer.From == member {
		t.Offer = nil
	}
	for i, s := range t.Seats {
		if s.Member == member {
			t.Seats[i], t.Offer = Seat{}, nil
		} else if s.Former == member {
			t.Seats[i].Former = 0
		}
	}
	if t.Host == member && len(t.Members) > 0 {
		heir := slices.IndexFunc(t.Members, func(m Member) bool { return t.seated(m.ID) })
		t.Host = t.Members[max(heir, 0)].ID
	}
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

func (t *Table) reseat(member int, m Message, c Company) error {
	if err := t.checkSeat(m.Seat); err != nil {
		return err
	}
	next, err := t.seatFor(member, m.Player, c.HasBot)
	if err != nil {
		return err
	}
	old, host := t.Seats[*m.Seat], member == t.host(c)
	switch {
	case old.Member != 0 && old.Member != member && (!host || c.Online(old.Member)):
		return fault.SeatTaken.Because("another member has that seat")
	case host:
	case m.Player == me && (old.Bot == "" || old.Former == member):
	case m.Player == open && old.Member == member:
	default:
		return fault.NotAllowed.Because("only the host can do that with a seat")
	}
	if next.Bot != "" {
		next.Former = max(old.Member, old.Former) // of which one is 0
	}
	t.Seats[*m.Seat], t.Offer = next, nil
	return nil
}
