package alphabeta_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// An ender searches with the four-piece tables.
type ender struct {
	*testing.T
	tables   rules.Tables
	searcher *alphabeta.Searcher
	rng      *rand.Rand
}

func newEnder(t *testing.T) ender {
	tables, err := fixture.Game(t, "checkers").Tables(t.Context(), 2)
	if err != nil {
		t.Fatal(err)
	}
	e := ender{t, tables, alphabeta.New(checkers.Game{}, byHand{}, 1<<18), seed.Rand(1)}
	e.searcher.UseTables(tables)
	return e
}

func (e ender) search(record *rules.Record, nodes int64) search.Result {
	return e.searcher.Search(e.Context(), record, search.Limits{Nodes: nodes}, e.rng, nil)
}

func (e ender) play(record *rules.Record, m rules.Move) {
	if err := record.Play(m); err != nil {
		e.Fatal(err)
	}
}

func (e ender) after(record *rules.Record, m rules.Move) (result, plies int) {
	child := record.Game().Start()
	child.Play(record.State(), m)
	if result, plies, _ = e.tables.Probe(child); child.Reversible() == 0 {
		plies = 0
	}
	return -result, plies + 1
}

// draw finds a position of two pieces against two, or three against two, that suits.
func (e ender) draw(pieces int, suits func(result, plies int) bool) (text string, plies int) {
	for {
		var sides [2][]string
		for i, square := range e.rng.Perm(32)[:pieces] {
			sides[i%2] = append(sides[i%2], fmt.Sprint("K"[:min(1, e.rng.IntN(3))], square+1))
		}
		text = fmt.Sprintf("%c:B%s:W%s", "BW"[e.rng.IntN(2)], strings.Join(sides[0], ","), strings.Join(sides[1], ","))
		record := checkersAfter(e, text)
		if result, plies, _ := e.tables.Probe(record.State()); !record.Ended() && suits(result, plies) {
			return text, plies
		}
	}
}

// finish plays a game out, which the mover must win.
func (e ender) finish(record *rules.Record, nodes int64) {
	winner, began := record.State().Seat(), len(record.Moves())
	for !record.Ended() {
		limit := nodes
		if record.State().Seat() != winner {
			limit = 200
		}
		e.play(record, e.search(record, limit).Line[0])
	}
	if outcome, _ := record.Outcome(); outcome.Scores[winner] != 1 {
		e.Fatalf("%s, taken over at ply %d, ends by %s at ply %d", record.Game().FormatPosition(record.Start()), began, outcome.Reason, len(record.Moves()))
	}
}

func TestWinsAreConvertedWithNoPlyToSpare(t *testing.T) {
	e := newEnder(t)
	e.finish(checkersAfter(t, "B:W30,32:B1,23"), 1)
	for i := range 60 {
		text, plies := e.draw(3+i%2, func(result, plies int) bool { return result > 0 && plies > 1+i/2 })
		e.finish(checkersAfter(t, fmt.Sprintf("%s:H%d", text, 80-plies)), []int64{1, 1, 500}[i%3])
		if got := e.search(checkersAfter(t, fmt.Sprintf("%s:H%d", text, 81-plies)), 1); got.Score != 0 {
			t.Fatalf("%s one ply too late scores %d", text, got.Score)
		}
	}
}

// The winner has twice made a good move and taken it back, so that the tables' way leads
// through positions that would draw.
func TestConversionGoesRoundRepetitions(t *testing.T) {
	e := newEnder(t)
	barred := 0
	for i := range 100 {
		text, _ := e.draw(3+i%2, func(result, plies int) bool { return result > 0 && plies > 16 })
		record := checkersAfter(t, text)
		var moves []string
		for range 2 {
			m := e.search(record, 1).Line[0]
			moves = append(moves, record.Game().FormatMove(record.State(), m))
			e.play(record, m)
		}
		for _, move := range moves[:2] {
			from, to, _ := strings.Cut(move, "-")
			moves = append(moves, to+"-"+from)
		}
		// The game begins two plies in, so that it can end two plies before its start.
		record = rules.NewRecord(record.Game(), record.State())
		for _, move := range slices.Concat(moves[2:], moves) {
			if m, err := record.Game().ParseMove(record.State(), move); err == nil {
				e.play(record, m)
			}
		}
		if len(record.Moves()) != 6 || record.Ended() {
			continue
		}
		_, plies, _ := e.tables.Probe(record.State())
		result := e.search(record, 1)
		if result.Score == 0 {
			continue // there is no way round
		}
		if result.Score < 25000-plies {
			barred++
		}
		e.finish(record, 1)
	}
	if barred < 10 {
		t.Errorf("only %d games needed a detour", barred)
	}
}

func TestLoserHoldsOut(t *testing.T) {
	e := newEnder(t)
	for range 100 {
		text, plies := e.draw(4, func(result, plies int) bool { return result < 0 && plies > 4 })
		record := checkersAfter(t, text)
		found := e.search(record, 1)
		if _, got := e.after(record, found.Line[0]); got != plies || len(found.Line) != plies || !search.Decisive(found.Score) || search.Mates(found.Score) {
			t.Fatalf("%s holds out for %d plies of %d, with score %d and a line of %d", text, got, plies, found.Score, len(found.Line))
		}
	}
	// It takes a third repetition that the winner allows.
	record := checkersAfter(t, "B:WK32:BK1,K2", "1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1")
	if found := e.search(record, 1); found.Score != 0 || record.Game().FormatMove(record.State(), found.Line[0]) != "28-32" {
		t.Errorf("the loser scores %d, and does not repeat", found.Score)
	}
}

func TestDrawsAreHeldWithTheMoveThatLooksBest(t *testing.T) {
	e := newEnder(t)
	plain := alphabeta.New(checkers.Game{}, byHand{}, 1<<18)
	limits := search.Limits{Depth: 3, FullWidth: true}
	score := func(record *rules.Record, moves ...rules.Move) int {
		record = record.Clone()
		record.Narrow(moves)
		plain.Clear()
		return plain.Search(t.Context(), record, limits, e.rng, nil).Score
	}
	for range 200 {
		text, _ := e.draw(4, func(result, _ int) bool { return result == 0 })
		record := checkersAfter(t, text)
		var drawing []rules.Move
		for _, m := range record.Legal() {
			if result, _ := e.after(record, m); result == 0 {
				drawing = append(drawing, m)
			}
		}
		e.searcher.Clear()
		found := e.searcher.Search(t.Context(), record, limits, e.rng, nil)
		if result, _ := e.after(record, found.Line[0]); result != 0 || found.Score != 0 || score(record, found.Line[0]) != score(record, drawing...) {
			t.Fatalf("%s: the move has result %d and score %d, or another looks better", text, result, found.Score)
		}
	}
}

// Where the search without tables sees a mate, the one with them must agree, and at a root
// in them must find it as soon.
func TestMatesOutrankTheTables(t *testing.T) {
	e := newEnder(t)
	limits, mates := search.Limits{Depth: 7, FullWidth: true}, 0
	for i := range 600 {
		pieces := 4 + i%2
		text, _ := e.draw(pieces, func(int, int) bool { return true })
		record := checkersAfter(t, text)
		e.searcher.Clear()
		got := e.searcher.Search(t.Context(), record, limits, e.rng, nil).Score
		want := alphabeta.New(checkers.Game{}, byHand{}, 1<<16).Search(t.Context(), record, limits, e.rng, nil).Score
		if search.Mates(want) {
			mates++
		}
		if (search.Mates(got) || search.Mates(want) && pieces == 4) && got != want || search.Mates(want) && (!search.Decisive(got) || got*want < 0) {
			t.Fatalf("%s scores %d with tables and %d without", text, got, want)
		}
	}
	if mates < 20 {
		t.Errorf("only %d mates were seen", mates)
	}
}

func TestWinsFromOutsideTheTablesAreConverted(t *testing.T) {
	e := newEnder(t)
	for won := 0; won < 30; {
		text, _ := e.draw(5, func(int, int) bool { return true })
		record := checkersAfter(t, text)
		if score := e.search(record, 2000).Score; score > 0 && search.Decisive(score) && !search.Mates(score) {
			won++
			e.finish(record, 2000)
		}
	}
}
