package endgame

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

var (
	american = Checkers()
	shared   = NewCache(american, "")
)

func open(t testing.TB, pieces int) rules.Tables {
	t.Helper()
	tables, err := shared.Open(t.Context(), pieces, 2, nil)
	if err != nil {
		t.Fatal(err)
	}
	return tables
}

func parsed(t testing.TB, text string) *checkers.State {
	t.Helper()
	return gametest.Position(t, checkers.Game{}, text).(*checkers.State)
}

// The figures are from a separate solver.
func TestCountsWithTheRuleOff(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	var solved int64
	var mu sync.Mutex
	tables, err := build{game: american, pieces: 4, workers: 2, ruleOff: true, progress: func(done, _ int64) {
		mu.Lock()
		defer mu.Unlock()
		solved = max(solved, done)
	}}.run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	want := []rules.TablesCount{
		{Pieces: 2, Positions: 3488, Wins: 716, Losses: 402, Draws: 2370, Longest: 13},
		{Pieces: 3, Positions: 196032, Wins: 100250, Losses: 87305, Draws: 8477, Longest: 61},
		{Pieces: 4, Positions: 6209316, Wins: 2574304, Losses: 1917090, Draws: 1717922, Longest: 109},
	}
	if got := tables.Counts(); !slices.Equal(got, want) {
		t.Errorf("counts are %v, want %v", got, want)
	}
	if got := solved; got != 3488+196032+6209316 {
		t.Errorf("%d positions were solved", got)
	}
	longest, _ := american.states.position(parsed(t, "B:W30,32:B1,23"), 4)
	if got := american.lookUp(tables.values, longest); got != win(109) {
		t.Errorf("the longest win has the value %d", got)
	}
	if got := american.positions(5) - american.positions(4); got != 139450808 {
		t.Errorf("five pieces have %d positions", got)
	}
}

// everyPosition lists those of two or three pieces with either side to move, by way of
// their text.
func everyPosition(t *testing.T) (all []checkers.State) {
	var place func(sides [2][]string, from int)
	place = func(sides [2][]string, from int) {
		if len(sides[0]) > 0 && len(sides[1]) > 0 {
			for _, mover := range "BW" {
				all = append(all, *parsed(t, fmt.Sprintf("%c:B%s:W%s", mover, strings.Join(sides[0], ","), strings.Join(sides[1], ","))))
			}
		}
		for square := from; square <= 32 && len(sides[0])+len(sides[1]) < 3; square++ {
			for seat, crowned := range []bool{square > 28, square < 5} {
				for _, kind := range []string{"K", ""} {
					if next := sides; kind == "K" || !crowned {
						next[seat] = append(slices.Clone(sides[seat]), fmt.Sprint(kind, square))
						place(next, square+1)
					}
				}
			}
		}
	}
	place([2][]string{}, 1)
	return all
}

// The slow solver has no index, no turned board and no moves taken back. It sweeps the
// graph of all positions until no result changes, and then until no distance does.
func TestAgainstASlowSolver(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	type edge struct {
		to           int32
		irreversible bool
	}
	all := everyPosition(t)
	number := make(map[uint64]int32, len(all))
	for i := range all {
		number[all[i].Hash()] = int32(i)
	}
	edges := make([][]edge, len(all)+1) // the last is a side with no pieces
	for i := range all {
		for _, m := range all[i].AppendMoves(nil) {
			var child checkers.State
			child.Play(&all[i], m)
			to, listed := number[child.Hash()]
			if !listed {
				to = int32(len(all))
			}
			edges[i] = append(edges[i], edge{to, child.Reversible() == 0})
		}
	}
	results, distances := make([]int, len(edges)), make([]int, len(edges))
	sweep := func(values []int, judge func(i int) int) {
		for changed := true; changed; {
			changed = false
			for i := range edges {
				if v := judge(i); v != values[i] {
					values[i], changed = v, true
				}
			}
		}
	}
	sweep(results, func(i int) int {
		best := -1
		for _, e := range edges[i] {
			best = max(best, -results[e.to])
		}
		return best
	})
	sweep(distances, func(i int) (best int) {
		for _, e := range edges[i] {
			plies := 1
			if !e.irreversible {
				plies += distances[e.to]
			}
			if results[i] < 0 && plies > best || results[i] > 0 && results[e.to] < 0 && (best == 0 || plies < best) {
				best = plies
			}
		}
		return best
	})
	tables := open(t, 3)
	for i := range all {
		if result, plies, found := tables.Probe(&all[i]); !found || result != results[i] || plies != distances[i] {
			t.Fatalf("%s: %d in %d, want %d in %d", checkers.Game{}.FormatPosition(&all[i]), result, plies, results[i], distances[i])
		}
	}
	if len(all) != 2*(3488+196032) {
		t.Errorf("%d positions were compared", len(all))
	}
}

// checkSample holds random positions, with any draw counter, to what the rules and their
// moves' results imply.
func checkSample(t *testing.T, tables rules.Tables, pieces, count int) {
	rng, game := seed.Rand(1), checkers.Game{}
	var child checkers.State
	for range count {
		var sides [2][]string
		for i, square := range rng.Perm(32)[:pieces] {
			seat := min(i, 1)
			if i > 1 {
				seat = rng.IntN(2)
			}
			sides[seat] = append(sides[seat], fmt.Sprint("K"[:rng.IntN(2)], square+1))
		}
		s := parsed(t, fmt.Sprintf("%c:B%s:W%s:H%d", "BW"[rng.IntN(2)], strings.Join(sides[0], ","), strings.Join(sides[1], ","), rng.IntN(2)*rng.IntN(83)))
		moves := s.AppendMoves(nil)
		want, distance := -1, 0
		if s.Over() && len(moves) > 0 {
			want, moves = 0, nil
		}
		for _, m := range moves {
			child.Play(s, m)
			result, plies, _ := tables.Probe(&child)
			if plies++; child.Reversible() == 0 {
				plies = 1
			}
			if -result > want || -result == want && want*plies < want*distance {
				want, distance = -result, plies*result*result
			}
		}
		if result, plies, found := tables.Probe(s); !found || result != want || plies != distance {
			t.Fatalf("%s: %d in %d, but its moves give %d in %d", game.FormatPosition(s), result, plies, want, distance)
		}
	}
}

func TestResultsFollowFromTheMoves(t *testing.T) { checkSample(t, open(t, 4), 4, 100000) }

func TestProbeAtTheEdges(t *testing.T) {
	type answer struct {
		result, plies int
		found         bool
	}
	tables := open(t, 3)
	for text, want := range map[string]answer{
		"B:W21,22:B1,2":     {},
		"B:W14:B9:H79":      {1, 1, true},
		"B:W14:B9:H80":      {0, 0, true},
		"B:W14:B":           {-1, 0, true},
		"B:WK32:B28:H80":    {-1, 0, true}, // a block on the last ply still wins
		"W:WK27:B28:H79":    {1, 1, true},
		"B:WK32:BK1":        {0, 0, true},
		"B:WK32:BK1,K2:H75": {0, 0, true},
	} {
		var got answer
		if got.result, got.plies, got.found = tables.Probe(parsed(t, text)); got != want {
			t.Errorf("%s: %v, want %v", text, got, want)
		}
	}
	s := parsed(t, "W:WK32:BK1,2")
	if allocations := testing.AllocsPerRun(10, func() { tables.Probe(s) }); allocations > 0 {
		t.Errorf("a probe allocates %v times", allocations)
	}
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		if _, err := (build{game: american, pieces: 4, workers: 1}).run(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkProbe(b *testing.B) {
	tables := open(b, 4)
	for name, text := range map[string]string{"miss": "B:W21-32:B1-12", "hit": "W:WK14,30:B1,K23"} {
		s := parsed(b, text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				tables.Probe(s)
			}
		})
	}
}
