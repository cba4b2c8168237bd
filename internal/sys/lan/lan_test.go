package lan

import (
	"fmt"
	"net/netip"
	"testing"
)

func TestAHomeNetworkComesFirst(t *testing.T) {
	ip := netip.MustParseAddr
	own := homeFirst([]netAddress{
		{ip: ip("127.0.0.1"), device: "lo"},
		{ip: ip("172.17.0.1"), device: "docker0"},
		{ip: ip("10.8.0.2"), device: "tun0", tunnel: true},
		{ip: ip("fe80::1"), device: "wlan0"},
		{ip: ip("192.168.1.20"), device: "wlan0"},
	})
	if fmt.Sprint(own) != "[192.168.1.20 172.17.0.1 10.8.0.2]" {
		t.Errorf("got %v", own)
	}
}
