//go:build integration

package page_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/web"
)

func TestUndoRedoAndPlayingOn(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("checkers", "first", "")
	d.pick("11", "15")
	d.atPly(2)
	d.press("undo") // the bot's answer too
	d.atPly(0)
	d.count(".move.undone", 2)
	d.press("redo")
	d.atPly(2)
	d.count(".move.undone", 0)

	d.goHome()
	d.setUp("chess", "", "")
	d.move(1, "e2", "e4")
	d.move(2, "e7", "e5")
	d.move(3, "g1", "f3")
	d.press("first")
	d.atPly(0)
	d.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight))
	d.atPly(2)
	d.click(".moves li:first-child span:nth-child(2) .move")
	d.atPly(1)
	d.count(".board[data-ready]", 0)
	d.press("play-on")
	d.see(".toast", "kept under Your games")
	d.move(2, "c7", "c5")
	d.moves("e4 c5")

	d.do(chromedp.Reload())
	d.moves("e4 c5")
	d.goHome()
	d.count(".yours li", 3)
	d.click(".yours li:nth-child(2) .entry") // the game that was left behind
	d.moves("e4 e5 Nf3")
	d.goHome()
	d.click(".yours li:last-child .entry")
	d.see("h1", "Checkers")
	d.atPly(2)
}

func TestResignAndDraw(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("chess", "level-1", "")
	d.press("draw", "yes")
	d.see(".toast", "Beginner declines.")
	d.press("resign", "yes")
	d.see(".ending h2", "Beginner wins")
	d.see(".ending .reason", "By resignation")
	d.press("rotate")
	d.atPly(1)
	d.see(".status", "Your move")
}

func TestKeyboardAlone(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("checkers", "", "")
	focus := func(label string) {
		t.Helper()
		await[bool](d, `document.activeElement.ariaLabel === %s`, label)
	}
	d.do(chromedp.KeyEvent(kb.Tab))
	focus("1, Black man")
	d.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowUp + kb.ArrowUp))
	focus("10, Black man, can move")
	d.do(chromedp.KeyEvent(kb.Enter))
	focus("10, Black man, selected")
	d.do(chromedp.KeyEvent(kb.Escape))
	focus("10, Black man, can move")
	d.do(chromedp.KeyEvent(" n"))
	focus("15, empty, move here")
	d.do(chromedp.KeyEvent(kb.Enter))
	d.see("[aria-live]", "Black played 10-15. White to move")
	focus("15, Black man")
	d.do(chromedp.KeyEvent("U"))
	d.atPly(0)

	d.press("more", "type")
	d.do(chromedp.KeyEvent("9-18" + kb.Enter))
	d.see(".problem", "That move is not allowed.")
	d.do(chromedp.KeyEvent(kb.Backspace + "3" + kb.Enter))
	d.moves("9-13")
}

func TestDrag(t *testing.T) {
	s := newSite(t)
	for _, host := range []string{laptop, phone} {
		t.Run(host, func(t *testing.T) {
			d := newDevice(t, s.address(host))
			d.setUp("chess", "", "")
			d.drag("e2", "e5")
			d.marked(".target", "e3", "e4")
			d.drag("g1", "f3")
			d.atPly(1)
			d.press("flip")
			d.drag("d7", "d5")
			d.moves("Nf3 d5")
		})
	}
}

func TestLanguageAndSettings(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("chess", "", "")
	d.move(1, "e2", "e4")
	d.press("settings")
	for language, status := range map[string]string{"de": "Schwarz ist am Zug", "es": "Le toca a Negro", "fr": "À Noir de jouer", "zh": "轮到黑方"} {
		d.enter("language", language)
		d.see(".status", status)
		d.see(".drawer h2", texts(t, language)["settings.title"])
	}
	d.enter("language", "de")
	d.see(cell("e4") + `[aria-label="e4, Bauer, Weiß"]`)
	d.enter("chess/white", "#123456")
	d.press("pieces-playful", "appearance-dark", "paths-off", "flipped", "close")
	d.move(2, "e7", "e5")

	d.do(chromedp.Reload())
	d.see(".status", "Weiß ist am Zug")
	d.see(`html[lang="de"][data-appearance="dark"]`)
	await[bool](d, `getComputedStyle($('.piece[data-at="e4"] .playful .body')).fill === "rgb(18, 52, 86)"`)
	await[bool](d, `$('[data-cell="a1"]').getBoundingClientRect().y < $('[data-cell="a8"]').getBoundingClientRect().y`)
	d.pick("g1")
	d.marked(".target", "e2", "f3", "h3")
	d.count(".paths", 0)
}

func TestWhatTheBotThinks(t *testing.T) {
	models := t.TempDir()
	check(t, os.CopyFS(filepath.Join(models, "evening"), fixture.Game(t, "checkers").Models))
	d := newDevice(t, newSite(t, func(c *web.Config) { c.Models = models }).address(laptop))
	d.setUp("checkers", "run-policy:evening", "")
	d.see(".seat-card", "evening (policy)")
	await[bool](d, `$('[data-key="adviser"]').selectedOptions[0].text === "evening"`)

	d.press("policy")
	d.count(".arrow.policy", 7)
	d.pick("11")
	d.count(".arrow.policy", 2)
	d.count(".figure", 2)
	d.press("evaluation")
	await[bool](d, `/Black \d+.*White \d+/.test($(".evaluation:not([hidden])").ariaLabel)`)
	d.press("hint")
	d.count(".arrow.hint", 1)
	from, to, _ := strings.Cut(await[string](d, `$(".status small").textContent.match(/^Try (.*)/)?.[1]`), "-")
	d.pick("1", from, to)
	d.atPly(2)
	d.count(".arrow.hint", 0)

	d.goHome()
	d.setUp("checkers", "", "B:W6,14,15,22,23:BK2,4")
	d.see(`.ranking [title="2x9x18x27"]`, "2…27")

	// The widest figure, of a move that is forced, fits its label.
	d.goHome()
	d.setUp("checkers", "", "B:W18,32:B15")
	d.see(".figure", "100%")
	d.do(chromedp.EmulateViewport(390, 760))
	await[bool](d, `innerWidth === 390 && $(".figure text").getBBox().width < $(".figure rect").getBBox().width`)

	// A game with no model still gives hints, and says why it has no policy.
	d.goHome()
	d.setUp("connect-four", "", "")
	d.see(".toggle:has("+key("policy")+":disabled)", "Needs a trained model")
	d.press("hint")
	d.count(".arrow.hint", 1)
}

func TestPositionsAndFiles(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.expectOnConsole("status of 400")
	d.press("checkers", "company-here", "position")
	d.enter("position", "B:W33:B1")
	d.press("submit")
	d.see(".problem", "That position cannot be read.")
	d.see(key("submit") + ":focus")
	d.enter("position", "B:W21,22:B1,2")
	d.press("submit")
	d.move(1, "1", "5")

	// Over plain HTTP there is no clipboard object, and copying works all the same.
	await[bool](d, `!isSecureContext && !navigator.clipboard && !addEventListener("copy", ({target}) => window.copied = String(getSelection()))`)
	d.press("more", "copy-position", "copy")
	d.see(".toast", "Copied.")
	await[bool](d, `window.copied === "W:W21,22:B2,5"`)
	d.press("close")

	saved := d.download("more", "save")
	d.goHome()
	d.openFile("saved.pdn", "[Event \"Other\"]\n\n1. 9-13 *\n\n"+saved)
	d.press("game-2", "last")
	d.tree("1. 1-5")
	d.atPly(1)
	d.marked(".piece", "2", "5", "21", "22")
}
