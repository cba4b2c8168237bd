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
	d.see(".toast", "Several captures end there")
	d.marked(".target", "21", "23")
	d.move(1, "23")
	d.marked(".piece", "1", "14", "18", "26")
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
}
