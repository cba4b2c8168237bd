//go:build integration

package page_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kingmaker/kingmaker/internal/web"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

const schoolGame = `[Event "School cup"]
[Date "2024.03.09"]
[White "<b>Ann</b>"]
[Black "Bo"]
[Result "1-0"]
[Board "3"]

1. e4 {Best by test. [%clk 0:05:00]} e5 (1... c5 2. Nf3) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0
`

// openFile opens a text from the start screen.
func (d *device) openFile(name, text string) {
	d.t.Helper()
	path := filepath.Join(d.t.TempDir(), name)
	check(d.t, os.WriteFile(path, []byte(text), 0o600))
	d.press("open")
	d.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
}

// download presses some keys, and returns the file that they save.
func (d *device) download(keys ...string) string {
	d.t.Helper()
	folder := d.t.TempDir()
	_, err := chromedp.CallBrowser(d.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(d.ctx).BrowserContextID,
	})
	check(d.t, err)
	d.press(keys...)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(10 * time.Millisecond) {
		if saved, _ := filepath.Glob(filepath.Join(folder, "*.p[dg]n")); len(saved) > 0 {
			text, err := os.ReadFile(saved[0])
			check(d.t, err)
			return string(text)
		}
	}
	d.t.Fatal("no file was saved")
	return ""
}

// tree waits until a study's moves read so, with its variations in brackets.
func (d *device) tree(want string) {
	d.t.Helper()
	await[bool](d, `(function read(e) {
		return [...e.children].map((c) => c.matches(".variation") ? "(" + read(c) + ")" : c.textContent).join(" ");
	})($(".move-tree")) === %s`, want)
}

// at waits until a study's board shows the position after a move.
func (d *device) at(ply int, move string) {
	d.t.Helper()
	d.see(".move[aria-current]", move)
	d.atPly(ply)
}

func (d *device) keys(keys ...string) {
	d.t.Helper()
	for _, k := range keys {
		d.do(chromedp.KeyEvent(k))
	}
}

func TestAStudyKeepsItsFileAndItsEdits(t *testing.T) {
	for _, host := range []string{laptop, phone} {
		s := newSite(t)
		d := newDevice(t, s.address(host))
		d.openFile("school.pgn", schoolGame)
		d.see(".study h1", "<b>Ann</b> – Bo")
		d.see(".table-title small", "1-0 · School cup · 2024.03.09")
		const rest = " 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
		d.press("next")
		d.move(2, "e7", "e6")
		d.move(3, "d2", "d4")
		d.tree("1. e4 Best by test. 1… e5 (1… c5 2. Nf3) (1… e6 2. d4)" + rest)
		d.press("promote")
		d.tree("1. e4 Best by test. 1… e6 (1… e5" + strings.TrimSuffix(rest, " 1-0") + ") (1… c5 2. Nf3) 2. d4 1-0")
		d.press("undo")
		d.tree("1. e4 Best by test. 1… e5 (1… c5 2. Nf3) (1… e6 2. d4)" + rest)
		d.press("remove")
		d.at(2, "e6")
		d.press("note", "mark-5")
		d.enter("comment", "The <i>French</i>.")
		d.press("submit", "edit-tags")
		d.enter("tag-Black", "Bob")
		d.press("submit")
		d.see(".study h1", "Bob")

		d.goHome()
		d.see(".yours li", "Study · Chess")
		d.expectOnConsole("503") // the browser asks for the icon when it likes
		s.stop()
		s.start()
		d.see(".yours li", "Study · Chess")
		d.click(".yours .entry")
		d.tree("1. e4 Best by test. 1… e5 (1… c5 2. Nf3) (1… e6!? The <i>French</i>.)" + rest)
		d.at(2, "e6")
		saved := d.download("more", "save")
		for _, part := range []string{`[Black "Bob"]`, `[Board "3"]`, `[Result "1-0"]`, "[%clk 0:05:00]", "e6 $5"} {
			if !strings.Contains(saved, part) {
				t.Errorf("%s is not in\n%s", part, saved)
			}
		}
		d.goHome()
		d.click(".yours li .icon-button")
		d.press("yes")
		d.count(".yours li", 0)
	}
}

func TestAStudyByKeyboard(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.openFile("school.pgn", schoolGame)
	d.see(".study .board[data-ready]")
	d.keys(kb.ArrowRight, kb.ArrowRight, kb.ArrowDown)
	d.at(2, "c5")
	d.keys(kb.End)
	d.at(3, "Nf3")
	d.keys(kb.ArrowUp, kb.ArrowRight) // to another line's position of the same ply
	d.at(3, "Bc4")
	await[bool](d, `["e5", "c4", "g1"].every((at) => $('.piece[data-at="' + at + '"]')) && !$('.piece[data-at="c5"]')`)
	d.keys(kb.Delete)
	d.tree("1. e4 Best by test. 1… e5 (1… c5 2. Nf3) 1-0")
	d.keys("u")
	d.at(3, "Bc4")
	d.do(chromedp.KeyEvent("y", chromedp.KeyModifiers(2))) // Ctrl
	d.at(2, "e5")
	d.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(2)))
	d.at(3, "Bc4")
	d.keys("c")
	d.see("textarea:focus")
	d.keys("Sharp")
	d.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(2))) // Ctrl
	d.see(".move-tree .comment", "Sharp")
	d.count("dialog", 0)
	d.keys(kb.Home)
	d.see(`.board[data-ply="0"][data-ready]`)
	d.keys(kb.Tab)
	await[bool](d, `!$(%s).focus()`, cell("d2"))
	d.keys(kb.Enter, "n", kb.Enter)
	d.see(".variation", "1. d")
}

func TestTheEngineAndTheReview(t *testing.T) {
	s := newSite(t)
	var requests atomic.Int64
	s.intercept.Store(new(func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, "/api/studies/") {
			requests.Add(1)
		}
		return false
	}))
	d := newDevice(t, s.address(phone))
	d.expectOnConsole("status of 400") // a search that crosses an edit is stale, and is asked again
	d.openFile("school.pgn", schoolGame)
	d.press("review")
	d.see(".move.blunder", "Nf6??")
	d.press("blunder-1")
	d.see(".judgement", "Blunder")
	d.click(".graph")
	await[bool](d, `["3", "4"].includes($(".board").dataset.ply)`)
	d.press("last", "previous")
	d.at(6, "Nf6")

	d.press("engine")
	d.see(key("line-0"), "#1")
	d.count(".lines li", 3)
	d.press("line-0")
	d.at(7, "Qxf7#")
	d.see(".standing", "Checkmate")
	d.press("previous", "better")
	d.see(".variation [aria-current]", "3…")

	// A hidden page asks no more. The answer to another request shows that time has passed.
	d.press("first")
	d.see(".depth.rising")
	await[bool](d, `(Object.defineProperty(document, "hidden", {value: true}), document.dispatchEvent(new Event("visibilitychange")))`)
	d.press("flip", "flip", "more", "close")
	before := requests.Load()
	d.press("flip", "flip", "more", "close")
	if more := requests.Load() - before; more != 0 {
		t.Errorf("a hidden page sent %d requests", more)
	}
}

func TestAFinishedGameBecomesAStudy(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("chess", "", "")
	for ply, move := range strings.Fields(strings.Repeat("g1f3 g8f6 f3g1 f6g8 ", 2)) {
		d.move(ply+1, move[:2], move[2:])
	}
	d.click(".ending " + key("study"))
	d.see(".standing", "The same position, three times")
	d.press("play-here")
	d.enter("seat-1", "first")
	d.press("submit")
	d.pick("e2", "e4")
	d.atPly(2)
	d.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	d.move(9, "e2", "e4")
	d.tree("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 (4… Ng8 5. e4) ½-½")

	d.goHome()
	d.count(".yours li", 3)
	d.click(".yours li:last-child .entry")
	d.click(".tools " + key("study"))
	d.see(".variation", "e4")
}

func TestTheEditor(t *testing.T) {
	for _, host := range []string{laptop, phone} {
		d := newDevice(t, newSite(t).address(host))
		d.expectOnConsole("status of 400")
		d.setUp("chess", "", "")
		d.press("more", "study")
		d.see(".study")
		d.press("more", "editor", "clear", "brush-0-king")
		d.click(".editing " + cell("e1"))
		d.see(".editor .refusal", "This position is impossible: Black has no king")
		d.see(key("submit") + "[aria-disabled]")
		d.press("brush-1-king")
		d.click(".editing "+cell("e8"), ".editing "+cell("a8"), ".editing "+cell("a8"))
		d.press("brush-0-rook")
		d.click(".editing " + cell("a2"))
		d.drag("a2", "b3")
		d.enter("mover", "1")
		await[bool](d, `$(%s).value === "4k3/8/8/8/8/1R6/8/4K3 b - - 0 1"`, key("position"))
		d.enter("position", `[FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 9"]`)
		d.see(`.editing .piece[data-at="a1"]`)
		d.press("submit")
		d.count("dialog", 0)
		d.move(1, "e1", "c1")
		d.tree("9. O-O-O")
	}
}

func TestAStudyInAnotherLanguage(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.expectOnConsole("status of 400")
	await[bool](d, `Boolean(localStorage["kingmaker.1.settings"] = '{"language": "de", "motion": "off"}')`)
	d.reload()
	d.setUp("chess", "", "")
	d.press("more", "study")
	d.see(".study h1", "Freie Partie")
	d.press("more", "editor", "clear")
	d.see(".editor .refusal", "unmöglich: Weiß hat keinen König")
	d.enter("position", "4k3/8/8/8/8/8/8/K3R3 w - - 0 1")
	d.see(".editor .refusal", "unmöglich: Schwarz steht im Schach, aber Weiß ist am Zug")
	d.enter("position", "4k3")
	d.see(".editor .refusal", texts(t, "de")["error.bad-position"])
}

func TestALargeFile(t *testing.T) {
	var text strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, "[Event \"Open %d\"]\n[Black \"Player %d\"]\n[Result %q]\n\n1. 11-15 23-19 *\n\n", i%10, i, []string{"1-0", "0-1"}[i%2])
	}
	d := newDevice(t, newSite(t).address(laptop))
	d.expectOnConsole("status of 400")
	d.openFile("huge.pdn", strings.Repeat(" ", study.MaxFile+1))
	d.see(".toast", fmt.Sprintf("The limit is %d MiB", study.MaxFile>>20))
	d.openFile("many.pdn", text.String()+"[Black \"Ren\xe9\"]\n1. 9-13 *\n\n1. 10-14 *\n")
	d.press("windows-1252")
	d.see(".game-list", "Games: 10,002")
	d.press("more-games")
	d.count(".game-rows .entry", 100)
	d.enter("query", "player 998")
	d.enter("result", "0-1")
	d.see(".game-list", "Games: 5")
	d.enter("result", "")
	d.enter("query", "rene")
	d.press("game-10001")
	d.see(".study h1", "René – White")
	d.count("dialog", 0)
	d.keys("]")
	d.see(".study h1", "Game 10002")
}

func TestPractisingProblems(t *testing.T) {
	const problem = "[Event \"Back rank\"]\n[FEN \"3r2k1/5ppp/r7/8/8/8/4RPPP/4R1K1 w - - 0 1\"]\n\n1. Re8+ Rxe8 2. Rxe8# 1-0\n\n"
	d := newDevice(t, newSite(t, func(c *web.Config) { c.Think = 100 * time.Millisecond }).address(phone))
	d.openFile("problems.pgn", problem+"[White \"White\"]\n[Black \"Black\"]\n[FEN \"k7/8/8/8/8/8/7q/1K4r1 w - - 0 1\"]\n*\n")
	d.press("practise-all")
	d.see(".status", "White to win")
	await[bool](d, `!$(".move-tree").checkVisibility()`)
	d.move(1, "h2", "h3")
	d.see(".status", "That lets the win go.")
	d.press("show")
	d.see(".status", "Try Re8+")
	d.atPly(0)
	d.pick("e2", "e8")
	d.see(".status", "You kept the win.")
	d.move(3, "e1", "e8")
	d.see(".status", "Solved!")
	d.press("next-problem")
	d.see(".study h1", "Position 2")
	d.press("games")
	d.see(key("game-1") + " .solved")
	d.press("game-1", "stop-practice")
	d.tree("1. Re8+ Rxe8 2. Rxe8# 1-0")
}

func TestTwoTabsOfOneStudy(t *testing.T) {
	first := newDevice(t, newSite(t).address(laptop))
	first.openFile("short.pdn", "1. 11-15 *")
	second := first.newTab(await[string](first, `$(".study") && location.href`))
	second.expectOnConsole("status of 400")
	second.see(".study")
	first.move(1, "9", "13")
	second.pick("10", "14")
	second.tree("1. 11-15 (1. 9-13)")
	second.move(1, "10", "14")
	second.tree("1. 11-15 (1. 9-13) (1. 10-14)")
}
