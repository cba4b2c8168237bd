//go:build integration

package page_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestTheResultTakesNoPressBeforeItShows(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("chess", "", "8/8/8/8/8/k1K5/8/1Q6 w - - 0 1")
	// The pop-up's arrival is held up, so that the press is early however slow the machine is.
	await[bool](d, `!addEventListener("dialogopen", () => $(".ending").getAnimations().forEach((a) => a.pause()))`)
	d.pick("b1", "b3")
	at := await[point](d, `$$(%s).map((e) => e.getBoundingClientRect()).map((box) => ({X: box.x + 9, Y: box.y + 9}))[0]`, ".ending "+key("again"))
	d.do(chromedp.MouseClickXY(at.X, at.Y), chromedp.MouseClickXY(5, 5))
	d.mouse(input.DispatchMouseEventTypeMousePressed, at)
	await[bool](d, `!$(".ending[open]").getAnimations().forEach((a) => a.finish())`)
	d.mouse(input.DispatchMouseEventTypeMouseReleased, at)
	d.press("review")
	d.moves("Qb3#")

	d.press("again")
	d.moves("")
	d.goHome()
	d.see(".yours li", "White won")
	d.see(".yours li", "Moves: 0") // since it begins at a pasted position
}

func TestAResultIsNotTheNewcomers(t *testing.T) {
	ada := newDevice(t, newSite(t).address(laptop))
	invitation := ada.host("checkers")
	bo := newDevice(t, onPhone(invitation))
	bo.join("Bo")
	ada.move(1, "11", "15")
	bo.press("resign", "yes", "review")
	ada.press("review", "more", "leave", "yes")
	bo.see(".toast", "Ada has left")

	cy := newDevice(t, invitation)
	cy.join("Cy")
	cy.press("sit")
	cy.see(".seat-card", "now Cy")
	cy.see(".status", "Ada wins")
	cy.press("again")
	bo.press("accept")
	cy.see(".status", "Your move")
	bo.goHome()
	bo.see(".yours li", "Ada (Black) won")
}

func TestJoiningTwiceGivesOneSeat(t *testing.T) {
	s := newSite(t)
	ada := newDevice(t, s.address(laptop))
	invitation := onPhone(ada.host("checkers"))
	bo := newDevice(t, invitation)
	bo.expectOnConsole("status of 502")
	second, late := bo.newTab(invitation), newDevice(t, invitation)
	second.see(".join")
	late.see(".join " + key("watch"))

	s.intercept.Store(new(func(w http.ResponseWriter, r *http.Request) bool {
		lose := strings.HasSuffix(r.URL.Path, "/join")
		if lose {
			s.server.Load().ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusBadGateway)
		}
		return lose
	}))
	bo.enter("name", "Bo")
	bo.press("submit")
	bo.see(".problem", "does not answer")
	s.intercept.Store(nil)
	for _, tab := range []*device{bo, second} {
		tab.join("Bo")
		tab.see(key("seat-1"), "You")
	}
	late.join("Cy")
	late.see(".toast", "took the last seat")
	late.see(".status", "You are watching")
}

func TestLeavingWhileTheServerIsDown(t *testing.T) {
	s := newSite(t)
	ada := newDevice(t, s.address(laptop))
	bo := newDevice(t, onPhone(ada.host("checkers")))
	bo.join("Bo")
	bo.goHome()
	for _, d := range []*device{ada, bo} {
		d.expectOnConsole("503")
	}
	s.stop()
	bo.click(".yours li .icon-button")
	bo.press("yes")
	bo.count(".yours li", 0)
	bo.do(chromedp.Navigate(s.address(laptop) + "/elsewhere"))
	s.start()
	bo.do(chromedp.Navigate(s.address(phone)))
	ada.see(".seat-card.open")
	ada.see(".status strong", "Waiting for a player")
	ada.see(key("draw") + "[aria-disabled]")
}

func TestALatePressAnswersNoOtherOffer(t *testing.T) {
	ada := newDevice(t, newSite(t).address(laptop))
	bo := newDevice(t, onPhone(ada.host("checkers")))
	bo.join("Bo")
	ada.press("draw", "yes")
	ada.move(1, "11", "15")
	bo.see(".status", "Ada offers a draw")
	bo.resize(360, 560)
	bo.centre(key("accept"))
	bo.inView(key("accept"))
	bo.inView(key("decline"))

	// Bo presses Accept in the very moment in which the offer changes.
	await[bool](bo, `!new MutationObserver((_, observer) => {
		if (!$(".status").textContent.includes("new game")) return;
		observer.disconnect();
		$('[data-key="accept"]').click();
	}).observe($(".status-slot"), {subtree: true, characterData: true, childList: true})`)
	ada.press("more", "restart", "yes")
	bo.see(".toast", "Ada’s offer no longer stands")
	bo.press("decline")
	ada.see(".toast", "Bo declines")
	ada.moves("11-15")
}

func TestADrawSideBySideIsConfirmed(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("checkers", "", "")
	d.press("draw", "no")
	d.move(1, "11", "15")
	d.press("draw", "yes")
	d.see(".ending .reason", "By agreement")
}

func TestATapThatSlipsOnlySelects(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.setUp("chinese-checkers", "", "")
	d.see(".board[data-ready]")
	marble, hole := d.centre(cell("d1")), d.centre(cell("e5"))
	// The finger lands near the marble's edge, and is lifted nearer to the hole.
	along := func(share float64) point {
		return point{marble.X + share*(hole.X-marble.X), marble.Y + share*(hole.Y-marble.Y)}
	}
	d.swipe(along(0.3), along(0.75))
	d.marked(".selected", "d1")
	d.pick("e5")
	d.moves("d1-e5")
	d.press("undo")
	d.atPly(0)
	d.drag("d1", "e5")
	d.atPly(1)
}

func TestTabsShareTheirSettings(t *testing.T) {
	s := newSite(t)
	first := newDevice(t, s.address(laptop))
	second := first.newTab(s.address(laptop))
	first.press("settings")
	second.press("settings")
	first.enter("chess/white", "#123456")
	await[bool](second, `$(%s).value === "#123456"`, key("chess/white"))
	second.enter("chess/black", "#654321")
	await[bool](first, `Object.values(JSON.parse(localStorage["kingmaker.1.settings"]).colours).join() === "#123456,#654321"`)
}
