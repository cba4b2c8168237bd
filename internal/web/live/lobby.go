package live

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// A Ticket is what makes a client a member.
type Ticket struct {
	Table string `json:"table"`
	Token string `json:"token"`
}

// A Request asks for a new table.
type Request struct {
	table.Setup
	Game      string `json:"game"`
	Temporary bool   `json:"temporary"`
}

// Create makes a table and stores it. hash turns a room's password into what is stored.
func (h *Hub) Create(request Request, hash func(password string) (string, error)) (none Ticket, err error) {
	d, err := h.Catalog.Find(request.Game)
	switch {
	case err != nil:
		return none, fault.UnknownGame.Because("%.300v", err)
	case request.Temporary && request.Room != nil:
		return none, fault.NotAllowed.Because("a room cannot be temporary")
	case !request.Temporary:
		if err := h.checkRoomToStore(); err != nil {
			return none, err
		}
	}
	// An id is a room's invitation, and has 80 random bits.
	made := Ticket{strings.ToLower(rand.Text()[:16]), rand.Text()}
	t, err := table.New(d, request.Setup, made.Token, h.hasBot(d))
	if err != nil {
		return none, err
	}
	t.ID, t.Created, t.Seed = made.Table, time.Now().Unix(), seed.Derive(h.Seed, h.made.Add(1))
	t.Temporary = request.Temporary
	if t.Room != nil && t.Room.Password != "" {
		if t.Room.Password, err = hash(t.Room.Password); err != nil {
			return none, err
		}
	}
	l, err := h.reserve(t.ID, func() bool { return true })
	if err != nil {
		return none, err
	}
	defer h.release(l)
	return made, l.begin(t)
}

// Room returns a room with its line in the list, and hides a private table. The address
// begins its invitation.
func (h *Hub) Room(id, address string) (room table.Room, listing *table.Listing, err error) {
	l, err := h.use(id)
	if err != nil {
		return room, nil, err
	}
	defer h.release(l)
	listing, err = read(l, func(t *table.Table) (*table.Listing, error) {
		if t.Room == nil {
			return nil, noTable()
		}
		room = *t.Room
		return t.Listing(address), nil
	})
	return room, listing, err
}

// Rooms lists those that are listed and in memory, newest first.
func (h *Hub) Rooms(address string) []ShownRoom {
	rooms := []ShownRoom{}
	h.mu.Lock()
	for _, l := range h.tables {
		if room := l.shown.Load(); room != nil {
			rooms = append(rooms, *room)
		}
	}
	h.mu.Unlock()
	for i := range rooms {
		rooms[i].Invitation = address + rooms[i].Invitation
	}
	slices.SortFunc(rooms, func(a, b ShownRoom) int { return cmp.Or(cmp.Compare(b.created, a.created), cmp.Compare(a.ID, b.ID)) })
	return rooms
}

// Join adds a member to a room. The caller has checked its password.
func (h *Hub) Join(ticket Ticket, name string, watch bool) error {
	l, err := h.use(ticket.Table)
	if err != nil {
		return err
	}
	defer h.release(l)
	return l.change(func(t *table.Table, env table.Env) error { return t.Join(name, ticket.Token, watch, env) })
}
