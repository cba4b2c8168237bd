package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/live"
	"github.com/kingmaker/kingmaker/internal/web/qr"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// address begins the invitations of those who came by a request.
func (s *Server) address(r *http.Request) string { return cmp.Or(s.config.Address, "http://"+r.Host) }

func (s *Server) describe(*http.Request) (any, error) { return s.hub.Describe() }

func (s *Server) create(r *http.Request) (any, error) {
	var request live.Request
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	return s.hub.Create(request, func(password string) (string, error) { return s.guard.hash(r.Context(), password) })
}

func (s *Server) room(r *http.Request) (table.Room, *table.Listing, error) {
	return s.hub.Room(r.PathValue("id"), s.address(r))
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
	Rooms []live.ShownRoom `json:"rooms"`
}

func (s *Server) listRooms(r *http.Request) (any, error) {
	return roomList{s.hub.Rooms(s.address(r))}, nil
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
	made := live.Ticket{Table: r.PathValue("id"), Token: cmp.Or(request.Token, rand.Text())}
	room, _, err := s.room(r)
	if err == nil && room.Password != "" {
		err = s.guard.check(r.Context(), guesser{clientOf(r), made.Table}, request.Password, room.Password)
	}
	if err != nil {
		return nil, err
	}
	return made, s.hub.Join(made, request.Name, request.Watch)
}

// relistRooms reads the listed rooms that have changed in the last day, so that friends
// find them after a restart as they did before it.
func (s *Server) relistRooms() {
	for _, id := range s.store.Since(time.Now().Add(-24 * time.Hour)) {
		if content, err := s.store.Get(id); err == nil && table.IsListed(content) {
			s.hub.Wake(id)
		}
	}
}
