package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/qr"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// address begins the invitations of those who came by a request.
func (s *Server) address(r *http.Request) string { return cmp.Or(s.config.Address, "http://"+r.Host) }

// An admission is what makes a client a member.
type admission struct {
	Table string `json:"table"`
	Token string `json:"token"`
}

type tableRequest struct {
	table.Setup
	Game      string `json:"game"`
	Temporary bool   `json:"temporary"`
}

func (s *Server) create(r *http.Request) (any, error) {
	var request tableRequest
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	d, err := s.findGame(request.Game)
	switch {
	case err != nil:
		return nil, err
	case request.Temporary && request.Room != nil:
		return nil, fault.NotAllowed.Because("a room cannot be temporary")
	case !request.Temporary:
		if err := s.checkRoomToStore(); err != nil {
			return nil, err
		}
	}
	// An id is a room's invitation, and has 80 random bits.
	made := admission{strings.ToLower(rand.Text()[:16]), rand.Text()}
	t, err := table.New(d, request.Setup, made.Token, s.hasBot(d))
	if err != nil {
		return nil, err
	}
	t.ID, t.Created, t.Seed = made.Table, time.Now().Unix(), seed.Derive(s.config.Seed, s.made.Add(1))
	t.Temporary = request.Temporary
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
	return made, l.begin(t)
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

type roomList struct {
	Rooms []shownRoom `json:"rooms"`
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
	return roomList{rooms}, nil
}

type joinRequest struct {
	Name     string `json:"name"`
	Password string `json:"password"`
	Watch    bool   `json:"watch"`
	// Token is one that the client has drawn, so that it can ask again if the answer is lost.
	Token string `json:"token"`
}

// minToken is the length of a token that a client draws, in bytes.
const minToken = 20

func (s *Server) join(r *http.Request) (any, error) {
	var request joinRequest
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	if request.Token != "" && len(request.Token) < minToken {
		return nil, fault.BadRequest.Because("a token has at least %d characters", minToken)
	}
	made := admission{r.PathValue("id"), cmp.Or(request.Token, rand.Text())}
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
	return made, l.change(func(t *table.Table, env table.Env) error { return t.Join(request.Name, made.Token, request.Watch, env) })
}
