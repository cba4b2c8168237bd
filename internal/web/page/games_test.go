//go:build integration

package page_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/reversi"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/web"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/rules"
)

// playOut clicks a bot's moves to the end of a game, which it follows in a record of its own,
// from the page's move list. It calls between after each of the opponent's answers.
func (d *device) playOut(definition *games.Definition, botSpec string, between func(*rules.Record)) *rules.Record {
	t := d.t
	player, err := players.Load(definition, botSpec)
	check(t, err)
	bot, err := player.Start(1)
	check(t, err)
	defer bot.Close()
	record := rules.NewRecord(definition.Rules, nil)
	drawing := board.For(definition)

	for !record.Ended() {
		choice, err := bot.Move(t.Context(), record)
		check(t, err)
		d.play(drawing.Frame(record, nil), drawing.Move(record.State(), choice.Move))
		check(t, record.Play(choice.Move))
		listed := await[[]string](d, `$$(".move").length >= %s && Boolean($(".board[data-ready], .ending")) && $$(".move").map((e) => e.textContent)`, len(record.Moves()))
		for _, text := range listed[len(record.Moves()):] {
			move, err := definition.Rules.ParseMove(record.State(), text)
			check(t, err)
			check(t, record.Play(move))
		}
		d.shows(drawing.Frame(record, nil).Pieces)
		between(record)
	}

	outcome, _ := record.Outcome()
	t.Logf("%s after %d plies", outcome.Reason, len(record.Moves()))
	reason := texts(t, "en")["reason."+board.Code(outcome.Reason)]
	if reason == "" {
		t.Fatalf("%q has no text", outcome.Reason)
	}
	d.see(".ending .reason", strings.Replace(reason, "{seat}", definition.Rules.Seats()[record.State().Seat()], 1))
	d.see(".ending h2", map[float64]string{1: "You win!", 0.5: "draw", 0: " wins"}[float64(outcome.Scores[0])])
	return record
}

func TestWholeGames(t *testing.T) {
	s := newSite(t)
	for _, game := range []struct{ name, host, ours, theirs string }{
		{"checkers", laptop, "classic:depth=4", "level-1"},
		{"chess", laptop, "classic:depth=3", "random"},
		{"chinese-checkers", phone, "classic", "greedy"},
		{"yali", laptop, "classic:noise=0", "greedy"},
	} {
		t.Run(game.name, func(t *testing.T) {
			d := newDevice(t, s.address(game.host))
			d.setUp(game.name, game.theirs, "")
			d.playOut(fixture.Game(t, game.name), game.ours, func(*rules.Record) {})
			d.click(".ending " + key("again"))
			d.atPly(0)
			d.moves("")
		})
	}
}

// play clicks a move of a frame: its end, or in a chain of captures each hop until no other move is left.
func (d *device) play(frame board.Frame, move board.Move) {
	d.t.Helper()
	d.see(`.board[data-ready][data-ply="` + strconv.Itoa(frame.Ply) + `"]`)
	if len(move.Path) == 0 {
		d.press("pass")
		return
	}
	d.click(cell(move.Path[0]))
	rivals := slices.DeleteFunc(frame.Legal, func(m board.Move) bool { return len(m.Path) == 0 || m.Path[0] != move.Path[0] })
	forks := 0
	for hop := 1; len(move.Captures) > 1 && len(rivals) > 1; hop++ {
		before := len(rivals)
		rivals = slices.DeleteFunc(rivals, func(m board.Move) bool { return m.Path[hop] != move.Path[hop] })
		if len(rivals) < before {
			d.click(cell(move.Path[hop]))
			forks++
		}
	}
	if forks > 0 {
		return
	}
	d.click(cell(move.Path[len(move.Path)-1]))
	if move.Promotion != "" && move.Promotion != "king" {
		d.press(move.Promotion)
	}
}

func TestJumpsForkHopByHop(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.press("settings", "motion-fast", "close")
	d.setUp("checkers", "", "B:W6,14,15,22,23:BK2,4")
	d.marked(".forced", "2")
	d.see(".status", "A capture must be made.")

	d.pick("4") // which could move, but for the capture
	d.marked(".target")
	await[bool](d, `(window.flights = [], Element.prototype.animate = new Proxy(Element.prototype.animate, {
		apply: (animate, e, frames) => (e.matches(".piece") && flights.push(e.dataset.at), animate.apply(e, frames)),
	}), true)`)
	d.pick("2")
	d.marked(".target", "9", "11", "25", "27")
	d.see(".paths.translucent")
	d.pick("9") // and on to 18, where there is a choice
	d.marked(".selected", "18")
	d.marked(".target", "11", "25", "27")
	d.marked(".piece.taken", "6", "14")
	await[bool](d, `flights.length === 2`)
	d.pick("27")
	d.atPly(1)
	d.moves("2x9x18x27")
	await[bool](d, `flights.join() === "2,2,2"`) // one for each hop
	d.marked(".last", "2", "9", "18", "27")
	d.marked(".piece", "4", "15", "22", "27")

	// Two ways round end where they began.
	d.goHome()
	d.setUp("checkers", "", "B:W6,7,14,15,32:BK2")
	d.move(1, "2", "11")
	d.moves("2x11x18x9x2")
	d.marked(".piece", "2", "32")
}

func TestChessSpecialMoves(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.setUp("chess", "", "4k3/P2p4/8/4P3/8/8/8/4K2R w K - 0 1")
	d.move(1, "e1", "h1")
	d.move(2, "d7", "d5")
	d.move(3, "e5", "d6")
	d.move(4, "e8", "d7")
	d.marked(".piece", "a7", "d6", "d7", "f1", "g1")

	d.pick("a7", "a8")
	d.click(".promotion " + key("close"))
	d.pick("a7", "a8")
	d.press("knight")
	d.see(`.piece[data-at="a8"][data-kind="knight"]`)
	d.move(6, "d7", "d6")
	d.move(7, "f1", "d1")
	d.moves("O-O d5 exd6 Kd7 a8=N Kxd6 Rd1+")
	d.see(".board .check")
	d.see(cell("d6") + `[aria-label*="Black king"][aria-label*="Check"]`)

	d.press("attacks")
	d.count(".attack", 8+5+2+11-1) // the squares of Black's king; of White's king, knight and rook, which share f1
	d.see(".attack", "2")
}

func TestSeesawTilts(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("yali", "", "")
	drop := `Math.round($('[data-cell="a12"]').getBoundingClientRect().y - $('[data-cell="a1"]').getBoundingClientRect().y)`
	await[bool](d, drop+` === 0`)
	d.move(1, "c1", "a3")
	await[bool](d, drop+` > 20`)
	d.see(".status", "Gold to move")
}

func TestSixSeatsAndWhoStarts(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.press("chinese-checkers", "variant-chinese-checkers:players=6")
	for seat := range 6 {
		d.enter("seat-"+strconv.Itoa(seat), []string{"greedy", "me"}[seat%2])
	}
	d.enter("first", "4")
	d.press("submit")
	d.see(".status", "Orange to move")
	d.count(".move", 1)
	d.count(".board .piece", 60)
	// Yellow, the first seat at this device, sits at the bottom.
	await[bool](d, `$$(".board .piece").sort((a, b) => b.getScreenCTM().f - a.getScreenCTM().f)[0].dataset.at === "e1"`)
}

func TestGameOfOnesOwnIsPlayedOnItsBoard(t *testing.T) {
	d := newDevice(t, newSite(t).address(phone))
	d.setUp("connect-four", "", "")
	d.marked(".placement", "a1", "b1", "c1", "d1", "e1", "f1", "g1")
	for ply, hole := range []string{"a6", "b1", "a2", "b4", "a5", "b3", "a4"} {
		d.move(ply+1, hole)
	}
	d.marked(".piece", "a1", "a2", "a3", "a4", "b1", "b2", "b3")
	d.see(".ending h2", "X wins")
}

func TestDiscsTurnOverByKeyboard(t *testing.T) {
	own := games.Catalog{{Rules: reversi.Game{}, Layout: reversi.Layout()}}
	d := newDevice(t, newSite(t, func(c *web.Config) { c.Catalog = own }).address(laptop))
	d.setUp("reversi", "", "bw......bw......b")
	d.see(".status", "Black 2, White 2")
	d.see(".board[data-ready] " + cell("c3") + `[aria-label="c3, empty, move here"]`)
	d.do(chromedp.KeyEvent("\tn\r"))
	d.see(cell("b3") + `[aria-label="b3, Black piece"]`)
	d.press("pass")
	d.move(3, "c1")
	d.moves("c3 pass c1")
	d.see(".ending .reason", "More discs")
}

func TestAGameWithNoLayoutHasButtons(t *testing.T) {
	own := games.Catalog{{Rules: reversi.Game{}, Encoder: reversi.Layout().Encoder(reversi.Game{})}}
	d := newDevice(t, newSite(t, func(c *web.Config) { c.Catalog = own }).address(laptop))
	d.setUp("reversi", "", "")
	d.press("d2")
	d.see(".text-board pre", ".....bbb.wb.....w")
	d.press("hint")
	d.count(".text-board .primary", 1)
}

func TestPass(t *testing.T) {
	d := newDevice(t, newSite(t).address(laptop))
	d.setUp("yali", "", "sssg/ssss/s3/4/4/4/4/4/4/4/ggg1/gggg 1,2,3,4 1,2,3,4 s")
	d.see(".status", "There is no move to make.")
	d.press("pass")
	d.see(".status", "The last move was a pass.")
	d.move(2, "d12", "d10")
}
