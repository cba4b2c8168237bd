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

func TestEvaluatorsAgree(t *testing.T) {
	needAssembly(t)
	rapid.Check(t, func(t *rapid.T) {
		width, words := Lanes*rapid.IntRange(1, 16).Draw(t, "width"), rapid.IntRange(1, 14).Draw(t, "words")
		outputs, limit := rapid.IntRange(1, 6).Draw(t, "outputs"), rapid.IntRange(1, 4000).Draw(t, "limit")
		seed := rapid.Uint64().Draw(t, "seed")
		results := func(set *Set) (all []int32) {
			rng := rand.New(rand.NewPCG(seed, 0))
			features, out := make([]uint64, words), make([]int32, outputs)
			e := set.NewEvaluator(randomInts(rng, 64*words*width, 100), randomInts(rng, width, 1500), randomInts(rng, outputs*width, limit), features, out)
			for round := range 6 {
				for i := range features { // all bits change, then none, then some
					features[i] ^= []uint64{math.MaxUint64, 0, rng.Uint64() & rng.Uint64() >> rng.IntN(90)}[min(round, 2)]
				}
				e.Run()
				all = append(all, out...)
			}
			return all
		}
		if got, want := results(Best()), results(Portable()); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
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
