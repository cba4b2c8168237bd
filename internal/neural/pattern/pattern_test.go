package pattern_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
	"github.com/kingmaker/kingmaker/internal/neural/pattern/patterntest"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

const budget = 1 << 18

func planner(t testing.TB, enc encode.Encoder) *pattern.Planner {
	p, ok := pattern.NewPlanner(enc)
	if !ok {
		t.Fatal("there is no planner")
	}
	return p
}

func randomize(tables *pattern.Tables) *pattern.Tables {
	rng := seed.Rand(1)
	for i := range tables.Weights {
		tables.Weights[i] = rng.Float32() - 0.5
	}
	tables.Round()
	return tables
}

// The sums that are kept from one position to the next, and those that training lists, must be
// those that the plan describes. The boards are of squares, hexagons, dark squares and holes.
func TestAllWaysOfSummingAgree(t *testing.T) {
	for _, game := range []string{"othello", "hex:size=7", "checkers", "chess", "chinese-checkers:players=3"} {
		d := fixture.Game(t, game)
		enc, outputs := d.Layout.Encoder(d.Rules), len(d.Rules.Seats())
		values, moves := randomize(planner(t, enc).Values(budget, outputs, 4, 64)), randomize(planner(t, enc).Moves(budget))
		valueReader, moveReader, set := values.NewReader(enc), moves.NewReader(enc), make([]uint64, enc.Shape().Words())
		sums, narrow, wide := []*pattern.Sums{valueReader.Play().NewSums(false), valueReader.Play().NewSums(true)}, moveReader.Play().NewScores(false), moveReader.Play().NewScores(true)
		valueLookup, moveLookup := valueReader.NewLookup(), moveReader.NewLookup()
		for _, s := range gametest.RandomPositions(d.Rules, 70) {
			enc.Features(set, s)
			got, swept := make([]int32, outputs), make([]int32, outputs)
			sums[0].AddTo(got, set, 8)
			if sums[1].AddTo(swept, set, 8); !slices.Equal(got, swept) {
				t.Fatalf("%s, %s: the sums are %v one way, and %v the other", game, d.Rules.FormatPosition(s), got, swept)
			}
			valueLookup.Read(set)
			for output := range outputs {
				want := patterntest.Value(values.Plan, enc, set, output)
				if listed := valueLookup.AppendValue(nil, output); !slices.Equal(listed, want) || math.Abs(float64(got[output])-256*sum(values, want)) > 0.5 {
					t.Fatalf("%s, %s: output %d is %d, not %v", game, d.Rules.FormatPosition(s), output, got[output], 256*sum(values, want))
				}
			}
			narrow.Read(set)
			wide.Read(set)
			moveLookup.Read(set)
			for _, output := range enc.AppendOutputs(nil, s, append(s.AppendMoves(nil), 0)[0]) {
				want, place := patterntest.Move(moves.Plan, enc, set, output), moveReader.PlaceOf(output)
				score := int32(sum(moves, want) * (1 << pattern.Bits))
				if !slices.Equal(moveLookup.AppendMove(nil, output), want) || narrow.Of(place) != score || wide.Of(place) != score {
					t.Fatalf("%s, %s: output %d scores %d and %d, not %d", game, d.Rules.FormatPosition(s), output, narrow.Of(place), wide.Of(place), score)
				}
			}
		}
	}
}

func sum(tables *pattern.Tables, indices []int32) (total float64) {
	for _, i := range indices {
		total += float64(tables.Weights[i])
	}
	return total
}

// bare is a board with no game on it, and so with no symmetry.
type bare struct {
	encode.Encoder
	places []encode.Place
}

func (b bare) Places() []encode.Place      { return b.places }
func (bare) Symmetries() []encode.Symmetry { return nil }
func (bare) SeatSymmetry() string          { return "" }

func bareBoard(cells []board.Cell, contents int) bare {
	var b bare
	for _, cell := range cells {
		b.places = append(b.places, encode.Place{X: cell.X, Y: cell.Y, Contents: make([]int, contents)})
	}
	return b
}

func TestAnyBoardIsCoveredWithinTheBudget(t *testing.T) {
	var ring []board.Cell
	for i := range 14 {
		ring = append(ring, board.Cell{X: 3 * math.Cos(float64(i)*math.Pi/7), Y: 3 * math.Sin(float64(i)*math.Pi/7)})
	}
	for name, b := range map[string]bare{
		"19×19": bareBoard(board.Grid(19, 19), 2), "3×3": bareBoard(board.Grid(3, 3), 2), "a row": bareBoard(board.Grid(9, 1), 2),
		"six seats": bareBoard(board.Grid(12, 12), 6), "forty kinds": bareBoard(board.Grid(9, 9), 40), "a ring": bareBoard(ring, 2),
	} {
		for _, tables := range []*pattern.Tables{planner(t, b).Values(budget, 1, 0, 100), planner(t, b).Moves(budget / 2)} {
			if tables == nil || len(tables.Weights) > budget {
				t.Fatalf("%s has no tables within the budget", name)
			}
			if covered := slices.Compact(slices.Sorted(slices.Values(slices.Concat(tables.Windows...)))); len(covered) != len(b.places) {
				t.Errorf("%s: the windows cover %d of %d places", name, len(covered), len(b.places))
			}
		}
	}
	if tables := planner(t, bareBoard(board.Grid(9, 9), 2)).Values(100, 1, 0, 0); tables != nil {
		t.Errorf("%d weights fit in 100", len(tables.Weights))
	}
}

// Counted by hand: runs of six are 10 in each of 30 rows and columns and 100 in each diagonal
// direction, which also has six shorter lines. A block of 2×3 lies in 2·14·13 places.
func TestTheWindowsOfGomoku(t *testing.T) {
	tables := planner(t, fixture.Game(t, "gomoku").Encoders()[0]).Moves(pattern.MaxWeights)
	if windows := 300 + 2*(100+6) + 364; len(tables.Windows) != windows || 7*len(tables.Families) > windows {
		t.Errorf("%d windows have %d tables", len(tables.Windows), len(tables.Families))
	}
}

func TestStrongest(t *testing.T) {
	d := fixture.Game(t, "four-in-a-row")
	enc, s := d.Encoders()[0], gametest.Play(t, d.Rules, "", "a").State()
	tables, set := planner(t, enc).Values(budget, 1, 0, 0), make([]uint64, enc.Shape().Words())
	enc.Features(set, s)
	picked := patterntest.Value(tables.Plan, enc, set, 0)
	tables.Weights[picked[0]], tables.Weights[picked[0]+1], tables.Weights[picked[len(picked)-1]] = 1, 5, -2
	got := tables.Strongest(5, enc, []rules.State{s})
	if len(got) != 2 || got[0].Weight != -2 || got[1].Weight != 1 || got[1].Contents[slices.Index(got[1].Places, 0)] != 1 {
		t.Errorf("got %+v", got)
	}
}

// Any plan is refused, or can be played and trained.
func FuzzPlan(f *testing.F) {
	d := fixture.Game(f, "four-in-a-row")
	enc, set := d.Encoders()[0], make([]uint64, d.Encoders()[0].Shape().Words())
	enc.Features(set, gametest.RandomPositions(d.Rules, 12)[11])
	f.Add(`{"radix":3,"windows":[[0,1],[2,3],[41]],"tables":[0,1,2],"families":[0,0,2],"outputs":2,"phases":[3]}`)
	f.Add(`{"radix":3,"windows":[[0,1,7],[3,2,9]],"tables":[0,0],"families":[0]}`)
	f.Fuzz(func(_ *testing.T, text string) {
		var plan pattern.Plan
		if json.Unmarshal([]byte(text), &plan) != nil {
			return
		}
		tables, err := pattern.New(plan, 1<<16)
		if err != nil || tables.Check(enc) != nil {
			return
		}
		for _, group := range tables.Groups() {
			clear(tables.Weights[slices.Max(group.Starts):][:group.Size])
		}
		if played := tables.NewReader(enc).Play(); plan.Outputs > 0 {
			played.NewSums(true).AddTo(make([]int32, plan.Outputs), set, 8)
		} else {
			played.NewScores(true).Read(set)
		}
	})
}
