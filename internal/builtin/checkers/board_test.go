package checkers

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func TestCheckersBoardPutsPiecesOnTheirNumbers(t *testing.T) {
	game := checkers.Game{}
	before, _ := game.ParsePosition("B:WK4,29:B1,K27")
	after, _ := game.ParsePosition("W:WK4,29:B1,K32")
	for seat, want := range map[int][4]string{
		checkers.White: {
			"|        1           2           3           4   |",
			"|       (b)          .           .          [W]  |",
			"| 29          30          31          32*        |",
			"| (w)          .           .          [B]        |",
		},
		checkers.Black: {
			"|       32*         31          30          29   |",
			"|       [B]          .           .          (w)  |",
			"|  4           3           2           1         |",
			"| [W]          .           .          (b)        |",
		},
	} {
		rows := strings.Split(Draw(after, board.View{Seat: seat, Before: before}), "\n")
		if got := [4]string{rows[1], rows[2], rows[15], rows[16]}; got != want {
			t.Errorf("for seat %d the outer rows are\n%s", seat, strings.Join(got[:], "\n"))
		}
	}
}

func TestColouredCheckersBoardIsARectangle(t *testing.T) {
	s, _ := checkers.Game{}.ParsePosition("B:WK4,29:B1,K27")
	text := regexp.MustCompile("\x1b.*?m").ReplaceAllString(Draw(s, board.View{Colour: true}), "")
	if rows, crowns := strings.Count(text, "\n"), strings.Count(text, "▲▲"); rows != 16 || crowns != 2 {
		t.Errorf("%d rows and %d crowns in\n%s", rows, crowns, text)
	}
	for row := range strings.Lines(text) {
		if utf8.RuneCountInString(row) != 8*6+1 {
			t.Errorf("row %q is not 48 wide", row)
		}
	}
}
