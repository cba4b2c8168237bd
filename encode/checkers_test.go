package encode_test

import (
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func TestCheckersOutputs(t *testing.T) {
	const start = "B:W21-32:B1-12"
	for _, test := range []struct {
		position, move string
		want           []int32
	}{
		{start, "9-13", []int32{87}}, {start, "9-14", []int32{119}}, {start, "10-14", []int32{86}},
		{start, "10-15", []int32{118}}, {start, "11-15", []int32{85}}, {start, "11-16", []int32{117}}, {start, "12-16", []int32{84}},
		{"W:W21-32:B1-12", "24-20", []int32{87}},
		{"W:WK14:B1", "14-17", []int32{13}},
		{"W:WK14:B1", "14-18", []int32{32 + 13}},
		{"B:W14,23:B9", "9x18x27", []int32{96 + 23, 96 + 14}},
	} {
		s := gametest.Position(t, checkers.Game{}, test.position)
		m, err := checkers.Game{}.ParseMove(s, test.move)
		if got := encode.Checkers().AppendOutputs(nil, s, m); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, %v; want %v", test.move, got, err, test.want)
		}
	}
}

func TestCheckersInputs(t *testing.T) {
	for position, want := range map[string][32]float32{
		"W:W21,K30:B5,K12": {20: 0.5, 29: 1, 4: -0.5, 11: -1},
		"B:W21,K30:B5,K12": {11: -0.5, 2: -1, 27: 0.5, 20: 1},
	} {
		s := gametest.Position(t, checkers.Game{}, position)
		set, inputs := make([]uint64, 4), mlp.PolicyInputs(encode.Checkers())
		encode.Checkers().Features(set, s)
		var got [32]float32
		index, value := inputs.Append(nil, nil, set)
		for k, i := range index {
			got[i] += value[k]
		}
		if got != want || inputs.Count != 32 {
			t.Errorf("%s: %d inputs %v, want %v", position, inputs.Count, got, want)
		}
	}
}

func TestCheckersCountsAndPhases(t *testing.T) {
	for position, want := range map[string]struct {
		counts uint32
		phase  int
	}{
		"B:W21-32:B1-12":           {1 | 1<<18 | 1<<21, 0},
		"B:W25-32:B1-7,9":          {1 | 1<<18 | 1<<22, 1},
		"W:W21,K30:B5":             {1<<4 | 1<<19, 2},
		"B:W21-26,K30:BK1,K2":      {1<<9 | 1<<16, 3},
		"W:WK29,K30,K31,K32:BK1,2": {1<<13 | 1<<20, 4},
	} {
		s := gametest.Position(t, checkers.Game{}, position)
		set := make([]uint64, 4)
		encode.Checkers().Features(set, s)
		if counts, phase := uint32(set[3]>>32), encode.Checkers().(encode.Phaser).Phase(s); counts != want.counts || phase != want.phase {
			t.Errorf("%s: counts %b in phase %d, want %+v", position, counts, phase, want)
		}
	}
}
