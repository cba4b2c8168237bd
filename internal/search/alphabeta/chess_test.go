package alphabeta_test

import (
	"slices"
	"strings"
	"testing"

	classic "github.com/kingmaker/kingmaker/internal/builtin/chess"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

type chessByHand struct{}

func (chessByHand) Evaluate(s rules.State) int { return classic.Evaluate(s) }

func chessAfter(t testing.TB, fen string, moves ...string) *rules.Record {
	t.Helper()
	return recordAfter(t, chess.Game{}, fen, moves...)
}

func searchChess(t *testing.T, record *rules.Record, limits search.Limits) (search.Result, string) {
	result := alphabeta.New(record.Game(), chessByHand{}, 1<<20).Search(t.Context(), record, limits, seed.Rand(1), nil)
	return result, record.Game().FormatMove(record.State(), result.Line[0])
}

const (
	chessStart = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	kiwipete   = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
)

// Like TestSignature, this count only shows whether play has changed.
func TestChessSignature(t *testing.T) {
	const want = 88445
	var nodes int64
	for _, fen := range []string{chessStart, kiwipete, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"} {
		result, _ := searchChess(t, chessAfter(t, fen), search.Limits{Depth: 10, Nodes: 1e9})
		nodes += result.Nodes
	}
	if nodes != want {
		t.Errorf("the search visits %d nodes, not %d", nodes, want)
	}
}

func TestChessTactics(t *testing.T) {
	for name, test := range map[string]struct{ fen, move string }{
		"a fork":                     {"q3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1", "Nc7+"},
		"a skewer":                   {"8/7p/8/3k2q1/8/8/7P/R3K3 w - - 0 1", "Ra5+"},
		"promotion to a knight":      {"8/2q1P1k1/8/8/8/8/PP6/1K6 w - - 0 1", "e8=N+"},
		"a breakthrough":             {"8/ppp3k1/8/PPP5/8/8/8/7K w - - 0 1", "b6"},
		"a rook given for stalemate": {"7k/5Q2/8/8/8/8/1r6/7K b - - 0 1", "Rh2+ Rb1+"}, // and after the second, Rg1+ or Rh1+,
	} {
		result, move := searchChess(t, chessAfter(t, test.fen), search.Limits{Nodes: 100000})
		if !slices.Contains(strings.Fields(test.move), move) {
			t.Errorf("%s: played %s for %d, want %s", name, move, result.Score, test.move)
		}
	}
}

func TestMatesComeWithTheirDistanceAndWholeLine(t *testing.T) {
	for _, test := range []struct {
		fen   string
		plies int // negative for the side that is mated
	}{
		{"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 1},
		{"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 3}, // Ra6, and Black must move
		{"kbK5/pp6/RP6/8/8/8/8/8 b - - 1 1", -2},
		{"r6k/6pp/7N/8/8/1Q6/8/6K1 w - - 0 1", 3},
		{"r6k/6pp/8/6N1/8/1Q6/8/6K1 w - - 0 1", 7}, // Philidor's legacy
		{"7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", 3},
	} {
		record := chessAfter(t, test.fen)
		result, _ := searchChess(t, record, search.Limits{Nodes: 300000})
		want := search.Win - test.plies
		if test.plies < 0 {
			want = -search.Win - test.plies
		}
		for _, m := range result.Line {
			if err := record.Play(m); err != nil {
				t.Fatal(err)
			}
		}
		if outcome, _ := record.Outcome(); result.Score != want || outcome.Reason != "checkmate" || len(result.Line) != max(test.plies, -test.plies) {
			t.Errorf("%s: score %d, want %d; a line of %d plies ends in %q", test.fen, result.Score, want, len(result.Line), outcome.Reason)
		}
	}
}

// Whoever moves loses their pawn, which a search that could pass would never see.
func TestChessZugzwang(t *testing.T) {
	for _, mover := range []string{"w", "b"} {
		result, _ := searchChess(t, chessAfter(t, "8/8/8/3pK3/2kP4/8/8/8 "+mover+" - - 0 1"), search.Limits{Nodes: 20000})
		if result.Score > -90 {
			t.Errorf("with %s to move it scores %d", mover, result.Score)
		}
	}
}

func TestChessRepetition(t *testing.T) {
	limits := search.Limits{Nodes: 30000}
	const perpetual = "6k1/6p1/8/7Q/8/8/qr4PP/r4B1K w - - 0 1"
	if result, move := searchChess(t, chessAfter(t, perpetual), limits); move != "Qe8+" || result.Score != 0 {
		t.Errorf("with a perpetual check in hand it plays %s for %d", move, result.Score)
	}
	const queenDown = "1n4k1/8/8/8/8/8/8/1NQ3K1 w - - 0 1"
	round := []string{"Nc3", "Nc6", "Nb1", "Nb8"}
	if result, move := searchChess(t, chessAfter(t, queenDown, round[:3]...), limits); result.Score > -500 {
		t.Errorf("%s scores %d, though no position can yet come a third time", move, result.Score)
	}
	if result, move := searchChess(t, chessAfter(t, queenDown, append(round, round[:3]...)...), limits); move != "Nb8" || result.Score != 0 {
		t.Errorf("it plays %s for %d, and not the third repetition", move, result.Score)
	}
}

func TestEachLineHasTheScoreOfItsMoveAlone(t *testing.T) {
	limits := search.Limits{Depth: 3, FullWidth: true, Lines: 100}
	record := chessAfter(t, "4k3/pp3p2/2n5/3q4/4P3/2N5/PP6/R3K3 w - - 0 1")
	result, _ := searchChess(t, record, limits)
	lines := append([]search.Result{result}, result.Others...)
	if len(lines) != len(record.Legal()) || !slices.IsSortedFunc(lines, func(a, b search.Result) int { return b.Score - a.Score }) {
		t.Fatalf("%d lines for %d moves, or out of order", len(lines), len(record.Legal()))
	}
	seen := map[rules.Move]bool{}
	for _, line := range lines {
		alone := record.Clone()
		alone.Narrow(line.Line[:1])
		if want, move := searchChess(t, alone, limits); line.Score != want.Score || seen[line.Line[0]] {
			t.Errorf("%s scores %d, and alone %d; seen before: %v", move, line.Score, want.Score, seen[line.Line[0]])
		}
		seen[line.Line[0]] = true
	}
}

type tripled struct{ alphabeta.Evaluator }

func (e tripled) Evaluate(s rules.State) int { return 3 * e.Evaluator.Evaluate(s) }

func TestTheUnitsFollowTheEvaluation(t *testing.T) {
	plain, large := alphabeta.Measure(chess.Game{}, chessByHand{}), alphabeta.Measure(chess.Game{}, tripled{chessByHand{}})
	if plain.Pawn < 90 || plain.Pawn > 125 || large.Pawn < 270 || large.Pawn > 375 || large.Unit < plain.Unit+15 {
		t.Errorf("the units are %+v and, tripled, %+v", plain, large)
	}
}
