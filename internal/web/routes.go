package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/page"
)

func (s *Server) route() (http.Handler, error) {
	mux, files := http.NewServeMux(), map[string]http.HandlerFunc{}
	err := fs.WalkDir(page.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fileHandler(name)
		}
		return err
	})
	file := func(name string) http.HandlerFunc {
		if files[name] == nil {
			return noRoute
		}
		return files[name]
	}
	mux.Handle("GET /{$}", file("index.html"))
	mux.Handle("GET /room/{id}", file("index.html"))
	mux.Handle("GET /embed.js", file("embed.js"))
	mux.HandleFunc("GET /embed", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy(r))
		w.Header().Del("X-Frame-Options")
		file("embed.html")(w, r)
	})
	mux.HandleFunc("GET /static/{name...}", func(w http.ResponseWriter, r *http.Request) { file(r.PathValue("name"))(w, r) })
	mux.Handle("GET /api/server", api(s.describe))
	mux.Handle("POST /api/import", api(s.importFile))
	mux.Handle("GET /api/rooms", api(s.listRooms))
	mux.Handle("GET /api/rooms/{id}", api(s.describeRoom))
	mux.HandleFunc("GET /api/rooms/{id}/qr.png", s.drawInvitation)
	mux.Handle("POST /api/rooms/{id}/join", api(s.join))
	mux.Handle("POST /api/tables", api(s.create))
	mux.HandleFunc("GET /api/tables/{id}/socket", s.serveSocket)
	mux.HandleFunc("/", noRoute)
	return mux, err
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
	s.routes.ServeHTTP(w, r.WithContext(ctx))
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

// fileTypes are not left to the system, since Windows may call a script plain text.
var fileTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".json": "application/json", ".svg": "image/svg+xml",
}

func fileHandler(name string) (http.HandlerFunc, error) {
	content, err := fs.ReadFile(page.FS(), name)
	sum := sha256.Sum256(content)
	return func(w http.ResponseWriter, r *http.Request) {
		if kind, known := fileTypes[path.Ext(name)]; known {
			w.Header().Set("Content-Type", kind)
		}
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sum[:8]))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}, err
}

func noRoute(w http.ResponseWriter, _ *http.Request) {
	refuse(w, fault.NotFound.Because("there is no such route"))
}

// An api is a route that answers in JSON.
type api func(r *http.Request) (any, error)

func (a api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if result, err := a(r); err != nil {
		refuse(w, err)
	} else {
		answer(w, http.StatusOK, result)
	}
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}

func refuse(w http.ResponseWriter, err error) {
	e, status := fault.Of(err), http.StatusBadRequest
	switch e.Code {
	case fault.Forbidden, fault.WrongPassword, fault.NotAllowed:
		status = http.StatusForbidden
	case fault.NotFound:
		status = http.StatusNotFound
	case fault.NameTaken, fault.RoomFull:
		status = http.StatusConflict
	case fault.TooLarge:
		status = http.StatusRequestEntityTooLarge
	case fault.TooFast, fault.TooManyGuesses:
		status = http.StatusTooManyRequests
		w.Header().Set("Retry-After", strconv.Itoa(max(1, e.Params["seconds"])))
	case fault.ServerFull:
		status = http.StatusServiceUnavailable
	case fault.StorageFailed:
		status = http.StatusInternalServerError
	}
	answer(w, status, map[string]any{"error": e})
}

// readAll refuses more than limit bytes.
func readAll(r io.Reader, limit int) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(content) > limit {
		return nil, fault.TooLarge.Because("the limit is %d bytes", limit).With("limit", limit)
	}
	return content, err
}

func readJSON(r *http.Request, into any) error {
	body, err := readAll(r.Body, maxBody)
	if err != nil {
		return err
	}
	return decode(body, into)
}

func decode(content []byte, into any) error {
	err := json.Unmarshal(content, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fault.BadRequest.Because("%s cannot be a %.40s", wrong.Field, wrong.Value)
	} else if err != nil {
		return fault.BadRequest.Because("this is not a JSON object")
	}
	return nil
}
