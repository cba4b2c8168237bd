package play

import (
	"net"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/internal/console"
)

// A reach is how browsers get to a server.
type reach struct {
	local  string   // the address for this machine
	remote []string // those for the others, the likeliest first
	names  []string // the host names that they may use instead
}

// reachOf is given the host that --listen named, where that led, and this machine's
// addresses on its networks.
func reachOf(host string, bound netip.AddrPort, own []netip.Addr) (r reach) {
	at := func(host string) string { return "http://" + net.JoinHostPort(host, strconv.Itoa(int(bound.Port()))) }
	if host != "" {
		r.names = []string{host}
	}
	ip := bound.Addr().Unmap()
	r.local = at(ip.String())
	switch {
	case ip.IsLoopback():
		return r
	case ip.IsUnspecified():
		r.local = at("127.0.0.1")
	default:
		own = []netip.Addr{ip}
	}
	for _, ip := range own {
		r.remote = append(r.remote, at(ip.String()))
	}
	if name, err := os.Hostname(); err == nil {
		short, _, _ := strings.Cut(name, ".")
		r.names = append(r.names, name, short, short+".local")
	}
	return r
}

// publicAddress checks --url, and drops a final slash.
func publicAddress(text string) (string, error) {
	text = strings.TrimSuffix(text, "/")
	u, err := url.Parse(text)
	if text != "" && (err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" || text != u.Scheme+"://"+u.Host) {
		return "", console.Usagef("--url is %q, and must be an address with no path, such as http://192.168.1.20:8080", text)
	}
	return text, nil
}

// hostNames checks --allow-host, and drops any ports.
func hostNames(hosts []string) (names []string, err error) {
	for _, host := range hosts {
		u, err := url.Parse("//" + host)
		if err != nil || u.Host != host || u.Hostname() == "" {
			return nil, console.Usagef("--allow-host is %q, and must be a name such as games.example.org", host)
		}
		names = append(names, u.Hostname())
	}
	return names, nil
}
