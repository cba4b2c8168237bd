package encode_test

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/yali"
)

func yaliFeatures(s rules.State) (features []int) {
	set := []uint64{^uint64(0), ^uint64(0), ^uint64(0)}
	encode.YALi().Features(set, s)
	for f := range 64 * len(set) {
		if set[f/64]>>(f%64)&1 != 0 {
			features = append(features, f)
		}
	}
	return features
}

// The second position is the first turned half round, with the colours swapped.
func TestYALiWorkedExample(t *testing.T) {
	want := []int{
		38, 40, 41, 42, 43, 44, 45, 46, 48, 49, 50, 52, // own marbles
		61, 62, // two sideways moves
		64 + 39, 64 + 40, 64 + 41, 64 + 42, 64 + 44, 64 + 45, 64 + 46, 64 + 47, 64 + 48, 64 + 49, 64 + 51, 64 + 53,
		124,           // a pass
		128, 129, 130, // row sums 82 + 7 against 83 + 9
		144, 145, // lanes 7 against 9
		161, 176, // 2 rows to go against 1
	}
	game := yali.Game{}
	for text, move := range map[string]string{
		"sss1/ssss/2s1/4/4/4/4/4/4/g3/1ggg/gggg 1,2,3,5 7,9,11,12 s sideways=2 passes=1":  "d11-d12",
		"ssss/sss1/3s/4/4/4/4/4/4/1g2/gggg/1ggg 1,2,4,6 8,10,11,12 g sideways=2 passes=1": "a2-a1",
	} {
		s, err := game.ParsePosition(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := yaliFeatures(s); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", text, got, want)
		}
		m, err := game.ParseMove(s, move)
		if got := encode.YALi().AppendOutputs(nil, s, m); err != nil || !slices.Equal(got, []int32{43, 61 + 47}) {
			t.Errorf("%s: got %v, %v", move, got, err)
		}
	}
}

func TestYALiKeepsToItsShape(t *testing.T) {
	enc, rng := encode.YALi(), rand.New(rand.NewPCG(1, 2))
	shape, set, outputs := enc.Shape(), make([]uint64, enc.Shape().Words()), make([]int32, 0, 2)
	if got := enc.AppendOutputs(nil, yali.Game{}.Start(), yali.Pass); !slices.Equal(got, []int32{60, 121}) || shape.Outputs != 122 {
		t.Errorf("a pass is %v of %d outputs", got, shape.Outputs)
	}
	for i := range 40 {
		s := yali.Game{Advanced: i%2 == 1}.Start().(*yali.State)
		for moves := s.AppendMoves(nil); len(moves) > 0; moves = s.AppendMoves(moves[:0]) {
			enc.Features(set, s)
			active := bits.OnesCount64(set[0]) + bits.OnesCount64(set[1]) + bits.OnesCount64(set[2])
			if active > shape.Active || (set[0]>>60&1 != 0) != s.Bonus() {
				t.Fatalf("%s has the features %v", yali.Game{}.FormatPosition(s), yaliFeatures(s))
			}
			m := moves[rng.IntN(len(moves))]
			if i == 0 && testing.AllocsPerRun(1, func() { enc.Features(set, s); enc.AppendOutputs(outputs, s, m) }) > 0 {
				t.Fatal("encoding allocates")
			}
			s.Play(s, m)
		}
	}
}
