package web

import (
	"context"
	"net/http"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/page"
)

// routes are the handlers by their patterns.
func (s *Server) routes() map[string]http.Handler {
	home, embedded, static := page.Home(), page.Embedded(), page.Static()
	file := func(w http.ResponseWriter, r *http.Request) {
		if f, found := static[r.PathValue("name")]; found {
			f.ServeHTTP(w, r)
		} else {
			noRoute(w, r)
		}
	}
	return map[string]http.Handler{
		"GET /{$}":       home,
		"GET /room/{id}": home,
		"GET /embed": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", contentPolicy(r))
			w.Header().Del("X-Frame-Options")
			embedded.ServeHTTP(w, r)
		}),
		"GET /embed.js":         static["embed.js"],
		"GET /static/{name...}": http.HandlerFunc(file),

		"GET /api/server":             api(s.describe),
		"GET /api/rooms":              api(s.listRooms),
		"GET /api/rooms/{id}":         api(s.describeRoom),
		"GET /api/rooms/{id}/qr.png":  http.HandlerFunc(s.drawInvitation),
		"POST /api/rooms/{id}/join":   api(s.join),
		"POST /api/tables":            api(s.create),
		"POST /api/studies":           api(s.createStudy),
		"POST /api/studies/{id}":      api(s.askStudy),
		"GET /api/tables/{id}/socket": http.HandlerFunc(s.serveSocket),
	}
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	header.Set("X-Frame-Options", "DENY")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	if err := s.admit(r); err != nil {
		refuse(w, err)
		return
	}
	if !s.enter() {
		refuse(w, fault.ServerFull.Because("the server is stopping"))
		return
	}
	defer s.running.Done()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	header.Set("Content-Security-Policy", contentPolicy(r)+"; frame-ancestors 'none'")
	s.mux.ServeHTTP(w, r.WithContext(ctx))
}

// contentPolicy names the socket's address, which older Safaris do not count as 'self'.
// The policy's grammar has no place for an IPv6 address.
func contentPolicy(r *http.Request) string {
	sockets := " ws://" + r.Host + " wss://" + r.Host
	if r.Host[0] == '[' {
		sockets = ""
	}
	return "default-src 'self'; img-src 'self' data:; connect-src 'self'" + sockets +
		"; object-src 'none'; base-uri 'none'; form-action 'self'"
}

func noRoute(w http.ResponseWriter, _ *http.Request) {
	refuse(w, fault.NotFound.Because("there is no such route"))
}
