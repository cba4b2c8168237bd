package alphabeta_test

import (
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// blind evaluates nothing, and likes each move as a function says.
type blind func(rules.State, rules.Move) int32

func (blind) Evaluate(rules.State) int { return 0 }
func (b blind) Guides() bool           { return b != nil }

func (b blind) AppendLogits(logits []int32, s rules.State, moves []rules.Move) []int32 {
	for _, m := range moves {
		logits = append(logits, b(s, m))
	}
	return logits
}

// threats likes to make five, then to stop five, and then to make four.
func threats(d *games.Definition) blind {
	return func(s rules.State, m rules.Move) (logit int32) {
		cell := d.Layout.Path(nil, s, m)[0]
		for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			for first := -4; first <= 0; first++ {
				var counts [2]int
				for k := first; k < first+5; k++ {
					if x, y := cell%15+k*step[0], cell/15+k*step[1]; min(x, y) < 0 || max(x, y) >= 15 {
						counts = [2]int{9, 9}
					} else if piece, filled := d.Layout.At(s, 15*y+x); filled {
						counts[piece.Seat^s.Seat()]++
					}
				}
				logit = max(logit, 256*map[[2]int]int32{{4, 0}: 30, {0, 4}: 20, {3, 0}: 10}[counts])
			}
		}
		return logit
	}
}

// Black has two closed threes, and wins by fours alone.
const chainOfFours = "b2 a2 c2 o15 d2 o13 b5 a5 c5 m15 d5 k15 e3 o11"

func TestAGuideFollowsAChainOfThreats(t *testing.T) {
	d := fixture.Game(t, "gomoku")
	record, limits := gametest.Play(t, d.Rules, "", chainOfFours), search.Limits{Nodes: 3000}
	guided := alphabeta.New(d.Rules, threats(d), 1<<20).Search(t.Context(), record, limits, seed.Rand(1), nil)
	plain := alphabeta.New(d.Rules, blind(nil), 1<<20).Search(t.Context(), record, limits, seed.Rand(1), nil)
	if guided.Score < search.Win-7 || search.Decisive(plain.Score) {
		t.Errorf("with a guide it finds %+v, and without %+v", guided, plain)
	}
}

// The count changes whenever the guided search's play does, as in TestSignature.
func TestGuidedSignature(t *testing.T) {
	const want = 325551
	d := fixture.Game(t, "othello")
	guide := blind(func(s rules.State, m rules.Move) int32 { return int32(seed.Derive(s.Hash(), uint64(m)) % 1500) })
	record := gametest.Play(t, d.Rules, "", "f5 d6 c3 d3 c4")
	got := alphabeta.New(d.Rules, wavering{guide}, 1<<20).Search(t.Context(), record, search.Limits{Depth: 10, Nodes: 1e9}, seed.Rand(1), nil)
	if got.Nodes != want {
		t.Errorf("the search visits %d nodes, not %d", got.Nodes, want)
	}
}

type wavering struct{ blind }

func (wavering) Evaluate(s rules.State) int { return int(s.Hash()%200) - 100 }

// Whatever a guide says, a result that the search calls forced is so, and it finds a win in one.
func TestAMisleadingGuideProvesNothingFalse(t *testing.T) {
	d := fixture.Game(t, "four-in-a-row")
	misleading := blind(func(s rules.State, m rules.Move) int32 { return int32(seed.Derive(s.Hash(), uint64(m)) % 8000) })
	guided, exact, proofs := alphabeta.New(d.Rules, misleading, 1<<16), alphabeta.New(d.Rules, blind(nil), 1<<16), 0
	for _, s := range gametest.RandomPositions(d.Rules, 150) {
		record := rules.NewRecord(d.Rules, s)
		if record.Ended() {
			continue
		}
		got := guided.Search(t.Context(), record, search.Limits{Nodes: 500}, seed.Rand(1), nil).Score
		plies := 1
		if search.Mates(got) {
			plies, proofs = search.Win-max(got, -got), proofs+1
		}
		want := exact.Search(t.Context(), record, search.Limits{Depth: plies, FullWidth: true}, seed.Rand(1), nil).Score
		if (search.Mates(got) || want == search.Win-1) && (!search.Mates(want) || got*want < 0 || want == search.Win-1 && got != want) {
			t.Errorf("%s scores %d, and with no pruning %d", d.Rules.FormatPosition(s), got, want)
		}
	}
	if proofs < 20 {
		t.Errorf("only %d results were proved", proofs)
	}
}
