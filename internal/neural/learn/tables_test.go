package learn

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
	"github.com/kingmaker/kingmaker/internal/neural/pattern/patterntest"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// asymmetric hides an encoder's symmetries, so that each sample is learned as it is.
type asymmetric struct {
	encode.Encoder
	encode.Spatial
}

func (asymmetric) Symmetries() []encode.Symmetry { return nil }

func withTables(t *testing.T, kind nn.Kind, game string) (*games.Definition, *nn.Network) {
	d := fixture.Game(t, game)
	d.Encoder = asymmetric{d.Encoders()[0], d.Encoders()[0].(encode.Spatial)}
	net := gametest.Must(nn.New(kind, d.Rules, d.Encoder, []int{8}, 1))
	net.AddPatterns(d.Rules, d.Encoder, 80_000)
	rng := seed.Rand(1)
	for _, tables := range mlp.Of(net).Tables() {
		for i := range tables.Weights {
			tables.Weights[i] = (rng.Float32() - 0.5) / 4
		}
	}
	return d, net
}

func (tr trial) position(i int) (s rules.State, set []uint64) {
	s, set = tr.d.Rules.Start(), make([]uint64, tr.d.Encoder.Shape().Words())
	if err := s.Unpack(tr.samples.At(i)[:len(s.AppendPacked(nil))]); err != nil {
		panic(err)
	}
	tr.d.Encoder.Features(set, s)
	return s, set
}

// stockSums multiplies the weights of some tables by a dense matrix that picks them. It has a row
// for each sample, or for each legal move of each.
func (tr trial) stockSums(g *gorgonia.ExprGraph, tables *pattern.Tables) (weights, sums *gorgonia.Node) {
	var picks []float32
	pick := func(indices []int32) {
		row := make([]float32, len(tables.Weights))
		for _, index := range indices {
			row[index]++
		}
		picks = append(picks, row...)
	}
	for i := range tr.samples.Len() {
		s, set := tr.position(i)
		if tables.Outputs > 0 {
			pick(patterntest.Value(tables.Plan, tr.d.Encoder, set, 0))
			continue
		}
		for _, m := range s.AppendMoves(nil) {
			pick(patterntest.Move(tables.Plan, tr.d.Encoder, set, tr.d.Encoder.AppendOutputs(nil, s, m)[0]))
		}
	}
	size := len(tables.Weights)
	weights = stockNode(g, fmt.Sprint("tables", tables.Outputs), tables.Weights, size)
	return weights, gametest.Must(gorgonia.Mul(stockNode(g, fmt.Sprint("picks", tables.Outputs), picks, len(picks)/size, size), weights))
}

func stockNode(g *gorgonia.ExprGraph, name string, data []float32, shape ...int) *gorgonia.Node {
	return gorgonia.NodeFromAny(g, tensor.New(tensor.WithShape(shape...), tensor.WithBacking(slices.Clone(data))), gorgonia.WithName(name))
}

func TestTablesAgainstStockOps(t *testing.T) {
	for _, kind := range []nn.Kind{nn.PolicyKind, nn.ValueKind} {
		d, net := withTables(t, kind, "four-in-a-row")
		if got := len(mlp.Of(net).Tables()); got != map[nn.Kind]int{nn.PolicyKind: 1, nn.ValueKind: 2}[kind] {
			t.Fatalf("a %s network has %d sets of tables", kind, got)
		}
		tr := trial{d, net, samplesFor(t, d, Labeller{Kind: kind, Guides: kind == nn.ValueKind}, 12)}
		tr.compareWithStock(t, gametest.Must(New(net, d.Rules, d.Encoder, 12, 1, kernel.Best())))
	}
}

// A pattern that was seen in one corner only must be known in the middle too, and the player must
// make of the tables what the trainer does.
func TestTablesLearnTogether(t *testing.T) {
	d := fixture.Game(t, "gomoku")
	enc := d.Encoders()[0]
	four := func(first int) rules.State {
		return gametest.Must(d.Layout.Setup(map[int]board.Piece{first: {}, first + 1: {}, first + 2: {}, first + 3: {}}, 0))
	}
	fifth := func(s rules.State, cell int) rules.Move {
		return gametest.Move(t, d.Rules, s, d.Layout.Cells[cell].Name)
	}
	net := gametest.Must(nn.New(nn.ValueKind, d.Rules, enc, []int{1}, 1))
	net.AddPatterns(d.Rules, enc, 1<<18)
	samples, corner := Labeller{Kind: nn.ValueKind, Guides: true}.Empty(d.Rules), four(16)
	for range 64 * 20 {
		samples.Data = binary.LittleEndian.AppendUint32(corner.AppendPacked(samples.Data), math.Float32bits(0.9))
		samples.Data = binary.LittleEndian.AppendUint32(samples.Data, uint32(fifth(corner, 20)))
	}
	gametest.Must(gametest.Must(New(net, d.Rules, enc, 64, 1, kernel.Best())).Train(t.Context(), samples, func(done int) float64 {
		return 0.004 * (1 - float64(done)/float64(samples.Len()))
	}))
	value, middle := gametest.Must(nn.NewValue(net, d.Rules, enc)), four(110)
	if got := value.Evaluate(corner); math.Abs(float64(got)-256*math.Log(9)) > 200 || value.Evaluate(middle) < got/3 {
		t.Errorf("the corner is judged %d, and the middle %d", got, value.Evaluate(middle))
	}
	if logits := value.AppendLogits(nil, middle, []rules.Move{fifth(middle, 114), fifth(middle, 52)}); logits[0] < logits[1]+64 {
		t.Errorf("the fifth stone and a far one have the logits %v", logits)
	}
}

func TestEachRowIsTheImageOfItsSample(t *testing.T) {
	d := fixture.Game(t, "othello")
	enc := d.Encoders()[0]
	samples, symmetries := someSamples(t, d, nn.PolicyKind, 8), enc.(encode.Spatial).Symmetries()
	b := newBatch(d.Rules, newEncoding(mlp.Of(gametest.Must(nn.New(nn.PolicyKind, d.Rules, enc, []int{1}, 1))), enc))
	if err := b.encode(samples); err != nil || len(symmetries) != 7 {
		t.Fatalf("%d symmetries, %v", len(symmetries), err)
	}
	d.Encoder = enc
	inputs := b.inputs.Index[len(b.inputs.Row(0)):]
	for i, symmetry := range symmetries {
		s, set := trial{d: d, samples: samples}.position(i + 1)
		pieces := map[int]board.Piece{}
		for cell, piece := range d.Layout.Pieces(s) {
			pieces[symmetry.Places[cell]] = piece
		}
		image := gametest.Must(d.Layout.Setup(pieces, s.Seat()))
		enc.Features(set, image)
		var outputs []int32
		for _, m := range image.AppendMoves(nil) {
			outputs = enc.AppendOutputs(outputs, image, m)
		}
		want, _ := b.feeds.Append(nil, nil, set)
		if !slices.Equal(inputs[:len(want)], want) || !slices.Equal(slices.Sorted(slices.Values(b.rows[i+1].outputs)), outputs) {
			t.Errorf("under %s the inputs are %v and the outputs %v, not %v and %v", symmetry.Name, inputs[:len(want)], b.rows[i+1].outputs, want, outputs)
		}
		inputs = inputs[len(want)+1:]
	}
}
