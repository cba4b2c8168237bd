//go:build integration

package page_test

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestTwoBrowsersInARoom(t *testing.T) {
	const markup = `<img src=x>Bo`
	s := newSite(t)
	ada := newDevice(t, s.address(laptop))
	ada.press("host")
	ada.click(".menu " + key("checkers"))
	ada.enter("name", "Ada")
	ada.enter("room-name", "<b>Sunday</b>")
	ada.enter("password", "plum")
	ada.centre(key("hints")) // which the dialog's footer must not hide
	ada.press("submit")
	invitation := await[string](ada, `$(".invitation input")?.value`)
	await[bool](ada, `$(".invitation img").naturalWidth > 0`)

	bo := newDevice(t, s.address(phone))
	bo.expectOnConsole("status of 403")
	bo.see(".lobby .entry", "<b>Sunday</b>")
	bo.click(".lobby .entry")
	bo.enter("name", markup)
	bo.enter("password", "pear")
	bo.press("submit")
	bo.see(".problem", "That is not the password.")
	bo.enter("password", "plum")
	bo.press("submit")
	ada.see(".seat-card", markup)
	ada.count("main img, main b", 0)

	bo.see(".status", "Ada to move")
	bo.count(".board[data-ready]", 0)
	bo.see(key("hint") + "[aria-disabled]")
	ada.move(1, "11", "15")

	// A click counts even if a move redraws the page between its press and its release.
	at := ada.centre(key("more"))
	ada.mouse(input.DispatchMouseEventTypeMousePressed, at)
	bo.move(2, "23", "19")
	ada.atPly(2)
	ada.mouse(input.DispatchMouseEventTypeMouseReleased, at)
	ada.press("close")

	// Undo needs consent.
	bo.press("undo")
	ada.see(".status", markup+" asks to undo")
	ada.press("decline")
	bo.see(".toast", "Ada declines.")
	bo.press("undo")
	ada.press("accept")
	bo.move(2, "22", "17")

	// The game goes on while the phone has no network, and it catches up by itself.
	bo.expectOnConsole("WebSocket connection")
	s.sleep()
	bo.see(".status", "The connection is lost")
	ada.see(".seat-card.away", markup)
	ada.move(3, "8", "11")
	s.wake()
	bo.move(4, "17", "13")
	bo.do(chromedp.Reload())
	bo.press("first") // and someone who is looking back is told of their turn
	bo.atPly(0)
	ada.move(5, "4", "8")
	bo.see(".toast", "Your move")
	bo.press("present")
	bo.see(".status", "Your move")

	cy := newDevice(t, invitation)
	cy.enter("name", "Cy")
	cy.enter("password", "plum")
	cy.press("submit")
	cy.moves("11-15 22-17 8-11 17-13 4-8")
	cy.count(".board[data-ready], .tool:not([aria-disabled], "+key("more")+")", 0)
	ada.see(".table-title", "Watching: Cy")

	// The host hands a deserted seat to a bot, and its player takes it back.
	s.sleep()
	ada.press("replace", "submit")
	cy.atPly(6)
	s.wake()
	bo.press("take-back")
	ada.see(".seat-card:not(.away)", markup)

	ada.press("draw", "yes")
	bo.press("accept")
	for _, d := range []*device{ada, bo, cy} {
		d.see(".ending .reason", "By agreement")
	}
	bo.press("review", "more", "leave", "yes")
	bo.see(".home")
	ada.see(".seat-card.open")
}
