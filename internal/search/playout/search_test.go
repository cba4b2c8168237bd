package playout_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/search/playout"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

// seatsFunc evaluates each seat of Chinese Checkers on its own.
type seatsFunc struct {
	seats int
	logit func(s *cc.State, seat int) int
}

func (f seatsFunc) Outputs(s rules.State) []int32 {
	outputs := make([]int32, f.seats)
	for i := range outputs {
		outputs[i] = int32(f.logit(s.(*cc.State), (s.Seat()+i)%f.seats))
	}
	return outputs
}

// byLead likes a seat to be ahead of the others.
func byLead(seats int) seatsFunc {
	return seatsFunc{seats, func(s *cc.State, seat int) (lead int) {
		for other := range seats {
			lead += s.Remaining(other) - s.Remaining(seat)
		}
		return 16 * lead / seats
	}}
}

// byDistance likes a seat to be near its goal, at 16 for a step.
func byDistance(seats, even int) seatsFunc {
	return seatsFunc{seats, func(s *cc.State, seat int) int { return 16 * (even - s.Remaining(seat)) }}
}

func starRecord(t testing.TB, players int, position string) *rules.Record {
	t.Helper()
	game, err := cc.New(players)
	if err != nil {
		t.Fatal(err)
	}
	if position == "" {
		return rules.NewRecord(game, nil)
	}
	s, err := game.ParsePosition(position)
	if err != nil {
		t.Fatal(err)
	}
	return rules.NewRecord(game, s)
}

func find(t testing.TB, record *rules.Record, eval search.Evaluator, limits search.Limits) (search.Result, string) {
	t.Helper()
	result := playout.New(record.Game(), eval).Search(t.Context(), record, limits, seed.Rand(1), nil)
	replay := record.Clone()
	var words []string
	for _, m := range result.Line {
		words = append(words, record.Game().FormatMove(replay.State(), m))
		if err := replay.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	return result, strings.Join(words, " ")
}

// Red's i7 has a hop at once, and the step e7-f7 leads to a ladder of three. The
// men of the ladder belong to Green, who has finished and so leaves them there.
const starLadder = "R:R=e7,i7,n1,n2,o1-q1:G=g6,i4,k4,j7,e13,a1-c2:P=m10-m13,l10-l12,k10,k11,j10:finished=G"

func TestSeesItsNextTurn(t *testing.T) {
	record := starRecord(t, 3, starLadder)
	eval := byDistance(3, record.State().(*cc.State).Remaining(0)-20)
	result, line := find(t, record, eval, search.Limits{Depth: 1})
	if line != "i7-k7" || math.Abs(float64(result.Score+16*18)) > 1 {
		t.Errorf("one ply gives %s, scoring %d", line, result.Score)
	}
	if _, line := find(t, record, eval, search.Limits{Depth: 3}); !strings.HasPrefix(line, "e7-f7 ") || !strings.HasSuffix(line, " f7-h5-j4-l4") {
		t.Errorf("three plies give %s", line)
	}
}

func TestLetsEachSeatPlayForItself(t *testing.T) {
	record := starRecord(t, 5, "")
	result, line := find(t, record, byDistance(5, 120), search.Limits{Depth: 5})
	if len(result.Line) != 5 || result.Depth != 5 {
		t.Fatalf("depth %d, line %s", result.Depth, line)
	}
	for _, m := range result.Line {
		gainer, best := record.State().(rules.Gainer), 0
		for _, other := range record.Legal() {
			best = max(best, gainer.Gain(other))
		}
		if gainer.Gain(m) != best {
			t.Errorf("in %s seat %d gains %d, and could gain %d", line, record.State().Seat(), gainer.Gain(m), best)
		}
		if err := record.Play(m); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTakesAPlaceWhateverTheEvaluationPromises(t *testing.T) {
	hopeful := seatsFunc{3, func(*cc.State, int) int { return 5000 }}
	for position, want := range map[string]int{
		"R:R=m5,n2-q1:G=i1-j1:P=a1-d4":                search.Win - 1,
		"R:R=m5,n2-q1:G=e13,i1-i9:P=a1-d4:finished=G": 0, // second of three is an even score
	} {
		if result, line := find(t, starRecord(t, 3, position), hopeful, search.Limits{Depth: 9}); line != "m5-n1" || result.Score != want {
			t.Errorf("%s: %s scores %d, want m5-n1 and %d", position, line, result.Score, want)
		}
	}
}

func TestBringsItsMenHome(t *testing.T) {
	for name, logit := range map[string]func(*cc.State, int) int{
		"sure to win":  func(*cc.State, int) int { return 9000 },
		"sure to lose": func(*cc.State, int) int { return -9000 },
		"noise":        func(s *cc.State, seat int) int { return int(seed.Derive(s.Hash(), uint64(seat)) % 64) },
		"homesick":     func(s *cc.State, seat int) int { return 4 * (s.Remaining(seat) - 60) },
	} {
		for _, depth := range []int{1, 2} {
			record := starRecord(t, 3, "")
			searcher, rng := playout.New(record.Game(), seatsFunc{3, logit}), seed.Rand(1)
			// Men that dawdle at home get walled in, and then only one seat can finish.
			s := record.State().(*cc.State)
			for !s.Over() && (name != "homesick" || s.Place(0)+s.Place(1)+s.Place(2) == 0) {
				if len(record.Moves()) > 900 {
					t.Fatalf("%s, depth %d: stuck in %s", name, depth, record.Game().FormatPosition(record.State()))
				}
				if err := record.Play(searcher.Search(t.Context(), record, search.Limits{Depth: depth}, rng, nil).Line[0]); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestGainsByLookingAhead(t *testing.T) {
	const games = 6
	var score float32
	for game := range games {
		record, rng := starRecord(t, 3, ""), seed.Rand(uint64(game))
		record.Cap = 400
		searcher := playout.New(record.Game(), byLead(3))
		outcome, ended := record.Outcome()
		for ; !ended; outcome, ended = record.Outcome() {
			limits := search.Limits{Depth: 1}
			if record.State().Seat() == game%3 {
				limits.Depth = 7
			}
			if err := record.Play(searcher.Search(t.Context(), record, limits, rng, nil).Line[0]); err != nil {
				t.Fatal(err)
			}
		}
		score += outcome.Scores[game%3] / games
	}
	if score < 0.8 {
		t.Errorf("seven plies score %.2f against one", score)
	}
}

func TestKeepsToItsNodes(t *testing.T) {
	record := starRecord(t, 6, "")
	for _, limits := range []search.Limits{{Nodes: 1}, {Nodes: 100, Soft: true}} {
		if result, _ := find(t, record, byLead(6), limits); result.Depth != 1 || result.Nodes != 14 {
			t.Errorf("%+v: depth %d in %d nodes, want the 14 moves once each", limits, result.Depth, result.Nodes)
		}
	}
	if result, _ := find(t, record, byLead(6), search.Limits{Nodes: 20000}); result.Depth < 13 || result.Nodes > 20000 {
		t.Errorf("depth %d in %d nodes", result.Depth, result.Nodes)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	record := starRecord(t, 4, "")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const patience = 8000
	calls, lead := 0, byLead(4)
	eval := seatsFunc{4, func(s *cc.State, seat int) int {
		if seat == 0 {
			if calls++; calls == patience {
				cancel()
			}
		}
		return lead.logit(s, seat)
	}}
	var reported []int
	result := playout.New(record.Game(), eval).Search(ctx, record, search.Limits{}, seed.Rand(1), func(r search.Result) {
		reported = append(reported, r.Depth)
	})
	if calls > patience+1024 || !slices.Equal(reported, []int{1, 5}) || len(result.Line) != result.Depth || result.Depth < 5 {
		t.Errorf("after %d evaluations and the depths %v, the result is %v", calls, reported, result)
	}
}

func TestOwesNothingToEarlierSearches(t *testing.T) {
	record, limits := starRecord(t, 4, ""), search.Limits{Nodes: 2000}
	used, rng := playout.New(record.Game(), byLead(4)), seed.Rand(2)
	for ply := range 60 {
		if ply%20 == 19 {
			record.Rewind(len(record.Moves()) - 6)
		}
		got := used.Search(t.Context(), record, limits, seed.Rand(1), nil)
		if want, _ := find(t, record, byLead(4), limits); !slices.Equal(got.Line, want.Line) || got.Score != want.Score {
			t.Fatalf("ply %d: a used search gives %v, and a new one %v", ply, got, want)
		}
		if err := record.Play(record.Legal()[rng.IntN(len(record.Legal()))]); err != nil {
			t.Fatal(err)
		}
	}
}

// centreLoving wants the mover's men, and not the opponent's, in mid-board.
type centreLoving struct{}

func (centreLoving) Evaluate(s rules.State) int {
	away := func(seat int) int { return max(s.(*cc.State).Remaining(seat)-60, 60-s.(*cc.State).Remaining(seat)) }
	return 4 * (away(1-s.Seat()) - away(s.Seat()))
}

func (e centreLoving) Outputs(s rules.State) []int32 { return []int32{int32(e.Evaluate(s))} }

func TestRaceGetsAStalledSeatGoing(t *testing.T) {
	game := cc.Game{}
	alphaBeta := alphabeta.New(game, centreLoving{}, 1<<16)
	type searchFunc = func(context.Context, *rules.Record, search.Limits, *rand.Rand, func(search.Result)) search.Result
	finishes := func(find searchFunc) bool {
		record, rng := rules.NewRecord(game, nil), seed.Rand(1)
		for len(record.Moves()) < 1500 && !record.State().Over() {
			if err := record.Play(find(t.Context(), record, search.Limits{Depth: 1}, rng, nil).Line[0]); err != nil {
				t.Fatal(err)
			}
		}
		return record.State().Over()
	}
	if finishes(alphaBeta.Search) {
		t.Error("the evaluation does not stall alpha-beta")
	}
	if !playout.IsRace(game) || !finishes(playout.NewRace(alphaBeta, playout.New(game, centreLoving{})).Search) {
		t.Error("the race stalls too")
	}
}

func TestThreadsLeaveTheChoice(t *testing.T) {
	record := starRecord(t, 3, "")
	searcher := playout.New(record.Game(), byLead(3))
	for range 3 {
		searcher.AddThread(byLead(3))
	}
	for _, limits := range []search.Limits{{Depth: 7}, {Nodes: 1}, {Nodes: 9000}} {
		want, _ := find(t, record, byLead(3), limits)
		got := searcher.Search(t.Context(), record, limits, seed.Rand(1), nil)
		if !slices.Equal(got.Line, want.Line) || got.Score != want.Score || got.Depth != want.Depth || limits.Nodes == 0 && got.Nodes != want.Nodes {
			t.Errorf("%+v: got %+v, want %+v", limits, got, want)
		}
		if err := record.Play(got.Line[0]); err != nil {
			t.Fatal(err)
		}
	}
}

func TestGivesTheNextBestLines(t *testing.T) {
	record := starRecord(t, 3, "")
	for _, c := range []struct{ depth, lines, want int }{{1, 3, 3}, {4, 5, 5}, {4, 20, 14}} {
		result, _ := find(t, record, byLead(3), search.Limits{Depth: c.depth, Lines: c.lines})
		moves := map[rules.Move]bool{result.Line[0]: true}
		for _, other := range result.Others {
			if moves[other.Line[0]] = true; len(other.Line) != c.depth || other.Score > result.Score {
				t.Errorf("%+v: the best is %v, and another %v", c, result, other)
			}
		}
		if len(moves) != c.want || len(result.Others) != c.want-1 {
			t.Errorf("%+v: got %v", c, result)
		}
	}
}
