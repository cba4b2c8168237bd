package play

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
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
	switch r.local = at(ip.String()); {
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

// interfaceAddresses lists this machine's IPv4 addresses, those of a home network first.
func interfaceAddresses() []netip.Addr {
	var found []netAddress
	interfaces, _ := net.Interfaces() // without them there is no address to print
	for _, i := range interfaces {
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			prefix, err := netip.ParsePrefix(address.String())
			if err == nil && i.Flags&net.FlagRunning != 0 {
				found = append(found, netAddress{prefix.Addr(), i.Name, i.Flags&net.FlagPointToPoint != 0})
			}
		}
	}
	return homeFirst(found)
}

type netAddress struct {
	ip     netip.Addr
	device string
	tunnel bool
}

func homeFirst(found []netAddress) (ips []netip.Addr) {
	rank := func(a netAddress) int {
		virtual := func(prefix string) bool { return strings.HasPrefix(strings.ToLower(a.device), prefix) }
		switch {
		case a.tunnel || slices.ContainsFunc([]string{"docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox"}, virtual):
			return 3
		case strings.HasPrefix(a.ip.String(), "192.168."):
			return 0
		case a.ip.IsPrivate():
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b netAddress) int { return cmp.Compare(rank(a), rank(b)) })
	for _, a := range found {
		if a.ip.Is4() && a.ip.IsGlobalUnicast() {
			ips = append(ips, a.ip)
		}
	}
	return ips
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
