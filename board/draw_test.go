package board_test

import (
	"regexp"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games/gomoku"
	"github.com/kingmaker/kingmaker/games/hex"
	"github.com/kingmaker/kingmaker/games/pig"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
)

func TestDrawHexagonsWithBordersAndTheWinningChain(t *testing.T) {
	d := gametest.Must(hex.Catalog().Find("hex:size=5"))
	const want = `   ------ Black ------
1 \ .  *B*  .   .   .  \
  2 \ W  *B*  W   .   .  \
    3 \*B*  W   .   .   B  \ White
      4 \*B*  W   .   .   .  \
        5 \*B*  W   .   .   .  \
           ------ Black ------
            a   b   c   d   e
`
	if got := d.Draw(gametest.Position(t, d.Rules, ".x.../oxo../xo..x/xo.../xo... o"), board.View{}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestDrawStonesOnLines(t *testing.T) {
	d := gomoku.Catalog()[0]
	got := d.Draw(gametest.Play(t, d.Rules, "", "b15").State(), board.View{Colour: true})
	if plain := regexp.MustCompile("\x1b.*?m").ReplaceAllString(got, ""); !regexp.MustCompile(`^15 ─┼─ ● (─┼─){13}\n`).MatchString(plain) {
		t.Errorf("got\n%s", plain)
	}
}

func TestDrawCountersAndTheRoll(t *testing.T) {
	d := pig.Catalog()[0]
	before, s := gametest.Position(t, d.Rules, "x rolls score=7,12 turn-total=3,0"), d.Rules.Start()
	s.Play(before, gametest.Move(t, d.Rules, before, "die4"))
	if got := d.Draw(s, board.View{Before: before}); got != "score: Red 7, Blue 12\nturn total: Red 7, Blue 0\nrolled: [4]\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestDrawTellsPilesApart(t *testing.T) {
	game, counts := pig.Catalog()[0].Rules, []int{1, 10, 12, 0}
	l := &board.Layout{Cells: board.Grid(4, 1), MaxPile: 48, At: func(_ rules.State, cell int) (board.Piece, bool) {
		return board.Piece{Seat: cell % 2, Count: counts[cell]}, counts[cell] > 0
	}}
	for surface, want := range map[board.Surface]string{
		board.Squares: "1  R1   B10  R12  .\n   a    b    c    d\n",
		board.Pits:    "1  1   10  12  .\n   a   b   c   d\n",
	} {
		l.Surface = surface
		if got := l.Draw(game, game.Start(), board.View{}); got != want {
			t.Errorf("got\n%s", got)
		}
	}
}
