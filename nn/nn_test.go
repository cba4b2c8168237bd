package nn

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/kernel"
	"github.com/kingmaker/kingmaker/internal/mlp"
	"github.com/kingmaker/kingmaker/internal/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

var game, enc = checkers.Game{}, encode.Checkers()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomPositions(count int) []rules.State {
	rng, positions := seed.Rand(1), []rules.State{game.Start()}
	for len(positions) < count {
		last, next := positions[len(positions)-1], game.Start()
		if moves := last.AppendMoves(nil); len(moves) > 0 {
			next.Play(last, moves[rng.IntN(len(moves))])
		}
		positions = append(positions, next)
	}
	return positions
}

func TestFileRoundTrip(t *testing.T) {
	for _, kind := range []Kind{PolicyKind, ValueKind} {
		net, path := must(New(kind, game, enc, 20, 1)), t.TempDir()+"/new folder/model.safetensors"
		for i := range mlp.Of(net).Layers[0].Params {
			mlp.Of(net).Layers[0].Params[i] += float32(i) // so that the phases differ
		}
		net.Training = map[string]string{"note": `"é"`}
		if err := net.Save(path); err != nil {
			t.Fatal(err)
		}
		if loaded := must(Load(path)); !reflect.DeepEqual(loaded, net) {
			t.Errorf("the %s network changed in its file", kind)
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	good := must(must(New(PolicyKind, game, enc, 4, 1)).MarshalBinary())
	edit := func(from, to string) []byte { return bytes.Replace(good, []byte(from), []byte(to), 1) }
	tail := func(last ...byte) []byte { return append(bytes.Clone(good[:len(good)-4]), last...) }
	for cause, content := range map[string][]byte{
		"no safetensors":   []byte("PAR1 and so on"),
		"cut off":          tail(),
		"checksum":         tail(0, 0, 0x80, 0x3f),
		"non-finite":       tail(0, 0, 0xc0, 0x7f),
		"another program":  edit(formatName, "elsewhere-model"),
		"upgrade":          edit(`"version":"1"`, `"version":"2"`),
		"lacks the":        edit("layer1.bias", "layer7.bias"),
		"hidden units and": edit(`"[32,4,128]"`, `"[32,4,1,8]"`),
		"number of phases": edit(`"phases":"1"`, `"phases":"0"`),
		"not F32":          edit(`"[32,4,128]"`, `"[32,5,128]"`),
	} {
		if err := new(Network).UnmarshalBinary(content); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(must(must(New(PolicyKind, game, enc, 1, 1)).MarshalBinary()))
	f.Fuzz(func(t *testing.T, content []byte) {
		net := new(Network)
		if net.UnmarshalBinary(content) != nil {
			return
		}
		if policy, err := NewPolicy(net, game, enc); err == nil {
			if scores := policy.AppendScores(nil, game.Start(), game.Start().AppendMoves(nil)); len(scores) != 7 {
				t.Errorf("%d scores for 7 moves", len(scores))
			}
		}
	})
}

func TestMultiJumpScoresItsHops(t *testing.T) {
	net := must(New(PolicyKind, game, enc, 4, 1))
	clear(mlp.Of(net).Layers[1].Params)
	mlp.Of(net).Layers[1].Biases()[119], mlp.Of(net).Layers[1].Biases()[110] = 2, 3
	s := must(game.ParsePosition("B:W14,23:B9"))
	if got := must(NewPolicy(net, game, enc)).AppendScores(nil, s, s.AppendMoves(nil)); len(got) != 1 || got[0] != 5 {
		t.Errorf("got %v, want 5", got)
	}
}

func TestIntegersFollowFloats(t *testing.T) {
	positions := randomPositions(500)
	for _, hidden := range []int{30, 128, 192} {
		net := must(New(ValueKind, game, enc, hidden, 1))
		for _, layer := range mlp.Of(net).Layers {
			for i := range layer.Params {
				layer.Params[i] = 3*layer.Params[i] + float32(i%7-3)/100
			}
		}
		fast := must(NewValue(net, game, enc))
		portable, spread := fast.newValue(kernel.Portable()), 0.0
		for _, s := range positions {
			got := fast.Evaluate(s)
			if incremental, fresh := portable.Evaluate(s), fast.Clone().Evaluate(s); got != incremental || got != fresh {
				t.Fatalf("%s: %d, but %d on the portable path and %d from scratch", game.FormatPosition(s), got, incremental, fresh)
			}
			spread += math.Abs(float64(got)) / Scale / float64(len(positions))
		}
		if deviation := mlp.Of(net).Deviation(enc, fast.Outputs, Scale, positions); deviation > 0.02 || spread < 0.2 {
			t.Errorf("%d units: outputs of about %.3f are off by %.3f", hidden, spread, deviation)
		}
	}
}

func TestWeightsAtTheirLimitsDoNotOverflow(t *testing.T) {
	net := must(New(ValueKind, game, enc, maxValueHidden, 1))
	for i, limit := range mlp.Of(net).Limits(enc) {
		for j := range mlp.Of(net).Layers[i].Params {
			mlp.Of(net).Layers[i].Params[j] = limit
		}
	}
	const mostOfUnit = 2 * 2
	want := int((maxValueHidden*mostOfUnit + 1) * mlp.Of(net).Limits(enc)[1] * Scale)
	if got := must(NewValue(net, game, enc)).Evaluate(game.Start()); got != want {
		t.Errorf("got %d, want %d", got, want)
	}
	mlp.Of(net).Layers[0].Params[0] *= 1.01
	if _, err := NewValue(net, game, enc); err == nil || !strings.Contains(err.Error(), "overflow") {
		t.Errorf("a weight past the limit: got %v", err)
	}
}

// BenchmarkEvaluate visits siblings, as a search does.
func BenchmarkEvaluate(b *testing.B) {
	var leaves []rules.State
	for _, s := range randomPositions(200) {
		for _, m := range s.AppendMoves(nil) {
			leaves = append(leaves, game.Start())
			leaves[len(leaves)-1].Play(s, m)
		}
	}
	for _, kernels := range kernel.Sets() {
		v := must(NewValue(must(New(ValueKind, game, enc, 192, 1)), game, enc)).newValue(kernels)
		b.Run(kernels.Name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				v.Evaluate(leaves[i%len(leaves)])
			}
		})
	}
}
