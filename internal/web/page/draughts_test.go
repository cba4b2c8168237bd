//go:build integration

package page_test

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// setUpDraughts starts a game for two people at this device.
func (d *device) setUpDraughts(rules, position string) {
	d.t.Helper()
	d.goHome()
	d.press("draughts", "variant-draughts:rules="+rules, "company-here", "position")
	d.enter("position", position)
	d.press("submit")
	d.see(".board[data-ready]")
}

func TestDraughtsIsOneCard(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.press("draughts")
	d.count(".variant-rule", 7)
	d.press("variant-draughts:rules=russian", "company-here", "submit")
	d.move(1, "c3", "d4")
	d.goHome()
	d.press("draughts")
	d.see(`.variant [aria-pressed="true"]`, "Russian")

	d.press("variant-draughts:rules=international", "company-here", "submit")
	d.count(".board .piece", 40)
	d.see(".board[data-ready]")
	// A finger that lands just off the square, on a light one, still picks it.
	at, next := d.centre(cell("32")), d.centre(cell("33"))
	d.do(chromedp.TapXY(at.X+0.3*(next.X-at.X), at.Y))
	d.marked(".selected", "32")
	d.pick("28")
	d.moves("32-28")
}

func TestLongCaptures(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.setUpDraughts("international", "W:W47:B1,12,22,32,42")
	d.move(1, "47", "7")
	d.marked(".piece", "1", "7")

	// Both ways round a circle are one move, so its first hop is enough.
	d.setUpDraughts("international", "W:W38:B1,22,23,32,33")
	d.pick("38", "27")
	d.marked(".piece", "1", "38")

	// These two have the same ends, and take other pieces.
	d.setUpDraughts("italian", "W:W30:B1,18,19,26,27")
	d.pick("30", "14")
	d.see(".toast", "Several captures go there")
	d.marked(".target", "21", "23")
	d.move(1, "23")
	d.marked(".piece", "1", "14", "18", "26")
}

func TestACaptureIsEnteredByAnySquareOnItsWay(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.setUpDraughts("international", "W:W48,35,46,50:B42,43,32,33,22,12,13,30,1,5")
	d.pick("48", "28") // which is reached by 37 or by 39
	d.see(".toast", "Several captures go there")
	d.marked(".target", "37", "39")
	d.move(1, "39")
	d.marked(".piece", "1", "5", "19", "30", "32", "35", "42", "46", "50")

	d.setUpDraughts("international", "W:W47:B1,12,22,32,42")
	d.move(1, "47", "27")

	d.setUpDraughts("international", "W:W38:B1,22,23,32,33")
	d.pick("38")
	d.see(`.target.ring[data-at="38"]`)
	d.move(1, "38")
	d.marked(".piece", "1", "38")
}

func TestARefusedDragDoesNotScroll(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.setUpDraughts("international", "W:W28,45:B1,23")
	d.resize(390, 500)
	await[bool](d, `(addEventListener("touchstart", (e) => (window.held = e.defaultPrevented)), true)`)
	for _, from := range []string{"45", "23"} { // one that may not move, and the opponent's
		d.drag(from, "13")
		await[bool](d, `window.held && (window.held = false, true)`)
	}
	d.drag("44", "13")
	await[bool](d, `scrollY > 0 && !window.held`)
}

func TestARefusedCaptureSaysWhy(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.setUpDraughts("brazilian", "W:W22:B11,17,18")
	d.pick("c3", "a5")
	d.see(".toast", "another capture takes 2")
	d.count(".arrow.required", 1)
	d.move(1, "g7")
	d.count(".arrow.required", 0)

	d.setUpDraughts("italian", "W:W22,K24:B18,20")
	d.pick("22")
	d.see(".toast", "the king must capture")
	d.move(1, "24", "15")

	d.setUpDraughts("italian", "W:W22:BK18")
	d.pick("22", "13")
	d.see(".toast", "A man cannot take a king.")
	d.setUpDraughts("italian", "W:W22:B26")
	d.drag("22", "29")
	d.see(".toast", "A man cannot capture backward.")
}
