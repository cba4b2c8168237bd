//go:build integration

package page_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/web"
	"github.com/kingmaker/kingmaker/rules"
)

func TestAServerThatDoesNotAnswer(t *testing.T) {
	s := newSite(t)
	d := newDevice(t, s.address(laptop))
	d.expectOnConsole("status of 502")
	s.intercept.Store(new(func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/api/server" {
			w.WriteHeader(http.StatusBadGateway)
		}
		return r.URL.Path == "/api/server"
	}))
	d.do(chromedp.Reload())
	d.see("body", "The server does not answer")
	s.intercept.Store(nil)
	d.setUp("checkers", "", "")

	await[bool](d, `Boolean(WebSocket.prototype.send = () => {})`)
	d.pick("11", "15")
	d.see(".status", "Waiting for the server")
}

func TestAnAbsentHost(t *testing.T) {
	ada := newDevice(t, newSite(t).address(laptop))
	bo := newDevice(t, onPhone(ada.host("checkers")))
	bo.join("Bo")
	ada.goHome()
	bo.see(".status", "Ada is away")
	bo.see(".status", "After a minute")
}

// nearlyHome is a game of three in which the first seat wins with its next move, and that move's cells.
func nearlyHome(t *testing.T) (position string, path []string) {
	d := fixture.Game(t, "chinese-checkers:players=3")
	player, err := players.Load(d, "classic")
	check(t, err)
	bot, err := player.Start(1)
	check(t, err)
	defer bot.Close()
	for record := rules.NewRecord(d.Rules, nil); ; {
		position = d.Rules.FormatPosition(record.State())
		choice, err := bot.Move(t.Context(), record)
		check(t, err)
		if record.State().Seat() != 0 && len(record.Moves()) > 60 {
			choice.Move = record.Legal()[0] // the others dawdle
		}
		path = strings.Split(d.Rules.FormatMove(record.State(), choice.Move), "-")
		check(t, record.Play(choice.Move))
		if lowest, _ := record.State().(rules.Racer).ScoreRange(0); lowest == 1 {
			return position, []string{path[0], path[len(path)-1]}
		}
	}
}

func TestFinishingFirstOfThree(t *testing.T) {
	position, path := nearlyHome(t)
	d := newDevice(t, newSite(t).address(phone))
	d.press("settings", "pace-slow", "close", "chinese-checkers", "variant-chinese-checkers:players=3", "position")
	d.enter("position", position)
	d.press("submit")
	d.pick(path...)
	d.see(".ending h2", "You win!")
	d.press("go-on")
	d.see(".status", "You win!")
	d.press("stop")
	d.see(".ending .reason", "before everyone was home")
	d.count(".standings .place-2", 2)
}

func TestAClock(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.press("chess", "company-here")
	d.enter("clock", "3+2")
	d.press("submit")
	d.count(".clock", 2)
	d.count(".clock.running", 0)
	d.move(1, "e2", "e4")
	d.see(key("seat-0")+" .clock", "3:02")
	d.see(key("seat-1")+" .clock.running", "2:5")

	await[bool](d, `Boolean(window.fetch = new Proxy(fetch, {
		apply: (fetch, _, [address, request]) => fetch(address, {...request, body: request.body?.replace('"base":60000', '"base":1000')}),
	}))`)
	d.goHome()
	d.press("chess", "company-here")
	d.enter("clock", "1+0")
	d.press("submit")
	d.move(1, "e2", "e4")
	d.see(".ending .reason", "Black ran out of time")

	d.press("review")
	d.goHome()
	d.press("chinese-checkers", "company-here", "variant-chinese-checkers:players=3")
	d.enter("clock", "1+0")
	d.press("submit")
	d.pick("d1", "e5")
	d.see(".toast", "has run out of time, and a bot plays on")
}

func TestSetUpExplainsAndRemembers(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.press("yali")
	d.see(".variant-rule", "jumping over an opposing marble")
	d.press("variant-yali:rules=advanced", "submit", "how")
	d.count(".rule .picture", 6)

	// Back closes the rules, and then leaves the game.
	await[bool](d, `!history.back()`)
	d.count("dialog", 0)
	d.press("how", "close")
	d.see(".table")
	await[bool](d, `!history.back()`)
	d.press("chinese-checkers")
	d.enter("seat-1", "level-4")
	d.press("variant-chinese-checkers:players=4")
	await[bool](d, `$$(".seat-row select").map((e) => e.value).join() === "me,level-4,level-4,level-4"`)
}

func TestANewSideStartsTheRightWayUp(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("chess", "first", "")
	for _, move := range [][]string{{"e2", "e4"}, {"d2", "d4"}} {
		d.pick(move...)
		d.see(".move", move[1])
	}
	d.atPly(4)
	d.press("undo", "flip")
	d.atPly(2)
	d.goHome()
	d.see(".yours li", "Moves: 1 ")
	d.click(".yours .entry")
	d.press("resign", "yes", "rotate")
	d.atPly(1)
	await[bool](d, `$('[data-cell="a1"]').getBoundingClientRect().y < $('[data-cell="a8"]').getBoundingClientRect().y`)
}

func TestHintsFollowTheSeatedModel(t *testing.T) {
	models := t.TempDir()
	check(t, os.CopyFS(filepath.Join(models, "evening"), fixture.Game(t, "checkers").Models))
	d := newDevice(t, newSite(t, func(c *web.Config) { c.Models = models }).address(laptop))
	d.setUp("checkers", "classic", "")
	await[bool](d, `Boolean(WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
		apply: (send, socket, [text]) => (window.asked = JSON.parse(text).bot ?? window.asked, send.call(socket, text)),
	}))`)
	d.press("seat-1")
	d.enter("player", "run-search:evening")
	d.press("submit", "hint")
	d.count(".arrow.hint", 1)
	await[bool](d, `window.asked === "run-search:evening" && $('[data-key="adviser"]').value === window.asked`)
}

func TestAnOwnRunIsTheUsualOpponentWhereNoneIsShipped(t *testing.T) {
	models := t.TempDir()
	check(t, os.CopyFS(filepath.Join(models, "evening"), fixture.Game(t, "checkers").Models))
	d := newDevice(t, newSite(t, func(c *web.Config) { c.Models, c.Catalog[0].Models = models, nil }).address(laptop))
	for _, usual := range []string{"run-search:evening", "level-1"} {
		d.press("checkers")
		await[bool](d, `$(%s).value === %s`, key("seat-1"), usual)
		d.enter("seat-1", "level-1")
		d.press("submit")
		d.see(".table .board")
		d.goHome()
	}
}

func TestSmallScreens(t *testing.T) {
	s := newSite(t)
	ada := newDevice(t, s.address(phone))
	ada.resize(320, 568)
	ada.press("chinese-checkers", "company-room", "variant-chinese-checkers:players=6")
	ada.enter("name", "Ada")
	ada.enter("room-name", strings.Repeat("Sunday ", 5))
	ada.enter("password", "plum ")
	ada.press("submit")
	await[bool](ada, `$$(".invitation input").at(-1)?.value === "plum"`)
	ada.press("close")
	ada.inView(".status")

	bo := newDevice(t, s.address(phone))
	bo.resize(360, 560)
	bo.inView(`.lobby [role="img"]`)
	bo.inView(".lobby small:nth-of-type(1)")
	bo.see(".lobby small:nth-of-type(1)", "Host: Ada")
}

func TestAProgramWithOneGame(t *testing.T) {
	d := newDevice(t, newSite(t, func(c *web.Config) { c.Catalog = connectfour.Catalog() }).address(laptop))
	d.resize(1280, 763)
	d.inView(".game-card strong")
	d.inView(".yours h2")
}
