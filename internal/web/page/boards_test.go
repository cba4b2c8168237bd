//go:build integration

package page_test

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestADoubleClickPlaysOneMove(t *testing.T) {
	s := newSite(t)
	d := newDevice(t, s.address(laptop))
	d.setUp("connect-four", "", "")
	d.move(1, "d6")
	d.see(".board[data-ready]")
	at := d.centre(cell("d6"))
	for _, event := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
		d.do(chromedp.MouseEvent(event, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(2)))
	}
	d.move(2, "a6")
	d.marked(".piece", "d1", "a1")

	// The page makes these taps itself, since it is their times that count.
	d = newDevice(t, s.address(phone))
	d.setUp("connect-four", "", "")
	for ply, time := range []int{1000, 1200, 3000} {
		d.see(".board[data-ready]")
		at := d.centre(cell("d6"))
		await[bool](d, `["pointerdown", "pointerup"].every((type) => $(".board").dispatchEvent(
			Object.defineProperty(new PointerEvent(type, {isPrimary: true, pointerType: "touch", clientX: %s, clientY: %s}), "timeStamp", {value: %s})))`, at.X, at.Y, time)
		d.atPly(1 + ply/2)
	}
	d.move(3, "a6")
	d.marked(".piece", "d1", "d2", "a1")
}

func TestTheEditorShowsWhatTheRulesMakeOfAPiece(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("checkers", "", "B:W20:B1")
	d.press("more", "study")
	d.see(".study")
	d.press("more", "editor", "brush-0-man")
	d.click(".editing " + cell("30"))
	d.see(`.editing .piece[data-at="30"][data-kind="king"]`)
	d.click(".editing " + cell("30"))
	d.marked(".piece[data-kind=king]")
}
