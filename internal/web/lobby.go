package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/pgn"
	"github.com/kingmaker/kingmaker/internal/seed"
	"github.com/kingmaker/kingmaker/internal/spec"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/qr"
	"github.com/kingmaker/kingmaker/internal/web/roster"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// apiVersion is that of docs/web-api.md.
const apiVersion = 1

type gameInfo struct {
	ID        string            `json:"id"`
	Name      string            `json:"name"`
	Options   map[string]string `json:"options"`
	Seats     []string          `json:"seats"`
	Extension string            `json:"extension"`
	AnyFirst  bool              `json:"any_first"`
	Layout    board.Layout      `json:"layout"`
	Bots      []*roster.Bot     `json:"bots"`
	Evaluates bool              `json:"evaluates,omitempty"`
	Policy    bool              `json:"policy,omitempty"`
}

func (s *Server) describe(*http.Request) (any, error) {
	s.roster.Refresh()
	var list []gameInfo
	for _, d := range s.config.Catalog {
		name, options, err := spec.Parse(d.Rules.Name())
		if err != nil {
			return nil, err
		}
		adviser, _ := s.roster.Find(d, "")
		info := gameInfo{
			ID: d.Rules.Name(), Name: name, Options: options, Extension: pgn.Extension(d.Rules),
			Layout: board.For(d).Layout(), Bots: s.roster.List(d), Evaluates: adviser.Evaluates, Policy: adviser.Policy,
		}
		if _, info.AnyFirst = board.For(d).Opening(0); options == nil {
			info.Options = map[string]string{}
		}
		for _, seat := range d.Rules.Seats() {
			info.Seats = append(info.Seats, board.Code(seat))
		}
		list = append(list, info)
	}
	return map[string]any{"version": apiVersion, "games": list}, nil
}

func (s *Server) findGame(gameSpec string) (*games.Definition, error) {
	d, err := s.config.Catalog.Find(gameSpec)
	if err != nil {
		return nil, fault.UnknownGame.Because("%.300v", err)
	}
	return d, nil
}

// address begins the invitations of those who came by a request.
func (s *Server) address(r *http.Request) string { return cmp.Or(s.config.Address, "http://"+r.Host) }

// An admission is what makes a client a member.
type admission struct {
	Table string `json:"table"`
	Token string `json:"token"`
}

func (s *Server) create(r *http.Request) (any, error) {
	var request struct {
		table.Setup
		Game      string `json:"game"`
		Temporary bool   `json:"temporary"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	d, err := s.findGame(request.Game)
	switch {
	case err != nil:
		return nil, err
	case request.Temporary && request.Room != nil:
		return nil, fault.NotAllowed.Because("a room cannot be temporary")
	case !request.Temporary && s.store.Len() >= s.limits.stored:
		return nil, fault.ServerFull.Because("%d games are stored", s.limits.stored)
	}
	// An id is a room's invitation, and has 80 random bits.
	made := admission{strings.ToLower(rand.Text()[:16]), rand.Text()}
	t, err := table.New(d, request.Setup, made.Token, s.hasBot(d))
	if err != nil {
		return nil, err
	}
	t.ID, t.Created, t.Seed = made.Table, time.Now().Unix(), seed.Derive(s.config.Seed, s.made.Add(1))
	if t.Room != nil && t.Room.Password != "" {
		if t.Room.Password, err = s.guard.hash(r.Context(), t.Room.Password); err != nil {
			return nil, err
		}
	}
	l, err := s.reserve(t.ID, func() bool { return true })
	if err != nil {
		return nil, err
	}
	defer s.release(l)
	return made, l.begin(t, request.Temporary)
}

// room returns the room that a request names, and hides a private table.
func (s *Server) room(r *http.Request) (room table.Room, listing *table.Listing, err error) {
	l, err := s.use(r.PathValue("id"))
	if err != nil {
		return room, nil, err
	}
	defer s.release(l)
	listing, err = read(l, func(t *table.Table) (*table.Listing, error) {
		if t.Room == nil {
			return nil, noTable()
		}
		room = *t.Room
		return t.Listing(s.address(r)), nil
	})
	return room, listing, err
}

func (s *Server) describeRoom(r *http.Request) (any, error) {
	_, listing, err := s.room(r)
	return listing, err
}

func (s *Server) drawInvitation(w http.ResponseWriter, r *http.Request) {
	var image []byte
	_, listing, err := s.room(r)
	if err == nil {
		image, err = qr.PNG(listing.Invitation)
	}
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(image) // the client has gone
}

func (s *Server) listRooms(r *http.Request) (any, error) {
	rooms := []shownRoom{}
	s.mu.Lock()
	for _, l := range s.tables {
		if room := l.shown.Load(); room != nil {
			rooms = append(rooms, *room)
		}
	}
	s.mu.Unlock()
	for i := range rooms {
		rooms[i].Invitation = s.address(r) + rooms[i].Invitation
	}
	slices.SortFunc(rooms, func(a, b shownRoom) int { return cmp.Or(cmp.Compare(b.created, a.created), cmp.Compare(a.ID, b.ID)) })
	return map[string]any{"rooms": rooms}, nil
}

func (s *Server) join(r *http.Request) (any, error) {
	var request struct {
		Name     string `json:"name"`
		Password string `json:"password"`
		Watch    bool   `json:"watch"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	made := admission{r.PathValue("id"), rand.Text()}
	room, _, err := s.room(r)
	if err == nil && room.Password != "" {
		err = s.guard.check(r.Context(), guesser{clientOf(r), made.Table}, request.Password, room.Password)
	}
	if err != nil {
		return nil, err
	}
	l, err := s.use(made.Table)
	if err != nil {
		return nil, err
	}
	defer s.release(l)
	return made, l.change(func(t *table.Table) (*table.Refusal, error) {
		return nil, t.Join(request.Name, made.Token, request.Watch, l.company())
	})
}
