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
	port int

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
	server, err := web.New(config)
	check(t, err)
	s := &site{awake: make(chan struct{})}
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
		server.ServeHTTP(w, r)
	}))
	front.Config.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, connKey{}, conn)
	}
	front.Start()
	t.Cleanup(func() {
		server.Close()
		front.Close()
	})
	s.port = portOf(front)
	return s
}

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
