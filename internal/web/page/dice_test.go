//go:build integration

package page_test

import (
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games/pig"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/web"
)

// rollOnce plays pig's first roll, and checks that a reload shows the same.
func (d *device) rollOnce() {
	d.t.Helper()
	d.click(".status button")
	die := await[string](d, `$(".move.roll")?.textContent`)
	d.reload()
	await[bool](d, `$(".move.roll")?.textContent === %s`, die)
}

func TestTakingBackARoll(t *testing.T) {
	d := newDevice(t, newSite(t, func(c *web.Config) { c.Catalog = pig.Catalog() }).address(laptop))
	d.setUp("pig", "", "")
	d.rollOnce()
	d.see(key("undo") + "[aria-disabled]")

	d.goHome()
	d.setUp("pig", "level-1", "")
	d.rollOnce()
	d.see(`.status[data-mood="mine"]`)
	d.press("undo")
	d.see(".table-title", "Rolls were taken back")
	if saved := d.download("more", "save"); !strings.Contains(saved, referee.RetakenTag) {
		t.Errorf("the game is not marked:\n%s", saved)
	}
}

func TestChoosingARollInAStudy(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.openFile("game.pgn", `[Variant "backgammon"] 1. 3-1 8/5,6/5 *`)
	d.press("last")
	d.at(2, "8/5")
	await[bool](d, `$$(%s).some((e) => (e.selectedIndex = 1, e.dispatchEvent(new Event("change"))))`, key("roll"))
	d.at(3, "1-1")
	d.count(".move.roll", 2)
}
