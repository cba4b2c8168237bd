package alphabeta_test

import (
	"testing"

	classic "github.com/kingmaker/kingmaker/internal/builtin/checkers"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

type byHand struct{}

func (byHand) Evaluate(s rules.State) int { return classic.Evaluate(s) }

func checkersAfter(t testing.TB, position string, moves ...string) *rules.Record {
	t.Helper()
	return recordAfter(t, checkers.Game{}, position, moves...)
}

func recordAfter(t testing.TB, game rules.Game, position string, moves ...string) *rules.Record {
	t.Helper()
	start, err := game.ParsePosition(position)
	if err != nil {
		t.Fatal(err)
	}
	record := rules.NewRecord(game, start)
	for _, text := range moves {
		m, err := game.ParseMove(record.State(), text)
		if err != nil || record.Play(m) != nil {
			t.Fatal(text, err)
		}
	}
	return record
}

func searchByHand(t *testing.T, record *rules.Record, limits search.Limits) (search.Result, string) {
	result := alphabeta.New(record.Game(), byHand{}, 1<<20).Search(t.Context(), record, limits, seed.Rand(1), nil)
	return result, record.Game().FormatMove(record.State(), result.Line[0])
}

func shippedValue(t testing.TB) *nn.Value {
	d := fixture.Game(t, "checkers")
	net, err := d.Model(nn.ValueKind, "")
	if err != nil {
		t.Fatal(err)
	}
	value, err := nn.NewValue(net, d.Rules, d.EncoderOf(net))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

const checkersStart = "B:W21-32:B1-12"

// The count has no meaning of its own. It changes whenever the search's play does,
// and the commit that changes it should give a match result.
func TestSignature(t *testing.T) {
	const want = 139526
	var nodes int64
	for _, position := range []string{checkersStart, "B:W18,24,27,28,K10,K15:B12,16,20,K22,K25,K29", "W:WK1,K2,30:BK27,9"} {
		result, _ := searchByHand(t, checkersAfter(t, position), search.Limits{Depth: 13, Nodes: 1e9})
		nodes += result.Nodes
	}
	if nodes != want {
		t.Errorf("the search visits %d nodes, not %d", nodes, want)
	}
}

func TestForcedResults(t *testing.T) {
	for _, test := range []struct {
		position, move string
		depth, score   int
	}{
		{"B:W32:B23,28,K24", "24-27", 1, search.Win - 1}, // White is blocked
		// Two men given for three: 18-14 10x17 26-22 17x26 30x7.
		{"W:W18,26,30:B10,11,19", "18-14", 3, search.Win - 5},
	} {
		result, move := searchByHand(t, checkersAfter(t, test.position), search.Limits{Depth: test.depth, FullWidth: true})
		if move != test.move || result.Score != test.score {
			t.Errorf("%s: got %s with %d, want %s", test.position, move, result.Score, test.move)
		}
	}
}

func TestDrawsAreKnown(t *testing.T) {
	limits := search.Limits{Depth: 6, Nodes: 1e6}
	const threeKings = "B:WK32:BK1,K2,K3"
	if result, _ := searchByHand(t, checkersAfter(t, threeKings), limits); result.Score < 200 {
		t.Errorf("two kings ahead scores %d", result.Score)
	}
	if result, _ := searchByHand(t, checkersAfter(t, threeKings+":H76"), limits); result.Score != 0 {
		t.Errorf("four plies from the forty-move draw it scores %d", result.Score)
	}
	if _, move := searchByHand(t, checkersAfter(t, "B:WK32:BK1,K2,4:H79"), limits); move != "4-8" {
		t.Errorf("%s lets the draw come, though a man can move", move)
	}
	shuffled := checkersAfter(t, threeKings, "1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1")
	if result, move := searchByHand(t, shuffled, limits); move != "28-32" || result.Score != 0 {
		t.Errorf("the side behind plays %s for %d, and does not repeat", move, result.Score)
	}
}

func TestWonEndingsAreConverted(t *testing.T) {
	for name, eval := range map[string]alphabeta.Evaluator{"by hand": byHand{}, "the shipped network": shippedValue(t)} {
		for _, position := range []string{"B:WK32:BK1,K3", "B:WK5:BK31,12", "B:WK1,K32:BK14,K15,K18,K19", "B:WK28:B1,2,3"} {
			record, searcher := checkersAfter(t, position), alphabeta.New(checkers.Game{}, eval, 1<<22)
			outcome, ended := record.Outcome()
			for ; !ended; outcome, ended = record.Outcome() {
				if err := record.Play(searcher.Search(t.Context(), record, search.Limits{Nodes: 20000}, seed.Rand(1), nil).Line[0]); err != nil {
					t.Fatal(err)
				}
			}
			if outcome.Scores[checkers.Black] != 1 {
				t.Errorf("%s, %s: %s after %d plies", name, position, outcome.Reason, len(record.Moves()))
			}
		}
	}
}

func TestNodeLimits(t *testing.T) {
	record := checkersAfter(t, checkersStart)
	if result, _ := searchByHand(t, record, search.Limits{Nodes: 1}); result.Depth != 1 {
		t.Errorf("one node: depth %d", result.Depth)
	}
	for _, nodes := range []int64{100, 777, 20000} {
		hard, _ := searchByHand(t, record, search.Limits{Nodes: nodes})
		soft, _ := searchByHand(t, record, search.Limits{Nodes: nodes, Soft: true})
		if hard.Nodes != nodes || soft.Nodes < nodes || soft.Nodes > 8*nodes {
			t.Errorf("a limit of %d: %d nodes, and %d when soft", nodes, hard.Nodes, soft.Nodes)
		}
		line := record.Clone()
		for _, m := range hard.Line {
			if err := line.Play(m); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestClearForgetsEverything(t *testing.T) {
	record, searcher := checkersAfter(t, checkersStart), alphabeta.New(checkers.Game{}, shippedValue(t), 1<<16)
	run := func() int64 {
		searcher.Clear()
		return searcher.Search(t.Context(), record, search.Limits{Depth: 9}, seed.Rand(1), nil).Nodes
	}
	if first, second := run(), run(); first != second {
		t.Errorf("%d nodes, and then %d", first, second)
	}
	if allocations := testing.AllocsPerRun(3, func() { run() }); allocations > 2 { // the generator's
		t.Errorf("a search makes %v allocations", allocations)
	}
}

func BenchmarkSearch(b *testing.B) {
	for name, eval := range map[string]alphabeta.Evaluator{"classic": byHand{}, "network": shippedValue(b)} {
		b.Run(name, func(b *testing.B) {
			record, searcher := checkersAfter(b, checkersStart), alphabeta.New(checkers.Game{}, eval, 4<<20)
			var nodes int64
			for rng := seed.Rand(1); b.Loop(); {
				if _, ended := record.Outcome(); ended {
					record.Rewind(0)
				}
				result := searcher.Search(b.Context(), record, search.Limits{Nodes: 50000}, rng, nil)
				if nodes += result.Nodes; record.Play(result.Line[0]) != nil {
					b.Fatal("an illegal move")
				}
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
		})
	}
}
