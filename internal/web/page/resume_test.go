//go:build integration

package page_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kingmaker/kingmaker/internal/web"
)

func TestAResumedGameTakesThePresentPace(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("checkers", "", "")
	d.move(1, "11", "15")
	d.goHome()
	d.press("settings", "pace-slow", "close")
	await[bool](d, `Boolean(window.WebSocket = class extends WebSocket {
		constructor(address) {
			super(address);
			this.addEventListener("message", ({data}) => window.pace = JSON.parse(data).pace ?? window.pace);
		}
	})`)
	d.click(".shelf .entry")
	await[bool](d, `window.pace === 1500`)
}

func TestADamagedGameSaysSoAndIsKept(t *testing.T) {
	s := newSite(t, func(c *web.Config) {
		check(t, os.WriteFile(filepath.Join(c.Dir, "halfwritten.table"), []byte(`{"version":1,"mem`), 0o600))
		c.Warn = nil
	})
	d := newDevice(t, s.address(laptop))
	d.see(".home")
	await[string](d, `(localStorage["kingmaker.1.tables"] = '[{"table": "halfwritten", "token": "a"}]', location.hash = "halfwritten")`)
	d.see(".toast", "the game cannot be read")
	d.see(".home")
	await[bool](d, `localStorage["kingmaker.1.tables"].includes("halfwritten")`)
}
