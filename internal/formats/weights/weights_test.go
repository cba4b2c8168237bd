package weights

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
)

type shapes map[string][]uint64

func (s shapes) file(fill float32) []byte {
	views := map[string]safetensors.TensorView{}
	for name, shape := range s {
		count := 1
		for _, size := range shape {
			count *= int(size)
		}
		data := slices.Repeat(binary.LittleEndian.AppendUint32(nil, math.Float32bits(fill)), count)
		views[name] = gametest.Must(safetensors.NewTensorView(safetensors.F32, shape, data))
	}
	return gametest.Must(safetensors.Serialize(views, nil))
}

func TestAModelsOwnTensorsGiveTheSameModel(t *testing.T) {
	for _, d := range fixture.Catalog() {
		for kind, hidden := range map[nn.Kind][]int{nn.PolicyKind: {5, 5, 5}, nn.ValueKind: {5}} {
			want := gametest.Must(nn.New(kind, d.Rules, d.Encoders()[0], hidden, 1))
			got, err := Import(gametest.Must(want.MarshalBinary()), d, kind, nil)
			if err != nil || got.Checksum() != want.Checksum() || got.Encoding != want.Encoding {
				t.Errorf("the %s network of %s differs: %v", kind, d.Rules.Name(), err)
			}
		}
	}
}

func TestLayersAreOrderedByShapeAndThenByNumber(t *testing.T) {
	d := fixture.Game(t, "checkers")
	net, err := Import(shapes{"head.weight": {128, 3}, "input.weight": {7, 32}, "input.bias": {7}, "body.weight": {3, 7}}.file(1), d, nn.PolicyKind, nil)
	if err != nil || !slices.Equal(net.Sizes(), []int{32, 7, 3, 128}) || mlp.Of(net).Layers[2].Biases()[0] != 0 {
		t.Errorf("got %v", err)
	}
}

func TestLayersOfOneShapeAreNeverGuessed(t *testing.T) {
	d := fixture.Game(t, "checkers")
	for _, c := range []struct{ layers, given, refusal string }{
		{"0,2,10", "", ""},
		{"input,fc2,fc10", "", ""},
		{"input,hidden,head", "", "not certain"},
		{"fc1,fc2,out", "", "not certain"},
		{"input,hidden,head", "input,hidden,head", ""},
		{"0,4,2", "0,4.weight,2", ""},
		{"input,hidden,head", "input,head", "each of them once"},
		{"input,hidden,head", "input,head,head", "each of them once"},
		{"input,hidden,head", "input,hidden,head,tail", "each of them once"},
		{"input,hidden,head", "head,hidden,input", "from 32 inputs"},
	} {
		views := map[string]safetensors.TensorView{}
		for i, name := range strings.Split(c.layers, ",") { // each layer's weights are its place
			one := shapes{"w": {128, []uint64{32, 128, 128}[i]}}.file(float32(i))
			views[name+".weight"], _ = gametest.Must(safetensors.Deserialize(one)).Tensor("w")
		}
		given := strings.FieldsFunc(c.given, func(r rune) bool { return r == ',' })
		net, err := Import(gametest.Must(safetensors.Serialize(views, nil)), d, nn.PolicyKind, given)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: got %v", c, err)
		}
		for i := 0; i < 3 && err == nil; i++ {
			if got := mlp.Of(net).Layers[i].Params[0]; got != float32(i) {
				t.Errorf("%+v: layer %v is in place %d", c, got, i)
			}
		}
	}
}

func TestWhatDoesNotFitIsNamed(t *testing.T) {
	d := fixture.Game(t, "checkers")
	features := uint64(d.Encoders()[0].Shape().Features)
	policy, value := shapes{"0.weight": {8, 32}, "2.weight": {128, 8}}, shapes{"0.weight": {8, features}, "2.weight": {1, 8}}
	for _, c := range []struct {
		kind    nn.Kind
		content []byte
		want    string
	}{
		{nn.PolicyKind, shapes{"0.weight": {32, 8}, "2.weight": {8, 128}}.file(0), "from 32 inputs through hidden units to 128 outputs, but 0.weight takes 8 and gives 32"},
		{nn.PolicyKind, shapes{"0.weight": {128, 32}}.file(0), "through hidden units"},
		{nn.PolicyKind, shapes{"0.weight": {8, 32}, "0.bias": {9}}.file(0), "0.bias has the shape [9]"},
		{nn.PolicyKind, shapes{"norm.running_mean": {8}}.file(0), `"norm.running_mean" is no part`},
		{nn.PolicyKind, shapes{"conv.weight": {8, 1, 3, 3}}.file(0), "conv.weight has the shape [8 1 3 3]"},
		{nn.PolicyKind, policy.file(float32(math.NaN())), "0.weight holds NaN"},
		{nn.PolicyKind, policy.file(0)[:200], "cut off"},
		{nn.PolicyKind, []byte("PK\x03\x04"), "torch.save"},
		{nn.ValueKind, value.file(-70), "0.weight reaches ±70, and its limit is ±"},
		{nn.ValueKind, shapes{"0.weight": {99, 8, features}, "2.weight": {1, 8}}.file(0), "99 phases"},
		{nn.ValueKind, shapes{"0.weight": {8, features}, "2.weight": {8, 8}, "4.weight": {1, 8}}.file(0), "cannot have 2 hidden layers"},
	} {
		if _, err := Import(c.content, d, c.kind, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func FuzzImport(f *testing.F) {
	d := fixture.Game(f, "checkers")
	f.Add(shapes{"0.weight": {1, 32}, "0.bias": {1}, "2.weight": {128, 1}}.file(1))
	f.Fuzz(func(t *testing.T, content []byte) {
		if net, err := Import(content, d, nn.PolicyKind, nil); err == nil {
			if _, err := net.MarshalBinary(); err != nil {
				t.Error(err)
			}
		}
	})
}
