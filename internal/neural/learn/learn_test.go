package learn

import (
	"encoding/binary"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

func someSamples(t testing.TB, d *games.Definition, kind nn.Kind, count int) Samples {
	return samplesFor(t, d, Labeller{Kind: kind}, count)
}

func samplesFor(t testing.TB, d *games.Definition, labeller Labeller, count int) Samples {
	labeller.Keep, labeller.Discount = datasets.All, 0.99
	samples := labeller.Empty(d.Rules)
	shard := fixture.Shard(t, fixture.Job(t, d, int64(count/25+3), "random", "greedy"))
	for _, game := range shard.Games {
		if err := labeller.Append(&samples, shard, game, d.Rules.Start()); err != nil {
			t.Fatal(err)
		}
	}
	picked := Samples{Size: samples.Size}
	for _, i := range seed.Rand(1).Perm(samples.Len())[:count] {
		picked.Data = append(picked.Data, samples.At(i)...)
	}
	return picked
}

// A trial is a network with an awkward width, and a batch for it.
type trial struct {
	d       *games.Definition
	net     *nn.Network
	samples Samples
}

func eachTrial(t *testing.T, count int, phased bool, test func(*testing.T, trial, *Learner)) {
	for _, game := range []string{"checkers", "chinese-checkers:players=3"} {
		for _, kind := range []nn.Kind{nn.PolicyKind, nn.ValueKind} {
			d := fixture.Game(t, game)
			if !phased && kind == nn.ValueKind {
				d.Encoder = struct{ encode.Encoder }{d.Encoder}
			}
			samples := someSamples(t, d, kind, count)
			for _, kernels := range kernel.Sets() {
				t.Run(fmt.Sprint(game, "/", kind, "/", kernels.Name), func(t *testing.T) {
					hidden := []int{75}
					if kind == nn.PolicyKind && len(d.Rules.Seats()) > 2 {
						hidden = []int{75, 40, 19}
					}
					net := gametest.Must(nn.New(kind, d.Rules, d.Encoder, hidden, 1))
					for _, layer := range mlp.Of(net).Layers {
						for i := range layer.Biases() {
							layer.Biases()[i] = float32(i%3) / 10
						}
					}
					mlp.Of(net).Layers[0].Biases()[0] = 2 // a unit that is at its ceiling about half the time
					test(t, trial{d, net, samples}, gametest.Must(New(net, d.Rules, d.Encoder, count, 2, kernels)))
				})
			}
		}
	}
}

// dense writes the batch out in full for gorgonia's stock ops, without the
// learner's encoder: the inputs and the targets, and for a policy the matrix that
// sums outputs into moves, a sample's moves into its softmax, and its played move.
func (tr trial) dense() (inputs, targets, sums, groups, played []float32) {
	d, sizes := tr.d, tr.net.Sizes()
	n, outputs := tr.samples.Len(), sizes[len(sizes)-1]
	inputs = make([]float32, n*sizes[0])
	var owners []int
	for i := range n {
		s, set := d.Rules.Start(), make([]uint64, d.Encoder.Shape().Words())
		size := len(s.AppendPacked(nil))
		if err := s.Unpack(tr.samples.At(i)[:size]); err != nil {
			panic(err)
		}
		d.Encoder.Features(set, s)
		for f := range d.Encoder.Shape().Features {
			input, value := f, float32(1)
			if folder, ok := d.Encoder.(encode.Folder); ok && tr.net.Kind == nn.PolicyKind {
				input, value = folder.Fold(f)
			}
			inputs[i*sizes[0]+input] += value * float32(set[f/64]>>(f%64)&1)
		}
		labels := tr.samples.At(i)[size:]
		if tr.net.Kind == nn.ValueKind {
			for k := range outputs {
				targets = append(targets, math.Float32frombits(binary.LittleEndian.Uint32(labels[4*k:])))
			}
			if labels = labels[4*outputs:]; len(labels) == 0 {
				continue
			}
		}
		for _, m := range s.AppendMoves(nil) {
			row := make([]float32, n*outputs)
			for _, output := range d.Encoder.AppendOutputs(nil, s, m) {
				if tr.net.Kind == nn.PolicyKind {
					row[i*outputs+int(output)]++
				}
			}
			sums, owners, played = append(sums, row...), append(owners, i), append(played, 0)
			if uint32(m) == binary.LittleEndian.Uint32(labels) {
				played[len(played)-1] = 1
			}
		}
	}
	groups = make([]float32, n*len(owners))
	for move, owner := range owners {
		groups[owner*len(owners)+move] = 1
	}
	return inputs, targets, sums, groups, played
}

// stock computes the loss and the gradients with gorgonia's own dense ops.
func (tr trial) stock() (loss float32, grads [][]float32) {
	g, n := gorgonia.NewGraph(), tr.samples.Len()
	node := func(name string, data []float32, shape ...int) *gorgonia.Node {
		return stockNode(g, name, data, shape...)
	}
	inputs, targets, sums, groups, played := tr.dense()
	units, ones := node("inputs", inputs, n, len(inputs)/n), node("ones", slices.Repeat([]float32{1}, n), n, 1)
	var params gorgonia.Nodes
	for i, layer := range mlp.Of(tr.net).Layers {
		weights := node(fmt.Sprint("w", i), layer.Weights(), layer.In, layer.Out)
		matrix := weights
		if i > 0 {
			weights = node(fmt.Sprint("t", i), layer.Weights(), layer.Out, layer.In)
			matrix = gametest.Must(gorgonia.Transpose(weights))
		}
		biases := node(fmt.Sprint("b", i), layer.Biases(), 1, layer.Out)
		params = append(params, weights, biases)
		units = gametest.Must(gorgonia.Add(gametest.Must(gorgonia.Mul(units, matrix)), gametest.Must(gorgonia.Mul(ones, biases))))
		if i < len(mlp.Of(tr.net).Layers)-1 {
			ceiling, squared := mlp.Of(tr.net).Activation()
			above := gametest.Must(gorgonia.Sub(units, gorgonia.NewConstant(min(ceiling, 1000))))
			units = gametest.Must(gorgonia.Sub(gametest.Must(gorgonia.Rectify(units)), gametest.Must(gorgonia.Rectify(above))))
			if squared {
				units = gametest.Must(gorgonia.Square(units))
			}
		}
	}
	logits := gametest.Must(gorgonia.Reshape(units, tensor.Shape{units.Shape().TotalSize()}))
	mean := func(spread, hits *gorgonia.Node, count int) *gorgonia.Node {
		total := gametest.Must(gorgonia.Sub(gametest.Must(gorgonia.Sum(spread)), gametest.Must(gorgonia.Sum(hits))))
		return gametest.Must(gorgonia.Div(total, gorgonia.NewConstant(float32(count))))
	}
	movesCost := func(scores *gorgonia.Node) *gorgonia.Node {
		spread := gametest.Must(gorgonia.Log(gametest.Must(gorgonia.Mul(node("groups", groups, n, len(played)), gametest.Must(gorgonia.Exp(scores))))))
		return mean(spread, gametest.Must(gorgonia.HadamardProd(scores, node("played", played, len(played)))), n)
	}
	if tr.net.Kind == nn.PolicyKind {
		logits = gametest.Must(gorgonia.Mul(node("sums", sums, len(played), len(sums)/len(played)), logits))
	}
	layerParams := len(params)
	var guideCost *gorgonia.Node
	for _, tables := range mlp.Of(tr.net).Tables() {
		weights, picked := tr.stockSums(g, tables)
		if params = append(params, weights); tr.net.Kind == nn.ValueKind && tables.Outputs == 0 {
			guideCost = movesCost(picked)
		} else {
			logits = gametest.Must(gorgonia.Add(logits, picked))
		}
	}
	var cost *gorgonia.Node
	if tr.net.Kind == nn.ValueKind {
		spread := gametest.Must(gorgonia.Log1p(gametest.Must(gorgonia.Exp(logits))))
		cost = mean(spread, gametest.Must(gorgonia.HadamardProd(logits, node("targets", targets, len(targets)))), len(targets))
	} else {
		cost = movesCost(logits)
	}
	var value gorgonia.Value
	if gorgonia.Read(cost, &value); guideCost != nil {
		cost = gametest.Must(gorgonia.Add(guideCost, cost))
	}
	gametest.Must(gorgonia.Grad(cost, params...))
	if err := gorgonia.NewTapeMachine(g, gorgonia.BindDualValues(params...)).RunAll(); err != nil {
		panic(err)
	}
	for i := 0; i < layerParams; i += 2 {
		grads = append(grads, slices.Concat(floats(gametest.Must(params[i].Grad())), floats(gametest.Must(params[i+1].Grad()))))
	}
	for _, weights := range params[layerParams:] {
		grads = append(grads, floats(gametest.Must(weights.Grad())))
	}
	return floats(value)[0], grads
}

func (tr trial) compareWithStock(t *testing.T, l *Learner) {
	wantLoss, wantGrads := tr.stock()
	if got := gametest.Must(l.Measure(t.Context(), tr.samples)).Loss(); math.Abs(got-float64(wantLoss)) > 1e-4 {
		t.Errorf("loss %v, want %v", got, wantLoss)
	}
	for vector, want := range wantGrads {
		if slices.Max(want) < 1e-3 {
			t.Fatalf("vector %d has no gradient to compare", vector)
		}
		for i, got := range l.phases[0].gradient(vector, 0, len(want)) {
			if math.Abs(float64(got-want[i])) > 1e-5 {
				t.Fatalf("vector %d, parameter %d: gradient %v, want %v", vector, i, got, want[i])
			}
		}
	}
}

func TestAgainstStockOps(t *testing.T) {
	eachTrial(t, 24, false, func(t *testing.T, tr trial, l *Learner) { tr.compareWithStock(t, l) })
}

// The batch spans two slices, so this checks their sum too.
func TestAgainstFiniteDifferences(t *testing.T) {
	eachTrial(t, 2*sliceSize+1, false, func(t *testing.T, tr trial, l *Learner) {
		for layer, weights := range mlp.Of(tr.net).Layers {
			gametest.Must(l.Measure(t.Context(), tr.samples))
			grad, original := slices.Clone(l.phases[0].gradient(layer, 0, len(weights.Params))), slices.Clone(weights.Params)
			var norm float64
			for _, g := range grad {
				norm = math.Hypot(norm, float64(g))
			}
			lossAt := func(distance float64) float64 {
				for i, g := range grad {
					weights.Params[i] = original[i] + g*float32(distance/norm)
				}
				return gametest.Must(l.Measure(t.Context(), tr.samples)).Loss()
			}
			const h = 0.01
			if slope := (lossAt(h) - lossAt(-h)) / (2 * h); math.Abs(slope/norm-1) > 0.03 {
				t.Errorf("layer %d: the loss rises by %v along a gradient of length %v", layer, slope, norm)
			}
			copy(weights.Params, original)
		}
	})
}

// The loss that the trainer sees must be that of the network that the bots play by.
func TestTrainerAndPlayerEncodeAlike(t *testing.T) {
	eachTrial(t, 100, true, func(t *testing.T, tr trial, l *Learner) {
		before := gametest.Must(l.Measure(t.Context(), tr.samples)).Loss()
		for range 30 {
			gametest.Must(l.Train(t.Context(), tr.samples, func(int) float64 { return 0.01 }))
		}
		trainer, player := gametest.Must(l.Measure(t.Context(), tr.samples)).Loss(), 0.0
		s := tr.d.Rules.Start()
		policy, _ := nn.NewPolicy(tr.net, tr.d.Rules, tr.d.Encoder)
		value, _ := nn.NewValue(tr.net, tr.d.Rules, tr.d.Encoder)
		for i := range tr.samples.Len() {
			size := len(s.AppendPacked(nil))
			if err := s.Unpack(tr.samples.At(i)[:size]); err != nil {
				t.Fatal(err)
			}
			player += playersLoss(policy, value, s, tr.samples.At(i)[size:]) / float64(tr.samples.Len())
		}
		if math.Abs(trainer-player) > 0.005 || trainer > 0.95*before {
			t.Errorf("the loss went from %v to %v for the trainer, and to %v for the player", before, trainer, player)
		}
	})
}

func playersLoss(policy *nn.Policy, value *nn.Value, s rules.State, labels []byte) (loss float64) {
	if value != nil {
		outputs := value.Outputs(s)
		for k, output := range outputs {
			p, target := 1/(1+math.Exp(-float64(output)/nn.UnitsPerLogit)), float64(math.Float32frombits(binary.LittleEndian.Uint32(labels[4*k:])))
			loss -= (target*math.Log(p) + (1-target)*math.Log(1-p)) / float64(len(outputs))
		}
		return loss
	}
	moves := s.AppendMoves(nil)
	scores := policy.AppendScores(nil, s, moves)
	for _, score := range scores {
		loss += math.Exp(float64(score - scores[slices.Index(moves, rules.Move(binary.LittleEndian.Uint32(labels)))]))
	}
	return math.Log(loss)
}

// A run makes two learners for each generation, and must not keep them.
func TestLearnersAreFreed(t *testing.T) {
	d := fixture.Game(t, "checkers")
	samples := someSamples(t, d, nn.PolicyKind, 100)
	heapAfter := func(learners int) int64 {
		for range learners {
			l := gametest.Must(New(gametest.Must(nn.New(nn.PolicyKind, d.Rules, d.Encoder, []int{256}, 1)), d.Rules, d.Encoder, 1024, 2, kernel.Best()))
			gametest.Must(l.Measure(t.Context(), samples))
			runtime.GC()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	if before, after := heapAfter(2), heapAfter(12); after-before > 25<<20 { // each takes 6 MB
		t.Errorf("the heap grew by %d MB", (after-before)>>20)
	}
}

func TestNonFiniteLossIsAnError(t *testing.T) {
	d := fixture.Game(t, "checkers")
	l := gametest.Must(New(gametest.Must(nn.New(nn.PolicyKind, d.Rules, d.Encoder, []int{16}, 1)), d.Rules, d.Encoder, 10, 1, kernel.Best()))
	_, err := l.Train(t.Context(), someSamples(t, d, nn.PolicyKind, 100), func(int) float64 { return 1e30 })
	if err == nil || !strings.Contains(err.Error(), "not finite") {
		t.Errorf("got %v", err)
	}
}

// Black's quiet move leaves White with a piece but no move. Worked by hand, with
// λ = 0.5 and a discount of 0.9: Black's win becomes 0.95; White's score of 0.4 and
// its 0.05 blend to 0.225, and then become 0.2525.
func TestTargetsWhenTheLoserIsBlocked(t *testing.T) {
	d := fixture.Game(t, "checkers")
	record := d.NewRecord(gametest.Must(d.Rules.ParsePosition("W:W9:B1,14,K2")))
	for _, move := range []string{"9-5", "14-17"} {
		if err := record.Play(gametest.Must(d.Rules.ParseMove(record.State(), move))); err != nil {
			t.Fatal(err)
		}
	}
	outcome, ended := record.Outcome()
	shard := datasets.NewShard(d.Rules, datasets.All, "", 0)
	shard.Add(record, outcome, []datasets.Note{{Score: 0.4, Scored: true}, {}})
	samples := NewSamples(nn.ValueKind, d.Rules)
	err := Labeller{Kind: nn.ValueKind, Lambda: 0.5, Discount: 0.9}.Append(&samples, shard, shard.Games[0], d.Rules.Start())
	if err != nil || !ended || samples.Len() != 2 {
		t.Fatalf("ended %v, %d samples, %v", ended, samples.Len(), err)
	}
	for i, want := range []float64{0.95, 0.2525} {
		if got := math.Float32frombits(binary.LittleEndian.Uint32(samples.At(i)[samples.Size-4:])); math.Abs(float64(got)-want) > 1e-6 {
			t.Errorf("target %d is %v, want %v", i, got, want)
		}
	}
}

func TestABotThatDoesNotSearchIsLearnedBesideOneThatDoes(t *testing.T) {
	learnsEachChoice(t, fixture.Game(t, "checkers"))
}

func TestARollIsNotLearnedAsAChoice(t *testing.T) { learnsEachChoice(t, fixture.Game(t, "backgammon")) }

func learnsEachChoice(t *testing.T, d *games.Definition) {
	shard := fixture.Shard(t, fixture.Job(t, d, 1, "greedy", "classic:depth=1"))
	samples, s, choices := NewSamples(nn.PolicyKind, d.Rules), d.Rules.Start(), 0
	for i := range shard.Len() {
		if s.Unpack(shard.Position(i)) == nil && len(s.AppendMoves(nil)) > 1 && !rules.Rolling(s) {
			choices++
		}
	}
	if err := (Labeller{Kind: nn.PolicyKind, Keep: datasets.All}).Append(&samples, shard, shard.Games[0], s); err != nil || samples.Len() != choices {
		t.Errorf("%d samples of %d choices, %v", samples.Len(), choices, err)
	}
}

func BenchmarkTrain(b *testing.B) {
	d := fixture.Game(b, "checkers")
	for kind, hidden := range map[nn.Kind]int{nn.PolicyKind: d.Settings().Hidden, nn.ValueKind: d.Settings().ValueHidden} {
		samples := someSamples(b, d, kind, 1<<16)
		for _, kernels := range kernel.Sets() {
			b.Run(string(kind)+"/"+kernels.Name, func(b *testing.B) {
				l := gametest.Must(New(gametest.Must(nn.New(kind, d.Rules, d.Encoder, []int{hidden}, 1)), d.Rules, d.Encoder, d.Settings().Batch, runtime.GOMAXPROCS(0), kernels))
				for b.Loop() {
					gametest.Must(l.Train(b.Context(), samples, func(int) float64 { return 0.003 }))
				}
				b.ReportMetric(float64(b.N*samples.Len())/b.Elapsed().Seconds(), "samples/s")
			})
		}
	}
}
