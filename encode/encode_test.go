package encode_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
)

// features gives those of s as a set, which begins full, and as a list.
func features(e encode.Encoder, s rules.State) (set []uint64, list []int) {
	set = slices.Repeat([]uint64{1<<64 - 1}, e.Shape().Words())
	e.Features(set, s)
	for w, word := range set {
		for ; word != 0; word &= word - 1 {
			list = append(list, 64*w+bits.TrailingZeros64(word))
		}
	}
	return set, list
}

func TestEncodersKeepToTheirShapes(t *testing.T) {
	for _, d := range builtin.Catalog() {
		for _, e := range d.Encoders() {
			keepsToItsShape(t, d, e)
		}
	}
}

func keepsToItsShape(t *testing.T, d *games.Definition, e encode.Encoder) {
	shape := e.Shape()
	for i, s := range gametest.RandomPositions(d.Rules, 1000) {
		set, list := features(e, s)
		if len(list) > shape.Active || slices.Max(list) >= shape.Features {
			t.Fatalf("%s has the features %v", d.Rules.FormatPosition(s), list)
		}
		if rules.Rolling(s) {
			continue
		}
		seen := map[[9]int32]bool{}
		for _, m := range s.AppendMoves(nil) {
			var room [9]int32
			outputs := e.AppendOutputs(room[:0], s, m)
			if seen[room] || slices.Min(outputs) < 0 || int(slices.Max(outputs)) >= shape.Outputs {
				t.Fatalf("in %s, the outputs %v are shared or out of range", d.Rules.FormatPosition(s), outputs)
			}
			seen[room] = true
			if i <= 1 && testing.AllocsPerRun(1, func() { e.Features(set, s); e.AppendOutputs(room[:0], s, m) }) > 0 {
				t.Fatalf("encoding %s allocates", d.Rules.Name())
			}
		}
	}
}
