package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// admit refuses a request that another site has made a browser send, whether openly or
// by pointing a name of its own at this machine.
func (s *Server) admit(r *http.Request) error {
	if !s.answersTo(r) {
		return fault.Forbidden.Because("the server does not answer to this name: %s", s.config.HostAdvice)
	}
	if !strings.HasPrefix(r.URL.Path, "/api/") {
		return nil
	}
	origin := strings.ToLower(r.Header.Get("Origin"))
	own := []string{"", "http://" + strings.ToLower(r.Host), "https://" + strings.ToLower(r.Host), strings.ToLower(s.config.Address)}
	if site := r.Header.Get("Sec-Fetch-Site"); !slices.Contains(own, origin) || origin == "" && (site == "cross-site" || site == "same-site") {
		return fault.Forbidden.Because("the request comes from another site")
	}
	if r.Method == http.MethodPost && !s.guard.allowPost(clientOf(r)) {
		return fault.TooFast.Because("too many requests from this address")
	}
	return nil
}

func (s *Server) answersTo(r *http.Request) bool {
	host, err := url.Parse("//" + r.Host)
	if err != nil || host.Host != r.Host || r.Host == "" {
		return false
	}
	name := strings.TrimSuffix(strings.ToLower(host.Hostname()), ".")
	if ip, err := netip.ParseAddr(name); err == nil {
		local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		if ip.IsLoopback() || local != nil && local.AddrPort().Addr().Unmap().WithZone("") == ip {
			return true
		}
	}
	if own, err := url.Parse(s.config.Address); err == nil && own.Host != "" && strings.EqualFold(own.Hostname(), name) {
		return true
	}
	return name == "localhost" || slices.ContainsFunc(s.config.Hosts, func(host string) bool { return strings.EqualFold(host, name) })
}
