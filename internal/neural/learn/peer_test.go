//go:build integration

package learn

import (
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/nn"
)

// BenchmarkBesidePyTorch trains the classic network on one thread, and then has
// PyTorch do the same. It needs a python3 that can import torch.
func BenchmarkBesidePyTorch(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	d := fixture.Game(b, "checkers")
	const batch = 1024
	samples := someSamples(b, d, nn.PolicyKind, 1<<16)
	l := gametest.Must(New(gametest.Must(nn.New(nn.PolicyKind, d.Rules, d.Encoder, []int{256}, 1)), d.Rules, d.Encoder, batch, 1, kernel.Best()))
	for b.Loop() {
		gametest.Must(l.Train(b.Context(), samples, func(int) float64 { return 0.003 }))
	}
	ours := float64(b.N*samples.Len()) / b.Elapsed().Seconds()
	out, err := exec.CommandContext(b.Context(), "python3", "testdata/pytorch_rate.py", strconv.Itoa(batch)).Output()
	if err != nil {
		b.Fatal("python3 with torch: ", err)
	}
	theirs := gametest.Must(strconv.ParseFloat(strings.TrimSpace(string(out)), 64))
	b.ReportMetric(ours, "samples/s")
	b.ReportMetric(theirs, "pytorch-samples/s")
	b.ReportMetric(ours/theirs, "ratio")
}
