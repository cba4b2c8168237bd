//go:build integration

package page_test

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/web"
	"github.com/kingmaker/kingmaker/kit"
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

func stockSite(t *testing.T) *site {
	return newSite(t, func(c *web.Config) {
		c.Catalog = slices.Concat(builtin.Catalog(), kit.Catalog(sowing), kit.Catalog(morris))
		for _, d := range c.Catalog {
			d.Models = nil
		}
	})
}

// sowing shares out a pit to the right, and scores what falls off the end.
func sowing(*kit.Options) kit.Game {
	return kit.Game{
		Name: "sowing", HowToPlay: "Pick a pit.\nCount <b>what</b> falls.", Board: kit.Squares(3, 1), MaxPile: 20, Surface: board.Pits,
		Counters: []kit.Counter{{Name: "fallen", Max: 20}},
		Start:    func(p *kit.Position) { p.Add(0, 0, 12) },
		Moves: func(p *kit.Position, moves []kit.Move) []kit.Move {
			for pit := range p.All().Minus(p.Empty()).All() {
				moves = append(moves, kit.Pick(pit))
			}
			return moves
		},
		Play: func(p *kit.Position, m kit.Move) {
			seeds := p.Remove(m.To())
			for pit := m.To() + 1; pit < 3 && seeds > 0; pit, seeds = pit+1, seeds-1 {
				p.Add(pit, 0, 1)
			}
			p.AddCounter("fallen", p.Mover(), seeds)
		},
		End: func(p *kit.Position, stuck bool) kit.Result {
			if stuck {
				return kit.Rank("more fallen", p.Counter("fallen", 0), p.Counter("fallen", 1))
			}
			return kit.PlayOn()
		},
	}
}

// morris has men put down on two squares, one inside the other, until none is free.
func morris(*kit.Options) kit.Game {
	return kit.Game{
		Name: "morris",
		Board: kit.Squares(5, 5).Only(func(x, y int) bool { return (x == 2) != (y == 2) || x != 2 && (x == y || x+y == 4) }).
			Lines("a1 c1 e1 e3 e5 c5 a5 a3 a1", "b2 c2 d2 d3 d4 c4 b4 b3 b2", "c1 c2", "c4 c5", "a3 b3", "d3 e3"),
		Moves: func(p *kit.Position, moves []kit.Move) []kit.Move { return kit.AppendDrops(moves, p.Empty()) },
		Play:  func(p *kit.Position, m kit.Move) { p.Put(m.To(), p.Mover()) },
		End: func(_ *kit.Position, stuck bool) kit.Result {
			if stuck {
				return kit.Draw("full board")
			}
			return kit.PlayOn()
		},
	}
}

func TestABoardsOwnLinesAreDrawn(t *testing.T) {
	d := newDevice(t, stockSite(t).address(laptop))
	d.setUp("morris", "", "")
	await[bool](d, `Math.round($(".board .grid").getTotalLength()) === %s`, 100*(4*4+4*2+4))
}

func TestTheLastMoveLeavesAPilesNumberToBeSeen(t *testing.T) {
	d := newDevice(t, stockSite(t).address(laptop))
	d.setUp("backgammon", "", "4HPwATDgc/ABMA white 2-1")
	d.pick("8", "6")
	d.pick("24", "23")
	d.press("confirm-turn")
	d.see(`.piece[data-at="6"] .count`, "6")
	d.marked(".latest.around", "6")
	d.marked(".latest:not(.around)", "23")
}

func TestHexHasItsOptionsItsSwapAndItsChain(t *testing.T) {
	d := newDevice(t, stockSite(t).address(laptop))
	d.press("settings", "motion-fast", "close")
	d.press("hex", "variant-hex:size=5,swap=true", "company-here", "submit")
	d.count(".board .band", 2)
	d.count(key("flip"), 0)
	d.press("how")
	await[bool](d, `$(".keys")?.textContent.endsWith("H hints.")`)
	d.press("close")
	d.move(1, "b1")
	d.see(key("move-swap"), "Swap")
	d.press("move-swap")
	d.marked(`.piece[data-seat="1"]`, "a2")
	for ply, name := range []string{"c1", "a1", "c2", "a3", "c3", "a4", "c4", "a5", "c5"} {
		d.move(ply+3, name)
	}
	d.marked(".winning", "c1", "c2", "c3", "c4", "c5")
	d.see(".ending .reason", "A chain joins the two edges")
}

func TestAFingerAimsOnASmallCell(t *testing.T) {
	d := newDevice(t, stockSite(t).address(phone))
	d.inView(key("backgammon")) // the last of the games
	d.setUp("gomoku", "", "")
	d.pick("h7")
	d.marked(".ghost", "h7")
	d.pick("h8")
	d.marked(".ghost", "h8")
	d.move(1, "h8")
	d.marked(".piece", "h8")
	d.marked(".ghost")
}

func TestPilesAndCounters(t *testing.T) {
	d := newDevice(t, stockSite(t).address(laptop))
	d.setUp("sowing", "", "")
	d.see(`.piece[data-at="a1"] .count`, "12")
	d.move(1, "a1")
	d.marked(`.piece[data-count="1"]`, "b1", "c1")
	d.see(`.tally[aria-label="Black: Fallen 10"]`, "10")
	d.press("how")
	d.see(".rule:nth-of-type(2)", "Count <b>what</b> falls.")
	d.press("close", "more", "study")
	d.see(".study")
	d.press("more", "editor", "brush-0-piece")
	d.click(".editing "+cell("b1"), ".editing "+cell("a1"))
	d.drag("b1", "c1")
	await[bool](d, `$(%s).value.startsWith("xx2x")`, key("position"))
}

func TestTheDieShowsTheRoll(t *testing.T) {
	d := newDevice(t, stockSite(t).address(phone))
	d.setUp("pig", "", "")
	d.see(`.die[data-face="0"]`)
	d.press("move-roll")
	face := await[string](d, `$(".move.roll")?.textContent`)
	d.see(`.dice[aria-label="Dice: ` + face + `"] [data-face="` + face + `"]`)
}

func TestABackgammonTurnIsEnteredManByMan(t *testing.T) {
	s := stockSite(t)
	for _, host := range []string{phone, laptop} {
		d := newDevice(t, s.address(host))
		d.press("settings", "motion-fast", "close")
		d.setUp("backgammon", "", "4HPwATDgc/ABMA white 3-1")
		d.count(".die", 2)
		d.pick("24")
		d.marked(".target", "23", "21", "20")
		d.pick("20") // by both dice
		d.count(".die.used", 2)
		if d.touch {
			d.press("take-back-step")
		} else {
			d.do(chromedp.KeyEvent(kb.Backspace)) // though the mouse has given the board no focus
		}
		d.see(`.piece[data-at="24"][data-count="2"]`)
		d.drag("8", "5")
		d.see(`.die.used[data-face="3"]`)
		d.see(key("confirm-turn") + "[aria-disabled]")
		if d.touch {
			d.pick("6", "5")
			d.see(`.piece[data-at="5"][data-count="2"]`)
			d.moves("")
			d.press("confirm-turn")
		} else {
			d.see(".board[data-ready]")
			await[bool](d, `($(%s).focus(), true)`, cell("6"))
			d.do(chromedp.KeyEvent("\rn\r"))
			d.see(key("confirm-turn") + ":not([aria-disabled])")
			d.do(chromedp.KeyEvent("\t\t\r"))
		}
		d.see(".move", "6/5")
		d.see(`.piece[data-at="5"][data-count="2"]`)
		d.count(".turn-buttons button", 0)
	}
}
