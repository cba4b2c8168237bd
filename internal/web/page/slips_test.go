//go:build integration

package page_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// pressTwice clicks a control, waits for what that does, and clicks the same place again. The
// page is told that the two were a moment apart.
func (d *device) pressTwice(k string, between func()) {
	d.t.Helper()
	at, when := d.centre(key(k)), input.TimeSinceEpoch(time.Now().UnixMicro())/1e6
	for count := range int64(2) {
		for _, event := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
			d.do(chromedp.MouseEvent(event, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(int(count+1)),
				func(p *input.DispatchMouseEventParams) { p.Timestamp = when + 0.1*input.TimeSinceEpoch(count) }))
		}
		if count == 0 {
			between()
		}
	}
	d.pressed, d.pressedAt = at, time.Now()
}

func TestASecondPressDoesNothing(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.openFile("school.pgn", schoolGame)
	d.pressTwice("next", func() { d.at(1, "e4") }) // but for a step, which is meant twice
	d.at(2, "e5")
	d.keys(kb.ArrowDown)
	d.at(2, "c5")
	d.pressTwice("remove", func() { d.at(1, "e4") })
	d.move(2, "e7", "e6")
	d.tree("1. e4 Best by test. 1… e5 (1… e6) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0")

	// The board has taken the place of the button.
	d.goHome()
	d.press("connect-four", "company-here")
	d.pressTwice("submit", func() { d.see(".board[data-ready]") })
	d.move(1, "a1")
	d.moves("a")
}

func TestTypingIsNotDroppedUnasked(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.openFile("school.pgn", schoolGame)
	d.press("note")
	d.keys(kb.Escape)
	d.count("dialog", 0)
	d.press("note")
	d.see("textarea:focus")
	d.keys("Long")
	for _, leave := range []func(){
		func() { d.keys(kb.Escape) },
		func() { d.keys(kb.Escape) },
		func() { d.press("close") },
		func() { d.do(chromedp.Evaluate[chromedp.Void]("history.back()")) },
	} {
		leave()
		d.press("no")
		d.count("dialog", 1)
	}
	d.press("submit")
	d.see(".move-tree .comment", "Long")
	d.press("edit-tags")
	d.enter("tag-Black", "Cy")
	d.press("close", "yes")
	d.count("dialog", 0)
	d.see(".study h1", "Bo")
}

func TestTwoDevicesKeepEachOthersWords(t *testing.T) {
	first := newDevice(t, newSite(t).address(laptop))
	first.openFile("school.pgn", schoolGame)
	second := newDevice(t, await[string](first, `$(".study") && location.href`))
	second.expectOnConsole("status of 400")
	for i, d := range []*device{first, second} {
		d.press("last")
		d.at(7, "Qxf7#")
		d.press("note")
		d.enter("comment", []string{"One.", "Two."}[i])
	}
	first.press("submit")
	first.see(".comment", "One.")
	second.press("submit")
	second.see(".note .problem", "Both texts")
	second.press("submit")
	second.see(".comment", "One.\n\nTwo.")

	first.expectOnConsole("status of 400")
	for i, d := range []*device{first, second} {
		d.press("edit-tags")
		d.enter([]string{"tag-White", "tag-Black"}[i], []string{"Cy", "Di"}[i])
		d.press("submit")
		d.count("dialog", 0)
	}
	second.see(".study h1", "Cy – Di")
}

const lichessGame = `[White "Ann"]
[Black "Bo"]

1. e4 { [%eval 0.31] [%clk 0:03:00] [%csl Gd4][%cal Rg1f3] } e5 { [%clk 0:02:58] } 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0
`

func TestAFilesOwnCommandsAreShownAndKept(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.openFile("lichess.pgn", lichessGame)
	d.press("next")
	d.marked(".drawn", "d4", "g1-f3")
	d.see(".standing", "0.31")
	d.press("next")
	d.see(key("clock-0"), "3:00")
	d.see(key("clock-1"), "2:58")

	d.press("review")
	d.inView(".graph")
	d.inView(".board")
	dot := await[point](d, `$$(".dot.blunder").map((e) => e.getBoundingClientRect()).map((box) => ({X: box.x + box.width / 2, Y: box.y + box.height / 2})).at(-1)`)
	d.do(chromedp.TapXY(dot.X-10, dot.Y))
	d.at(6, "Nf6")

	d.press("more", "annotate", "no")
	if saved := d.download("more", "save"); !strings.Contains(saved, "[%eval 0.31]") {
		t.Errorf("the file's evaluation is gone:\n%s", saved)
	}
	d.press("more", "editor", "submit")
	d.see(".file-row", "2 of 2")
	d.press("more", "remove-game", "yes")
	d.see(".study h1", "Ann – Bo")
	d.count(key("games"), 0)
}

func TestTheStartScreenRemembers(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.press("draughts")
	d.inView(key("clock"))
	d.resize(360, 500)
	d.see(".setup .more-below")
	d.enter("clock", "5+3")
	d.press("submit")
	d.pick("32", "28")
	d.atPly(2)
	d.press("resign", "yes", "review")
	d.goHome()
	d.see(".yours li", "Casual (Black) won")
	const dated = `JSON.parse(localStorage["kingmaker.1.tables"])[0].summary.time`
	played := await[float64](d, dated)
	d.click(".yours .entry")
	d.see(".status", "Casual wins")
	d.goHome()
	await[bool](d, dated+` === %s`, played)
	d.press("chess")
	await[bool](d, `$(%s).value === "5+3"`, key("clock"))
}

func TestUndoAfterTheEndAsksAndKeepsTheGame(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("chess", "", "8/8/8/8/8/k1K5/8/1Q6 w - - 0 1")
	d.pick("b1", "b3")
	d.press("review", "undo", "no")
	d.see(".status", "Checkmate")
	d.press("undo", "yes")
	d.see(".toast", "is kept")
	d.goHome()
	d.see(".yours li", "White won")
}

func TestAClockRunsOnWithoutAConnection(t *testing.T) {
	s := newSite(t)
	ada := newDevice(t, s.address(laptop))
	await[bool](ada, `Boolean(localStorage["kingmaker.1.clock"] = '"5+0"')`)
	bo := newDevice(t, onPhone(ada.host("checkers")))
	bo.join("Bo")
	ada.move(1, "11", "15")
	bo.see(".clock.running", "4:")
	s.sleep()
	bo.see(".status", "Your clock may still be running")
	await[bool](bo, `$(".clock.running").textContent < %s`, await[string](bo, `$(".clock.running").textContent`))
	s.wake()
	bo.move(2, "23", "19")
	bo.press("more", "leave")
	bo.see(".confirm", "loses the game")
	bo.press("yes")
	ada.see(".ending", "A player left the game")
}

func TestGivingUpASeatAsksAndLoses(t *testing.T) {
	ada := newDevice(t, newSite(t).address(laptop))
	bo := newDevice(t, onPhone(ada.host("checkers")))
	bo.join("Bo")
	ada.move(1, "11", "15")
	bo.move(2, "23", "19")
	ada.atPly(2)
	ada.press("seat-0")
	ada.enter("player", "open")
	ada.press("submit")
	ada.see(".confirm", "loses the game")
	ada.press("yes")
	bo.see(".ending", "You win")
}
