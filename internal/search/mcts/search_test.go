package mcts

import (
	"context"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// fake stands in for both networks. Its policy likes the moves that are listed first.
type fake struct {
	outputs []int32
	logit   func(s rules.State, seat int) int32
}

func (*fake) AppendScores(scores []float32, _ rules.State, moves []rules.Move) []float32 {
	for i := range moves {
		scores = append(scores, -float32(i)/8)
	}
	return scores
}

func (f *fake) Outputs(s rules.State) []int32 {
	for turns := range f.outputs {
		f.outputs[turns] = f.logit(s, (s.Seat()+turns)%len(f.outputs))
	}
	return f.outputs
}

func (f *fake) Evaluate(s rules.State) int { return int(f.Outputs(s)[0]) }

func withNetworks(game rules.Game, logit func(s rules.State, seat int) int32) *Searcher {
	f := &fake{make([]int32, len(game.Seats())), logit}
	return New(game, Networks(game, f, f), 0.5, 16<<20)
}

func even(rules.State, int) int32 { return 0 }

// eachKind runs a test on a search with networks that know nothing, and on one with playouts.
func eachKind(t *testing.T, game rules.Game, test func(t *testing.T, s *Searcher)) {
	t.Run(game.Name()+"/networks", func(t *testing.T) { test(t, withNetworks(game, even)) })
	t.Run(game.Name()+"/playouts", func(t *testing.T) { test(t, New(game, Playouts(game), 0.7, 16<<20)) })
}

// find searches, and writes the line after checking that it is legal.
func find(t *testing.T, s *Searcher, record *rules.Record, limits search.Limits) (search.Result, string) {
	t.Helper()
	result := s.Search(t.Context(), record, limits, seed.Rand(1), nil)
	replay := record.Clone()
	var words []string
	for _, m := range result.Line {
		words = append(words, record.Game().FormatMove(replay.State(), m))
		play(t, replay, m)
	}
	return result, strings.Join(words, " ")
}

func play(t *testing.T, record *rules.Record, m rules.Move) {
	t.Helper()
	if err := record.Play(m); err != nil {
		t.Fatal(err)
	}
}

func TestProvesWinsAndLosses(t *testing.T) {
	eachKind(t, chess.Game{}, func(t *testing.T, s *Searcher) {
		// Morphy's problem: the rook is given up, and the pawn mates.
		record := gametest.Play(t, chess.Game{}, "kbK5/pp6/1P6/8/8/8/8/R7 w - -", "")
		result, line := find(t, s, record, search.Limits{Nodes: 50_000})
		if !strings.HasPrefix(line, "Ra6 ") || !strings.HasSuffix(line, "#") || result.Score != search.Win-3 || result.Nodes == 50_000 {
			t.Fatalf("%s scores %d in %d nodes", line, result.Score, result.Nodes)
		}
		play(t, record, result.Line[0])
		if result, line = find(t, s, record, search.Limits{Nodes: 50_000}); result.Score != 2-search.Win || result.Nodes > 1 {
			t.Errorf("the reply %s scores %d in %d nodes", line, result.Score, result.Nodes)
		}
	})
}

func TestOneNodeFindsAMateInOne(t *testing.T) {
	eachKind(t, chess.Game{}, func(t *testing.T, s *Searcher) {
		record := gametest.Play(t, chess.Game{}, "6k1/5ppp/8/8/8/8/8/R3K3 w Q -", "")
		if result, line := find(t, s, record, search.Limits{Nodes: 1}); line != "Ra8#" || result.Score != search.Win-1 {
			t.Errorf("%s scores %d", line, result.Score)
		}
	})
}

func TestTakesOrShunsARepetition(t *testing.T) {
	record := gametest.Play(t, chess.Game{}, "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
	for lead, repeats := range map[int32]bool{500: true, -500: false} {
		s := withNetworks(chess.Game{}, func(_ rules.State, seat int) int32 { return lead * int32(1-2*seat) })
		if result, line := find(t, s, record, search.Limits{Nodes: 500}); (line == "Ng8" && result.Score == 0) != repeats {
			t.Errorf("with White %d ahead, Black's line is %s, scoring %d", lead, line, result.Score)
		}
	}
}

func TestPlaysCapturesOutAtALeaf(t *testing.T) {
	byQueen := func(s rules.State, seat int) int32 {
		if pieces, _, _ := strings.Cut(chess.Game{}.FormatPosition(s), " "); strings.Contains(pieces, "q") {
			return 600 * int32(2*seat-1)
		}
		return 0
	}
	s := gametest.Position(t, chess.Game{}, "4k3/8/8/3q4/4P3/8/8/4K3 w - -")
	if got := withNetworks(chess.Game{}, byQueen).evaluator.evaluate(s, nil); got[0] != 0.5 {
		t.Errorf("with the queen to be taken, the scores are %v", got)
	}
}

// In YALi a seat often moves several times in a row. Every proof must agree with plain minimax.
func TestProofsHoldWhereTurnsDoNotAlternate(t *testing.T) {
	game, rng, proofs := yali.Game{}, seed.Rand(3), 0
	for range 6 {
		record := rules.NewRecord(game, nil)
		for !record.Ended() {
			play(t, record, record.Legal()[rng.IntN(len(record.Legal()))])
		}
		for back := 0; back < 4; back++ {
			record.Rewind(len(record.Moves()) - 1)
			result, line := find(t, withNetworks(game, even), record, search.Limits{Nodes: 2000})
			plies := search.Win - max(result.Score, -result.Score)
			if plies > 4 {
				continue
			}
			winner := record.State().Seat()
			if result.Score < 0 {
				winner = 1 - winner
			}
			if proofs++; !wins(game, record.State(), winner, plies) {
				t.Errorf("in %s, %s scores %d", game.FormatPosition(record.State()), line, result.Score)
			}
		}
	}
	if proofs < 10 {
		t.Errorf("only %d positions were proven", proofs)
	}
}

func wins(game rules.Game, s rules.State, seat, plies int) bool {
	if s.Over() || plies == 0 {
		return s.Over() && s.Outcome().Scores[seat] == 1
	}
	child, own := game.Start(), s.Seat() == seat
	for _, m := range s.AppendMoves(nil) {
		child.Play(s, m)
		if wins(game, child, seat, plies-1) == own {
			return own
		}
	}
	return !own
}

func TestEachSeatPlaysForItself(t *testing.T) {
	game := gametest.Must(cc.New(3))
	s := withNetworks(game, func(s rules.State, seat int) int32 { return int32(100 * (120 - s.(*cc.State).Remaining(seat))) })
	record := rules.NewRecord(game, nil)
	result, line := find(t, s, record, search.Limits{Nodes: 3000})
	for _, m := range result.Line[:3] {
		if record.State().(rules.Gainer).Gain(m) != 2 {
			t.Errorf("in %s, seat %d does not hop", line, record.State().Seat())
		}
		play(t, record, m)
	}
}

func TestTakesAPlaceInARace(t *testing.T) {
	game := gametest.Must(cc.New(3))
	eachKind(t, game, func(t *testing.T, s *Searcher) {
		record := gametest.Play(t, game, "R:R=m5,n2-q1:G=i1-j1:P=a1-d4", "")
		if result, line := find(t, s, record, search.Limits{Nodes: 1000}); line != "m5-n1" || result.Nodes != 1 || result.Score != search.MaxLogit {
			t.Errorf("%s scores %d in %d nodes", line, result.Score, result.Nodes)
		}
	})
}

func TestBringsItsMenHome(t *testing.T) {
	eachKind(t, cc.Game{}, func(t *testing.T, s *Searcher) {
		record := rules.NewRecord(cc.Game{}, nil)
		for !record.Ended() {
			if len(record.Moves()) > 1000 {
				t.Fatalf("stuck in %s", cc.Game{}.FormatPosition(record.State()))
			}
			result, _ := find(t, s, record, search.Limits{Nodes: 200})
			play(t, record, result.Line[0])
		}
	})
}

func TestKeepsItsTreeOnlyInTheSameGame(t *testing.T) {
	eachKind(t, checkers.Game{}, func(t *testing.T, s *Searcher) {
		record, limits := rules.NewRecord(checkers.Game{}, nil), search.Limits{Nodes: 500}
		first, firstLine := find(t, s, record, limits)
		for _, m := range first.Line[:2] {
			play(t, record, m)
		}
		kept := s.find(record).visits
		if result, _ := find(t, s, record, limits); result.Nodes != 500 || kept < 2 || s.root().visits != kept+500 {
			t.Errorf("%d visits were to be kept, and after %d more there are %d", kept, result.Nodes, s.root().visits)
		}
		record.Rewind(0)
		if _, line := find(t, s, record, limits); line != firstLine {
			t.Errorf("after a rewind the line is %s, not %s", line, firstLine)
		}
		s.Clear()
		if _, line := find(t, s, record, limits); line != firstLine {
			t.Errorf("after Clear the line is %s, not %s", line, firstLine)
		}
		allowed := slices.DeleteFunc(slices.Clone(record.Legal()), func(m rules.Move) bool { return m == s.ranking[0].move })
		record.Narrow(allowed)
		if result, line := find(t, s, record, limits); !slices.Contains(allowed, result.Line[0]) {
			t.Errorf("%s begins with a move that was ruled out", line)
		}
	})
}

func TestKeepsToItsMemory(t *testing.T) {
	f := &fake{make([]int32, 2), func(s rules.State, _ int) int32 { return int32(s.Hash() % 64) }}
	s := New(chess.Game{}, Networks(chess.Game{}, f, f), 0.5, minBytes)
	result, _ := find(t, s, rules.NewRecord(chess.Game{}, nil), search.Limits{Nodes: 30_000})
	bytes := (cap(s.nodes) + cap(s.spare)) * int(unsafe.Sizeof(node{}))
	if result.Nodes != 30_000 || s.root().visits != 30_000 || len(s.spare) == 0 || bytes > minBytes {
		t.Errorf("%d nodes left %d visits in %d bytes", result.Nodes, s.root().visits, bytes)
	}
}

func TestAllocatesNothing(t *testing.T) {
	for _, game := range []rules.Game{checkers.Game{}, chess.Game{}, yali.Game{}, gametest.Must(cc.New(6))} {
		eachKind(t, game, func(t *testing.T, s *Searcher) {
			record, rng := rules.NewRecord(game, nil), seed.Rand(1)
			s.Search(t.Context(), record, search.Limits{Nodes: 600}, rng, nil)
			allocations := testing.AllocsPerRun(2, func() {
				s.Clear()
				s.Search(context.Background(), record, search.Limits{Nodes: 200}, rng, nil)
			})
			if allocations > 0 {
				t.Errorf("a search allocates %v times", allocations)
			}
		})
	}
}

func TestGivesTheNextBestLines(t *testing.T) {
	eachKind(t, chess.Game{}, func(t *testing.T, s *Searcher) {
		record := gametest.Play(t, chess.Game{}, "6k1/5ppp/8/8/8/8/8/R3K3 w Q -", "")
		for _, nodes := range []int64{3, 300} {
			result, line := find(t, s, record, search.Limits{Nodes: nodes, Lines: 3})
			if line != "Ra8#" || len(result.Others) != 2 {
				t.Fatalf("%s has the others %v", line, result.Others)
			}
			if second, third := result.Others[0].Line[0], result.Others[1].Line[0]; second == third || second == result.Line[0] || third == result.Line[0] {
				t.Errorf("a move is given twice: %v", result)
			}
		}
	})
}

func TestStopsAndReports(t *testing.T) {
	eachKind(t, checkers.Game{}, func(t *testing.T, s *Searcher) {
		record := rules.NewRecord(checkers.Game{}, nil)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var reported []int64
		s.Search(ctx, record, search.Limits{}, seed.Rand(1), func(r search.Result) {
			if reported = append(reported, r.Nodes); r.Nodes >= 1024 {
				cancel()
			}
		})
		if want := []int64{256, 512, 1024, 1025}; !slices.Equal(reported, want) {
			t.Errorf("it reports at %v nodes, want %v", reported, want)
		}
		s.Clear()
		if result, _ := find(t, s, record, search.Limits{Depth: 3}); result.Depth != 3 {
			t.Errorf("a search to depth 3 ends at %d", result.Depth)
		}
	})
}
