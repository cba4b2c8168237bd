//go:build integration

package cli_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

// BenchmarkFitBesidePyTorch times the whole of train fit on one core, from the start of its process
// to the saved model, and then has PyTorch train the same network in batches of the same size. Only
// the samples trained on count for us, and PyTorch is not charged for reading or encoding any. It
// needs a python3 that can import torch.
func BenchmarkFitBesidePyTorch(b *testing.B) {
	dir := b.TempDir()
	data, model := filepath.Join(dir, "data"), filepath.Join(dir, "policy.safetensors")
	output := func(b *testing.B, name string, args ...string) []byte {
		command := exec.CommandContext(b.Context(), name, args...)
		command.Env = append(os.Environ(), "GOMAXPROCS=1")
		out, err := command.Output()
		if err != nil {
			b.Fatalf("%v: %v", command, err)
		}
		return out
	}
	output(b, "train", "selfplay", "--games", "100000", "--out", data)
	for _, c := range []struct{ batch, epochs string }{{"512", "3"}, {"1024", "3"}, {"1024", "1"}} {
		b.Run("batch="+c.batch+"/epochs="+c.epochs, func(b *testing.B) {
			var last struct{ Epoch, Samples float64 }
			for b.Loop() {
				out := output(b, "train", "fit", data, "--hidden", "256", "--batch", c.batch, "--epochs", c.epochs, "--workers", "1", "--out", model, "--force", "--json")
				if err := json.Unmarshal(out, &last); err != nil {
					b.Fatal(err)
				}
			}
			ours := float64(b.N) * last.Epoch * last.Samples / b.Elapsed().Seconds()
			out := output(b, "python3", "../internal/neural/learn/testdata/pytorch_rate.py", c.batch)
			theirs := gametest.Must(strconv.ParseFloat(strings.TrimSpace(string(out)), 64))
			b.ReportMetric(ours, "samples/s")
			b.ReportMetric(theirs, "pytorch-samples/s")
			b.ReportMetric(ours/theirs, "ratio")
		})
	}
}
