package kernel

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func randomFloats(rng *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = 4*rng.Float32() - 2
	}
	return x
}

func randomInts(rng *rand.Rand, n, limit int) []int16 {
	x := make([]int16, n)
	for i := range x {
		x[i] = int16(rng.IntN(2*limit+1) - limit)
	}
	return x
}

func needAssembly(t *testing.T) {
	if Best().Name == Portable().Name {
		t.Skip("this processor runs only the portable kernels")
	}
}

func TestFloatKernelsAgree(t *testing.T) {
	needAssembly(t)
	for width := 1; width <= 400; width++ {
		// The results are longer than the kernels may write, to catch an overrun.
		results := func(set *Set) map[string][]float32 {
			rng := rand.New(rand.NewPCG(uint64(width), 0))
			vector := func() []float32 { return randomFloats(rng, width+9) }
			rows, x, y := randomFloats(rng, 6*width), vector(), vector()
			index, coef := []int32{5, 0, 4, 2, 1, 5, 3, 0}[:width%9], randomFloats(rng, 8)
			var sparse Sparse
			sparse.Reset()
			sparse.AppendNonZero(index, coef)
			sparse.EndRow()
			sparse.EndRowWithBias(5)
			r := map[string][]float32{
				"multiply": randomFloats(rng, 3*width+9), "add": vector(), "dots": randomFloats(rng, 12),
				"product": vector(), "clamp": vector(), "gate": vector(), "w": vector(), "m": vector(), "v": vector(),
			}
			set.Multiply(r["multiply"], &sparse, rows, width)
			set.Add(r["add"][:width], x)
			set.Product(r["product"][:width], x, y, 2)
			set.Dots(x[:width], rows, index, r["dots"])
			set.Clamp(r["clamp"][:width], 1)
			set.Gate(r["gate"][:width], x, r["clamp"], 1)
			set.Clamp(r["v"], 9)
			set.Adam(r["w"][:width], r["m"], r["v"], y, &AdamStep{Rate: 0.1, Beta1: 0.9, Beta2: 0.8, Epsilon: 0.01, Limit: 1.5, Floor: 0.001, Keep: 0.9})
			return r
		}
		got := results(accelerated()[len(accelerated())-1])
		if !reflect.DeepEqual(got, results(Best())) {
			t.Fatalf("the assembly sets differ at width %d", width)
		}
		for name, want := range results(Portable()) {
			if !slices.EqualFunc(got[name], want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
				t.Fatalf("%s at width %d:\n got %v\nwant %v", name, width, got[name], want)
			}
		}
	}
}

// plainOutputs is what an Evaluator stands for, from nothing and one number at a time.
func plainOutputs(rows, bias, weights []int16, features []uint64) []int32 {
	width := len(bias)
	out := make([]int32, len(weights)/width)
	for i := range width {
		sum := int32(bias[i])
		for feature := range 64 * len(features) {
			sum += int32(features[feature/64]>>(feature%64)&1) * int32(rows[feature*width+i])
		}
		clamped := min(max(sum, 0), 1024)
		for o := range out {
			out[o] += (clamped*clamped + 64) / 128 * int32(weights[o*width+i])
		}
	}
	return out
}

func TestEvaluatorsAreExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, words := Lanes*rapid.IntRange(1, 16).Draw(t, "width"), rapid.IntRange(1, 14).Draw(t, "words")
		outputs, limit := rapid.IntRange(1, 6).Draw(t, "outputs"), rapid.IntRange(1, 4000).Draw(t, "limit")
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		rows, bias, weights := randomInts(rng, 64*words*width, 100), randomInts(rng, width, 1500), randomInts(rng, outputs*width, limit)
		features, out := make([]uint64, words), make([]int32, outputs)
		var evaluators []*Evaluator
		for _, set := range Sets() {
			evaluators = append(evaluators, set.NewEvaluator(rows, bias, weights, features, out))
		}
		for round := range 6 {
			for i := range features { // all bits change, then none, then some
				features[i] ^= []uint64{math.MaxUint64, 0, rng.Uint64() & rng.Uint64() >> rng.IntN(90)}[min(round, 2)]
			}
			want := plainOutputs(rows, bias, weights, features)
			for i, e := range evaluators {
				out[0]++ // so that one which wrote nothing would not pass
				if e.Run(); !slices.Equal(out, want) {
					t.Fatalf("%s: got %v, want %v", Sets()[i].Name, out, want)
				}
			}
		}
	})
}

// The rows of features 0 and 1 cancel, as do those of 2 and 3, but while they are being
// added the sums pass their range.
func TestEvaluatorsTakeEverySum(t *testing.T) {
	for _, set := range Sets() {
		rows, bias, weights := make([]int16, 64*Lanes), make([]int16, Lanes), make([]int16, Lanes)
		for i := range Lanes {
			rows[i], rows[Lanes+i], rows[2*Lanes+i], rows[3*Lanes+i], weights[i] = -30000, 30000, 30000, -30000, int16(1+i)
		}
		for first := math.MinInt16; first < math.MaxInt16; first += Lanes {
			for i := range bias {
				bias[i] = int16(first + i)
			}
			features, out := []uint64{0}, make([]int32, 1)
			e, want := set.NewEvaluator(rows, bias, weights, features, out), plainOutputs(rows, bias, weights, features)
			for _, features[0] = range []uint64{0b0011, 0b1100} {
				if e.Run(); out[0] != want[0] {
					t.Fatalf("%s, sums from %d: got %d, want %d", set.Name, first, out[0], want[0])
				}
			}
		}
	}
}

// Three units have the sums 0.5 + 1, −1 and 3, and the weights 2, 5 and −0.25.
func TestEvaluatorWorkedExample(t *testing.T) {
	for _, set := range Sets() {
		rows, bias, weights, out := make([]int16, 64*Lanes), make([]int16, Lanes), make([]int16, Lanes), make([]int32, 1)
		rows[7*Lanes] = 1 << SumBits
		copy(bias, []int16{1 << SumBits / 2, -1 << SumBits, 3 << SumBits})
		copy(weights, []int16{2 << WeightBits, 5 << WeightBits, -1 << WeightBits / 4})
		if set.NewEvaluator(rows, bias, weights, []uint64{1 << 7}, out).Run(); out[0] != (1.5*1.5*2-2*2*0.25)*(1<<OutputBits) {
			t.Errorf("%s: got %v", set.Name, out)
		}
	}
}

// The first step of Adam moves a weight by the rate, whatever the gradient's size.
func TestAdamWorkedExample(t *testing.T) {
	for _, set := range Sets() {
		w := []float32{1, 1, -1.95}
		rate := float32(0.1 * math.Sqrt(1-0.99) / (1 - 0.9))
		set.Adam(w, make([]float32, 3), make([]float32, 3), []float32{300, -0.02, 1}, &AdamStep{Rate: rate, Beta1: 0.9, Beta2: 0.99, Limit: 2, Keep: 1})
		if !slices.EqualFunc(w, []float32{0.9, 1.1, -2}, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Errorf("%s: got %v", set.Name, w)
		}
	}
}

func TestClampKeepsNaN(t *testing.T) {
	for _, set := range Sets() {
		x := slices.Repeat([]float32{float32(math.NaN())}, 41)
		if set.Clamp(x, 1); slices.ContainsFunc(x, func(v float32) bool { return !math.IsNaN(float64(v)) }) {
			t.Errorf("%s: got %v", set.Name, x)
		}
	}
}

func TestRowsAreBoundsChecked(t *testing.T) {
	for _, set := range Sets() {
		for index, want := range map[int32]bool{1: true, 2: false, -1: false} {
			vector, dense := make([]float32, 8), make([]float32, 16)
			if set.dots(vector, dense, []int32{index}, vector[:1]) != want || set.multiply(vector, dense, 8, []int32{0, 1}, []int32{index}, vector[:1]) != want {
				t.Errorf("%s: row %d of 2", set.Name, index)
			}
		}
	}
}
