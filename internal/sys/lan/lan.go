// Package lan finds the addresses at which other machines reach this one.
package lan

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Addresses lists this machine's IPv4 addresses, those of a home network first.
func Addresses() []netip.Addr {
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
