package nn

import (
	"math"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

var game, enc = checkers.Game{}, encode.Checkers()

func TestMultiJumpScoresItsHops(t *testing.T) {
	net := gametest.Must(New(PolicyKind, game, enc, []int{4}, 1))
	clear(net.layers().Layers[1].Params)
	net.layers().Layers[1].Biases()[119], net.layers().Layers[1].Biases()[110] = 2, 3
	s := gametest.Must(game.ParsePosition("B:W14,23:B9"))
	if got := gametest.Must(NewPolicy(net, game, enc)).AppendScores(nil, s, s.AppendMoves(nil)); len(got) != 1 || got[0] != 5 {
		t.Errorf("got %v, want 5", got)
	}
}

func TestAFinishedGameHasNoMovesToRank(t *testing.T) {
	policy := gametest.Must(NewPolicy(gametest.Must(New(PolicyKind, game, enc, []int{4}, 1)), game, enc))
	blocked := gametest.Must(game.ParsePosition("W:W5:B1"))
	if got := policy.Rank(blocked, blocked.AppendMoves(nil)); len(got) != 0 {
		t.Errorf("got %v", got)
	}
}

func TestIntegersFollowFloats(t *testing.T) {
	positions := gametest.RandomPositions(game, 500)
	for _, hidden := range []int{30, 128, 192} {
		net := gametest.Must(New(ValueKind, game, enc, []int{hidden}, 1))
		for _, layer := range net.layers().Layers {
			for i := range layer.Params {
				layer.Params[i] = 3*layer.Params[i] + float32(i%7-3)/100
			}
		}
		fast := gametest.Must(NewValue(net, game, enc))
		portable, spread := fast.newValue(kernel.Portable()), 0.0
		for _, s := range positions {
			got := fast.Evaluate(s)
			if incremental, fresh := portable.Evaluate(s), fast.Clone().Evaluate(s); got != incremental || got != fresh {
				t.Fatalf("%s: %d, but %d on the portable path and %d from scratch", game.FormatPosition(s), got, incremental, fresh)
			}
			spread += math.Abs(float64(got)) / UnitsPerLogit / float64(len(positions))
		}
		if deviation := net.layers().Deviation(enc, fast.Outputs, UnitsPerLogit, positions); deviation > 0.02 || spread < 0.2 {
			t.Errorf("%d units: outputs of about %.3f are off by %.3f", hidden, spread, deviation)
		}
	}
}

func TestWeightsAtTheirLimitsDoNotOverflow(t *testing.T) {
	net := gametest.Must(New(ValueKind, game, enc, []int{maxValueHidden}, 1))
	for i, limit := range net.layers().Limits(enc) {
		for j := range net.layers().Layers[i].Params {
			net.layers().Layers[i].Params[j] = limit
		}
	}
	const mostOfUnit = 2 * 2
	want := int((maxValueHidden*mostOfUnit + 1) * net.layers().Limits(enc)[1] * UnitsPerLogit)
	if got := gametest.Must(NewValue(net, game, enc)).Evaluate(game.Start()); got != want {
		t.Errorf("got %d, want %d", got, want)
	}
	net.layers().Layers[0].Params[0] *= 1.01
	if _, err := NewValue(net, game, enc); err == nil || !strings.Contains(err.Error(), "overflow") {
		t.Errorf("a weight past the limit: got %v", err)
	}
}

// BenchmarkEvaluate visits siblings, as a search does.
func BenchmarkEvaluate(b *testing.B) {
	var leaves []rules.State
	for _, s := range gametest.RandomPositions(game, 200) {
		for _, m := range s.AppendMoves(nil) {
			leaves = append(leaves, game.Start())
			leaves[len(leaves)-1].Play(s, m)
		}
	}
	for _, kernels := range kernel.Sets() {
		v := gametest.Must(NewValue(gametest.Must(New(ValueKind, game, enc, []int{192}, 1)), game, enc)).newValue(kernels)
		b.Run(kernels.Name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				v.Evaluate(leaves[i%len(leaves)])
			}
		})
	}
}
