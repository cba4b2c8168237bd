package alphabeta_test

import (
	"math/rand/v2"
	"testing"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// scatter scores positions at random, so that a wrong sign or bound anywhere in the
// tree is likely to reach the root.
type scatter struct{}

func (scatter) Evaluate(s rules.State) int { return int(s.Hash()>>20%401) - 200 }

// silverMinimax is the plain reference: Silver maximises, Gold minimises, and
// nothing is pruned or remembered. Like the search, it plays out forced positions.
func silverMinimax(game rules.Game, s rules.State, ply, depth int) int {
	sign := 1 - 2*s.Seat()
	if s.Over() {
		return int(2*s.Outcome().Scores[yali.Silver]-1) * (search.Win - ply)
	}
	if depth <= 0 && !s.(rules.Forcer).Forced() {
		return sign * scatter{}.Evaluate(s)
	}
	best, child := -sign*search.Win, game.Start()
	for _, m := range s.AppendMoves(nil) {
		child.Play(s, m)
		if score := silverMinimax(game, child, ply+1, depth-1); sign*score > sign*best {
			best = score
		}
	}
	return best
}

func randomYALiGame(game rules.Game, rng *rand.Rand) *rules.Record {
	record := rules.NewRecord(game, nil)
	for moves := record.Legal(); len(moves) > 0; moves = record.Legal() {
		if err := record.Play(moves[rng.IntN(len(moves))]); err != nil {
			panic(err)
		}
	}
	return record
}

// In YALi a seat can move several times running, win with the turn kept or lost,
// take a forced bonus or pass.
func TestFullWidthIsMinimaxWhenTurnsDoNotAlternate(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	kept, decided := 0, 0
	for _, game := range []yali.Game{{}, {Advanced: true}} {
		searcher := alphabeta.New(game, scatter{}, 1<<16)
		for range 12 {
			record := randomYALiGame(game, rng)
			end := len(record.Moves())
			for _, test := range []struct{ back, depth int }{{1, 2}, {3, 4}, {5, 4}, {12, 5}, {40, 3}, {70, 3}, {100, 3}} {
				record.Rewind(end - test.back)
				s, sign := record.State(), 1-2*record.State().Seat()
				searcher.Clear()
				got := searcher.Search(t.Context(), record, search.Limits{Depth: test.depth, FullWidth: true}, rng, nil)
				child := game.Start()
				child.Play(s, got.Line[0])
				want := sign * silverMinimax(game, s, 0, test.depth)
				if worth := sign * silverMinimax(game, child, 1, test.depth-1); got.Score != want || worth != want {
					t.Errorf("%s, %s, depth %d: got %d for %s, which is worth %d; want %d",
						game.Name(), game.FormatPosition(s), test.depth, got.Score, game.FormatMove(s, got.Line[0]), worth, want)
				}
				if child.Seat() == s.Seat() {
					kept++
				}
				if search.Decisive(want) {
					decided++
				}
			}
		}
	}
	if kept < 20 || decided < 20 {
		t.Errorf("only %d best moves kept the turn, and %d positions were decided", kept, decided)
	}
}
