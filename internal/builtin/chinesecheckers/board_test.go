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

func TestTheEditorFinishesAPlayerAsTheRulesDo(t *testing.T) {
	for _, c := range []struct {
		name, from, moves string
		players           int
	}{
		{"one hop into a full corner", "R:R=a1-d3,m5:B=i1,n2-q1", "m5-n1", 2},
		{"a man on the middle row", "R:R=m5,n2-p2,i9:B=q1,h1-h9", "m5-n1", 2},
		{"the last man crosses it", "R:R=n1-p2,i9:B=q1,h1-h9", "i9-j10", 2},
		{"Blue's one hop", "B:R=a1-c3,d2-d4,i1:B=e5,n2-q1", "e5-d1", 2},
		{"Blue's last man crosses", "B:R=a1,j1-j9:B=b1-d4,i1", "i1-h1", 2},
		{"Purple comes home", "P:R=a1-d4:G=j1,k1,k2,l1-l3,m1-m4:P=e1-e3,e5,f1-f3,g1,g2,h1", "e5-e4", 3},
	} {
		d := chineseTable(t, c.players)
		played := gametest.Play(t, d.Rules, c.from, c.moves).State()
		edited := gametest.Must(d.Layout.Setup(d.Layout.Pieces(played), played.Seat()))
		if got, want := d.Rules.FormatPosition(edited), d.Rules.FormatPosition(played); got != want {
			t.Errorf("%s: the editor makes %s, and play %s", c.name, got, want)
		}
	}
}
