//go:build integration

package page_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/web"
)

// The browser takes every name under .test for 127.0.0.1. None is localhost, so
// every test runs without what browsers keep for secure pages.
const (
	laptop = "laptop.test"
	phone  = "phone.test"
)

// A site is a server, with a network to the phone that can fail.
type site struct {
	t      *testing.T
	port   int
	config web.Config
	server atomic.Pointer[web.Server]
	// intercept, if set, sees each request first, and says whether it has answered it.
	intercept atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]

	mutex   sync.Mutex
	sockets []net.Conn    // the phone's
	awake   chan struct{} // closed while the phone can connect
}

type connKey struct{}

// newSite ships models only for checkers, so that the other games' bots always play alike.
func newSite(t *testing.T, adjust ...func(*web.Config)) *site {
	config := web.Config{
		Catalog: append(fixture.Catalog(), connectfour.Catalog()...),
		Dir:     t.TempDir(), Hosts: []string{laptop, phone}, Think: 20 * time.Millisecond, Seed: 1,
		Warn: func(err error) { t.Errorf("the server warns: %v", err) },
	}
	for _, d := range config.Catalog {
		if d.Rules.Name() != "checkers" {
			d.Models = nil
		}
	}
	for _, change := range adjust {
		change(&config)
	}
	s := &site{t: t, config: config, awake: make(chan struct{})}
	s.start()
	s.wake()
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.Host, phone) && strings.HasSuffix(r.URL.Path, "/socket") {
			s.mutex.Lock()
			s.sockets = append(s.sockets, r.Context().Value(connKey{}).(net.Conn))
			awake := s.awake
			s.mutex.Unlock()
			select {
			case <-awake:
			case <-r.Context().Done():
			}
		}
		if intercept := s.intercept.Load(); intercept == nil || !(*intercept)(w, r) {
			s.server.Load().ServeHTTP(w, r)
		}
	}))
	front.Config.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, connKey{}, conn)
	}
	front.Start()
	t.Cleanup(func() {
		s.stop()
		front.Close()
	})
	s.port = portOf(front)
	return s
}

// start runs a new server on the site's folder.
func (s *site) start() {
	server, err := web.New(s.config)
	check(s.t, err)
	s.server.Store(server)
}

// stop leaves the site refusing every request.
func (s *site) stop() { s.server.Load().Close() }

func portOf(server *httptest.Server) int { return server.Listener.Addr().(*net.TCPAddr).Port }

func (s *site) address(host string) string { return fmt.Sprintf("http://%s:%d", host, s.port) }

// sleep cuts the phone's sockets, and holds up its new ones until wake.
func (s *site) sleep() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.awake = make(chan struct{})
	for _, conn := range s.sockets {
		conn.Close()
	}
	s.sockets = nil
}

func (s *site) wake() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	close(s.awake)
}
