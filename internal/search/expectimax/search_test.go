package expectimax_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/internal/builtin/backgammon"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/expectimax"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	backgammonrules "github.com/kingmaker/kingmaker/rules/backgammon"
)

// rough judges pig by the banked points, and backgammon as its classic bot does.
type rough struct{ outputs []int32 }

func (r *rough) Outputs(s rules.State) []int32 {
	pig, ok := s.(*gametest.PigState)
	if !ok {
		r.outputs[0] = int32(backgammon.Evaluate(s))
		return r.outputs[:1]
	}
	for turns := range r.outputs {
		seat := (s.Seat() + turns) % len(r.outputs)
		r.outputs[turns] = 30 * (int32(pig.Banked[seat]) - int32(pig.Banked[(seat+1)%len(r.outputs)]))
	}
	r.outputs[0] += 17 * int32(pig.Total)
	if len(r.outputs) == 2 {
		return r.outputs[:1]
	}
	return r.outputs
}

func roughFor(game rules.Game) *rough { return &rough{make([]int32, len(game.Seats()))} }

func searcher(game rules.Game) *expectimax.Searcher {
	return expectimax.New(game, roughFor(game), 1<<20)
}

// plain is expectimax as a textbook has it.
func plain(game rules.Game, s rules.State, depth int) (scores [rules.MaxSeats]float64) {
	seats, rolling := len(game.Seats()), rules.Rolling(s)
	if s.Over() || depth == 0 {
		for seat := range seats {
			if scores[seat] = float64(s.Outcome().Scores[seat]); !s.Over() {
				scores[seat] = float64(search.Expectation(search.SeatOutput(roughFor(game).Outputs(s), seat, s.Seat(), seats)))
			}
		}
		return scores
	}
	child := game.Start()
	for i, m := range s.AppendMoves(nil) {
		child.Play(s, m)
		left := depth - 1
		if rolling && !rules.Rolling(child) {
			left = depth
		}
		after := plain(game, child, left)
		if rolling {
			for seat := range seats {
				scores[seat] += s.(rules.Stochastic).Probability(m) * after[seat]
			}
		} else if i == 0 || after[s.Seat()] > scores[s.Seat()] {
			scores = after
		}
	}
	return scores
}

var cases = []struct {
	game             rules.Game
	positions, depth int
}{{gametest.LoadedPig{Players: 2}, 30, 6}, {gametest.LoadedPig{Players: 3}, 30, 5}, {backgammonrules.Game{}, 12, 2}}

func records(game rules.Game, count int) (records []*rules.Record) {
	for i, s := range gametest.RandomPositions(game, 7*count) {
		if record := rules.NewRecord(game, s); i%7 == 0 && !record.Ended() {
			records = append(records, record)
		}
	}
	return records
}

func TestFullWidthIsPlainExpectimax(t *testing.T) {
	for _, c := range cases {
		alone, together := searcher(c.game), searcher(c.game)
		together.AddThread(roughFor(c.game))
		for _, record := range records(c.game, c.positions) {
			state := record.State()
			want := plain(c.game, state, c.depth)[state.Seat()]
			for _, s := range []*expectimax.Searcher{alone, together} {
				result := s.Search(t.Context(), record, search.Limits{Depth: c.depth, FullWidth: true}, seed.Rand(1), nil)
				got := search.Expectation(result.Score)
				if math.Abs(float64(got)-want) > 0.001 || (len(result.Line) == 0) != rules.Rolling(state) {
					t.Fatalf("%s: got %v by %v, want %v", c.game.FormatPosition(state), got, result.Line, want)
				}
			}
		}
	}
}

func TestPruningSavesMuchAndLosesLittle(t *testing.T) {
	game := backgammonrules.Game{}
	var full, pruned int64
	lost, count := 0, 0
	for _, record := range records(game, 40) {
		if rules.Rolling(record.State()) {
			continue
		}
		all := searcher(game).Search(t.Context(), record, search.Limits{Depth: 2, FullWidth: true, Lines: 1000}, seed.Rand(1), nil)
		some := searcher(game).Search(t.Context(), record, search.Limits{Depth: 2}, seed.Rand(1), nil)
		lines := append([]search.Result{all}, all.Others...)
		if len(lines) != len(record.Legal()) || !slices.IsSortedFunc(lines, func(a, b search.Result) int { return b.Score - a.Score }) {
			t.Fatalf("%d moves give the lines %v", len(record.Legal()), lines)
		}
		chosen := slices.IndexFunc(lines, func(r search.Result) bool { return r.Line[0] == some.Line[0] })
		full, pruned, lost, count = full+all.Nodes, pruned+some.Nodes, lost+all.Score-lines[chosen].Score, count+1
	}
	if 3*pruned > full || lost > 8*count {
		t.Errorf("in %d positions pruning takes %d nodes of %d, and loses %d", count, pruned, full, lost)
	}
}

// Against an opponent who is about to win, only rolling on has a chance. The evaluation prefers to hold.
func TestALaggingMoveIsFoundInTime(t *testing.T) {
	game := gametest.LoadedPig{Players: 2}
	s := game.Start().(*gametest.PigState)
	s.Banked, s.Total, s.Chooses = [rules.MaxSeats]uint8{0, 11}, 9, true
	for depth, want := range map[int]rules.Move{1: gametest.Hold, 8: gametest.RollAgain} {
		if got := searcher(game).Search(t.Context(), rules.NewRecord(game, s), search.Limits{Depth: depth}, seed.Rand(1), nil); got.Line[0] != want {
			t.Errorf("at depth %d the move is %v", depth, got.Line)
		}
	}
}

func TestLimits(t *testing.T) {
	game := backgammonrules.Game{}
	record := gametest.Play(t, game, "", "4-3")
	s := searcher(game)
	first := s.Search(t.Context(), record, search.Limits{Nodes: 30000}, seed.Rand(1), nil)
	move := first.Line[0]
	if first.Depth != 3 || first.Nodes < 30000 || first.Nodes > 31000 {
		t.Errorf("30,000 nodes give %+v", first)
	}
	s.Clear()
	if again := s.Search(t.Context(), record, search.Limits{Nodes: 30000}, seed.Rand(1), nil); again.Line[0] != move || again.Score != first.Score || again.Nodes != first.Nodes {
		t.Errorf("after Clear the search gives %+v, and not %+v", again, first)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if stopped := s.Search(ctx, record, search.Limits{}, seed.Rand(1), nil); stopped.Depth != 1 || stopped.Nodes != 17 {
		t.Errorf("a search that is stopped at once gives %+v", stopped)
	}
	rng := seed.Rand(1)
	if allocations := testing.AllocsPerRun(3, func() { s.Clear(); s.Search(t.Context(), record, search.Limits{Nodes: 5000}, rng, nil) }); allocations > 0 {
		t.Errorf("a search makes %v allocations", allocations)
	}
}
