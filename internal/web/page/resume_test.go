//go:build integration

package page_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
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
	d.click(".yours .entry")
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

// The browser's storage holds the only key to each of its seats. The fixture is never to be made again.
func TestStorageOfVersionOneIsKept(t *testing.T) {
	s := newSite(t, func(c *web.Config) {
		check(t, os.CopyFS(c.Dir, os.DirFS("../testdata/v1/games")))
		c.Catalog = fixture.Catalog() // with every model
	})
	storage, err := os.ReadFile("../testdata/v1/ada.json")
	check(t, err)
	d := newDevice(t, s.address(laptop))
	d.see(".home")
	await[bool](d, `Boolean(Object.assign(localStorage, %s))`, json.RawMessage(storage))
	d.do(chromedp.Reload())
	d.see(`html[lang=de][data-appearance=dark][data-board=slate]`)
	d.count(".yours .entry", 4)
	d.press("checkers")
	await[bool](d, `$("[data-key=seat-1]").value === "level-2"`)
	d.press("close")

	d.press("table-4qxzck3ekuu22kkt")
	d.see("h1", "Soirée d'été")
	d.moves("d1-e5")
	d.see(".board.bare")
	d.see(key("withdraw"))
	d.see(".figures:not(.stale)")
	await[bool](d, `Math.abs($$(".share").reduce((sum, e) => sum + parseInt(e.textContent), 0) - 100) <= 1`)
	d.press("settings")
	for _, k := range []string{"pieces-modern", "paths-solid"} {
		d.see(key(k) + "[aria-pressed=true]")
	}
	d.see(key("flipped") + ":checked")
	d.see(key("sound") + ":not(:checked)")
	await[bool](d, `$(%s).value === "#aa3366"`, key("chinese-checkers/red"))
}
