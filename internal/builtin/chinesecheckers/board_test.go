package chinesecheckers_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

func TestChineseBoard(t *testing.T) {
	d := fixture.Game(t, "chinese-checkers")
	after := gametest.Position(t, d.Rules, "B:R=a1-c3,d2-d4,e5:B=n1-q1")
	lines := strings.Split(d.Board(after, board.View{Before: d.Rules.Start()}), "\n")
	for i, want := range map[int]string{
		0:  "B:q1",
		12: "e1 e2 e3 e4 R:e5* e6 e7 e8 e9 e10 e11 e12 e13",
		13: "d1* R:d2 R:d3 R:d4",
		17: "To go: Red 119, Blue 120",
	} {
		if got := strings.Join(strings.Fields(lines[i]), " "); got != want {
			t.Errorf("line %d is %q, want %q", i+1, got, want)
		}
	}
}

func TestChineseBoardFitsATerminalFromEverySeat(t *testing.T) {
	escapes, names := regexp.MustCompile("\x1b\\[[0-9;]*m"), regexp.MustCompile(`[a-q]\d+`)
	for players := 2; players <= 6; players++ {
		d := fixture.Game(t, fmt.Sprint("chinese-checkers:players=", players))
		for i := range 2 * players {
			view := board.View{Seat: i / 2, Colour: i%2 == 1}
			drawn := d.Board(d.Rules.Start(), view)
			text := escapes.ReplaceAllString(drawn, "")
			lines := strings.Split(text, "\n")
			if (text != drawn) != view.Colour || len(names.FindAllString(text, -1)) != chinesecheckers.Holes ||
				!view.Colour && strings.TrimSpace(lines[16])[0] != d.Rules.Seats()[view.Seat][0] {
				t.Errorf("%d players, %+v:\n%s", players, view, drawn)
			}
			for _, line := range lines {
				if len(line) > 80 {
					t.Errorf("%d players, %+v: %q is too wide", players, view, line)
				}
			}
		}
	}
}
