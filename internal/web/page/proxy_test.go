//go:build integration

package page_test

import (
	"fmt"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/kingmaker/kingmaker/internal/web"
)

// The proxy is set up as the manual says: it passes on Host, and the server is told its address.
func TestBehindAnHTTPSProxy(t *testing.T) {
	proxy := httptest.NewUnstartedServer(nil)
	address := fmt.Sprint("https://games.test:", portOf(proxy))
	s := newSite(t, func(c *web.Config) { c.Address = address })
	proxy.Config.Handler = httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: fmt.Sprint("127.0.0.1:", s.port)})
	proxy.StartTLS()
	t.Cleanup(proxy.Close)

	ada := newDevice(t, address)
	bo := newDevice(t, ada.host("checkers"))
	bo.join("Bo")
	await[bool](bo, `isSecureContext && location.origin === %s`, address)
	ada.move(1, "11", "15")
	bo.move(2, "23", "19")
	ada.do(chromedp.Reload())
	ada.moves("11-15 23-19")
}

func TestCopyingAnInvitationOverPlainHTTP(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	invitation := d.host("checkers")
	await[bool](d, `!isSecureContext && !navigator.clipboard`)
	d.press("invite", "copy")
	d.see(".toast", "Copied.")
	d.press("close", "more", "type")
	d.paste()
	await[bool](d, `$('[data-key="move"]').value === %s`, invitation)
}
