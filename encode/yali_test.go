package encode_test

import (
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/yali"
)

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
		s := gametest.Position(t, game, text)
		if _, got := features(encode.YALi(), s); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", text, got, want)
		}
		m, err := game.ParseMove(s, move)
		if got := encode.YALi().AppendOutputs(nil, s, m); err != nil || !slices.Equal(got, []int32{43, 61 + 47}) {
			t.Errorf("%s: got %v, %v", move, got, err)
		}
	}
}

func TestYALiPassAndBonus(t *testing.T) {
	enc := encode.YALi()
	if got := enc.AppendOutputs(nil, yali.Game{}.Start(), yali.Pass); !slices.Equal(got, []int32{60, 121}) || enc.Shape().Outputs != 122 {
		t.Errorf("a pass is %v of %d outputs", got, enc.Shape().Outputs)
	}
	s := gametest.Position(t, yali.Game{}, "s3/4/4/gggg/gggg/4/4/4/4/4/sss1/ssss 7,9,11,12 1,2,3,4 s bonus")
	if _, got := features(enc, s); !slices.Contains(got, 60) {
		t.Errorf("with a bonus the features are %v", got)
	}
}
