//go:build integration && linux

package page_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

// A visitor uses the page in another browser than Chromium, with animations and all.
type visitor struct {
	driver
	t *testing.T
}

func TestOtherBrowsers(t *testing.T) {
	for name, start := range map[string]func(*testing.T) driver{"Firefox": newFirefox, "WebKit": newWebKit} {
		t.Run(name, func(t *testing.T) {
			v := visitor{start(t), t}
			v.playAGame()
			v.studyAFile()
			v.playAPublishedPage()
		})
	}
}

// playAGame plays the fool's mate, and reloads in the middle.
func (v visitor) playAGame() {
	address := newSite(v.t).address("127.0.0.1")
	v.open(address)
	v.click(key("chess"), key("company-here"), key("submit"))
	v.move(0, "f2", "f3")
	v.move(1, "e7", "e5")
	v.find(`.board[data-ply="2"]`)
	v.open(address)
	v.click(".yours .entry")
	v.move(2, "g2", "g4")
	v.move(3, "d8", "h4")
	v.find(".ending " + key("again"))
	v.read(".move, .ending h2", "f3 e5 g4 Qh4# Black wins")
}

func (v visitor) studyAFile() {
	v.open(newSite(v.t).address("127.0.0.1"))
	v.find(key("open"))
	// A click by a script opens no file chooser, which nobody could answer.
	v.evaluate(fmt.Sprintf(`(() => {
		document.querySelector(%q).click();
		const input = document.querySelector("input[type=file]"), chosen = new DataTransfer();
		chosen.items.add(new File([%q], "school.pgn"));
		input.files = chosen.files;
		input.dispatchEvent(new Event("change"));
	})()`, key("open"), schoolGame))
	v.click(key("next"))
	v.move(1, "e7", "e6")
	v.read(".variation .move", "1… c5 2. Nf3 1… e6")
	v.pressKey("u")
	v.read(".variation .move", "1… c5 2. Nf3")

	v.click(key("review"), key("blunder-1"))
	v.read(".move[aria-current]", "Nf6??")
	v.click(key("engine"))
	v.read(key("line-0")+" strong", "#1")
	v.click(key("line-0"))
	v.read(".move[aria-current]", "4. Qxf7#")

	v.click(key("more"), key("editor"), key("clear"), key("brush-0-king"), ".editing "+cell("e1"))
	v.read(".editor .refusal", "This position is impossible: Black has no king")
	v.click(key("brush-1-king"), ".editing "+cell("e8"), key("brush-0-rook"), ".editing "+cell("a2"), key("submit"))
	v.read(".study h1", "Position 2")
}

func (v visitor) playAPublishedPage() {
	dir := v.t.TempDir()
	play(v.t, "publish", "--out", dir+"/bot", "--think", "100ms")
	server := httptest.NewServer(http.FileServer(http.Dir(dir))) // whose address, 127.0.0.1, is allowed a service worker
	defer server.Close()
	v.open(server.URL + "/bot/")
	v.click(key("checkers"), key("submit"))
	v.move(0, "11", "15")
	v.find(`.board[data-ply="2"]`)

	const bot, position = "search:nodes=50000", "W:W18,22,25,29:B3,7,10,11"
	v.evaluate(fmt.Sprintf(`void kingmaker.best({bot: %q, position: %q}).then((best) => window.best = best.move + " " + best.nodes)`, bot, position))
	native := nativeBest(v.t, "--bot", bot, "--position", position)
	v.await("window.best", fmt.Sprint(native.Move, " ", native.Nodes))

	v.await("navigator.serviceWorker.controller?.state", "activated")
	server.Close()
	v.open(server.URL + "/bot/")
	v.click(".yours .entry")
	v.find(`.board[data-ply="2"]`)
}

// await waits until an expression has a value.
func (v visitor) await(expression, want string) {
	v.t.Helper()
	got := ""
	if !eventually(func() bool { got = v.evaluate(expression); return got == want }) {
		v.t.Fatalf("%s is %q, want %q", expression, got, want)
	}
}

// read waits until some elements have a text between them.
func (v visitor) read(selector, want string) {
	v.t.Helper()
	v.await(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join(" ").replace(/\s/g, " ")`, selector), want)
}

// find waits for an element that can be pressed, and returns its centre.
func (v visitor) find(selector string) (at point) {
	v.t.Helper()
	search := fmt.Sprintf(`JSON.stringify([...document.querySelectorAll(%q)].map(%s).find(Boolean) ?? "")`, selector, centreOf)
	if !eventually(func() bool { return json.Unmarshal([]byte(v.evaluate(search)), &at) == nil }) {
		v.t.Fatalf("gave up on %s. The page says:\n%s", selector, v.evaluate("document.body.innerText"))
	}
	return at
}

func (v visitor) click(selectors ...string) {
	v.t.Helper()
	for _, selector := range selectors {
		at := v.find(selector)
		v.perform([]object{{"type": "pointer", "id": "mouse", "actions": []object{
			{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
		}}})
	}
}

func (v visitor) pressKey(k string) {
	v.perform([]object{{"type": "key", "id": "keyboard", "actions": []object{{"type": "keyDown", "value": k}, {"type": "keyUp", "value": k}}}})
}

// move plays from the position at a ply.
func (v visitor) move(ply int, from, to string) {
	v.t.Helper()
	ready := fmt.Sprintf(`.board[data-ready][data-ply="%d"] `, ply)
	v.click(ready+cell(from), ready+cell(to))
}
