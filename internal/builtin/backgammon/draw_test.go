package backgammon

import (
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

func TestDraw(t *testing.T) {
	game := backgammon.Game{}
	before := gametest.Position(t, game, "4HPwATDgc/ABMA white 6-1")
	const want = ` 13 14 15 16 17 18      19 20 21 22 23 24
+------------------+---+------------------+  Black: 167 pips, 0 off
| W  .  .  .  B  . |   | B  .  .  .  .  W |
| W           B    |   | B              W |
| W           B    |   | B                |
| W                |   | B                |
| W                |   | B                |
|                  |BAR|     [6]  [1]     |
| B                |   | W                |
| B                |   | W                |
| B           W    |   | W                |
| B           W    |   | W              B |
| B  .  .  .  W  . |   | W  .  .  .  .  B |
+------------------+---+------------------+  White: 167 pips, 0 off
 12 11 10  9  8  7       6  5  4  3  2  1
`
	if got := Draw(before, board.View{}); got != want {
		t.Errorf("got\n%s", got)
	}
	// Black sees White's 6-point as its own 19, with the number of a stack that is too tall to show.
	s := game.Start()
	s.Play(before, gametest.Move(t, game, before, "13/7 7/6"))
	lines := strings.Split(Draw(s, board.View{Seat: backgammon.Black, Before: before}), "\n")
	if lines[1][45:] != "White: 160 pips, 0 off" || lines[6] != "| B                |   |[6]               |" {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}
