package play

import (
	"fmt"
	"net/netip"
	"testing"
)

func TestWhereBrowsersReachTheServer(t *testing.T) {
	ip := netip.MustParseAddr
	own := []netip.Addr{ip("192.168.1.20"), ip("172.17.0.1"), ip("10.8.0.2")}
	for bound, want := range map[string]string{
		"127.0.0.1:80": "http://127.0.0.1:80 []",
		"[::1]:80":     "http://[::1]:80 []",
		"10.8.0.2:80":  "http://10.8.0.2:80 [http://10.8.0.2:80]",
		"[::]:80":      "http://127.0.0.1:80 [http://192.168.1.20:80 http://172.17.0.1:80 http://10.8.0.2:80]",
	} {
		if r := reachOf("", netip.MustParseAddrPort(bound), own); fmt.Sprint(r.local, " ", r.remote) != want {
			t.Errorf("on %s: %+v", bound, r)
		}
	}
}
