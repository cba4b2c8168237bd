package pgn_test

import (
	"testing"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

func TestEvalsAreReadForTheMover(t *testing.T) {
	const none = 9999
	// Each is Black's evaluation of the position after 1. e4.
	for moves, want := range map[string]int{
		"e4 {+0.50/9 0.1s} e5 {-0.31/12 0.05s}": -31, "e4 e5 {0.07/3}": 7, "e4 e5 {+M5/9 1s}": 3000, "e4 e5 {-M4/9}": -3000, "e4 e5 {+99.99/4}": 3000,
		"e4 {[%eval 0.2] [%clk 0:01:00]} e5 {[%eval 5.1]}": -20, "e4 {Good. [%eval -1.25,18]} e5": 125, "e4 {[%eval 31,12]} e5": -31,
		"e4 {[%eval #3]} e5": -3000, "e4 {[%eval #-3]} e5": 3000, "e4 {[%eval 2]} e5 {+0.10/5}": 10,
		"e4 e5 {book}": none, "e4 e5 {0.00/0}": none, "e4 {+0.50/9} e5 {0.05s}": none, "e4 e5 {1/2 was offered}": none, "e4 {[%eval]} e5": none,
	} {
		g, err := readGame("1. "+moves+" *", chess.Game{})
		if err != nil {
			t.Fatal(err)
		}
		if got, found := g.Eval(1, 1); found != (want != none) || found && got != want {
			t.Errorf("%s: got %d, %v, want %d", moves, got, found, want)
		}
	}
}

func FuzzEval(f *testing.F) {
	f.Add("[%eval -1.25,18]")
	f.Add("+M5/9")
	f.Fuzz(func(t *testing.T, comment string) {
		g := pgn.NewGame(rules.NewRecord(chess.Game{}, nil))
		g.Notes = map[int]pgn.Note{0: {Comment: comment}, 1: {Comment: comment}}
		if got, _ := g.Eval(0, 0); max(got, -got) > pgn.CertainWin {
			t.Errorf("got %d", got)
		}
	})
}
