//go:build integration

package export_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/formats/export"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, name string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, log strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stdout, cmd.Stderr = &out, &log
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s: %v\n%s", name, err, &log)
	}
	return out.String(), log.String()
}

func save(t *testing.T, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, content, 0o666))
	return path
}

// lively returns a network with biases, some of whose units reach their ceiling.
func lively(t *testing.T, kind nn.Kind, d *games.Definition) *nn.Network {
	hidden := map[nn.Kind][]int{nn.PolicyKind: {32, 24, 24}, nn.ValueKind: {32}}[kind]
	net, err := nn.New(kind, d.Rules, d.Encoders()[0], hidden, 1)
	must(t, err)
	rng := seed.Rand(2)
	net.AddPatterns(d.Rules, d.Encoders()[0], d.Settings().PatternWeights)
	for _, tables := range mlp.Of(net).Tables() {
		for i := range tables.Weights {
			tables.Weights[i] = rng.Float32() - 0.5
		}
	}
	for phase := range mlp.Of(net).Phases() {
		for _, layer := range mlp.Of(net).Phase(phase).Layers {
			for j := range layer.Biases() {
				layer.Biases()[j] = rng.Float32()/5 - 0.1
			}
		}
		if kind == nn.ValueKind {
			first := mlp.Of(net).Phase(phase).Layers[0]
			for input := range first.In {
				first.Weights()[input*first.Out] = 0.1
			}
		}
	}
	return net
}

// ownOutputs returns what play makes of a position, and how close a peer must come.
func ownOutputs(t *testing.T, net *nn.Network, d *games.Definition) (func(rules.State) []float32, float64) {
	if net.Kind == nn.PolicyKind {
		policy, err := nn.NewPolicy(net, d.Rules, d.Encoders()[0])
		must(t, err)
		return func(s rules.State) []float32 { return policy.AppendScores(nil, s, s.AppendMoves(nil)) }, 1e-5
	}
	value, err := nn.NewValue(net, d.Rules, d.Encoders()[0])
	must(t, err)
	return func(s rules.State) (logits []float32) {
		for _, output := range value.Outputs(s) {
			logits = append(logits, float32(output)/nn.UnitsPerLogit)
		}
		return logits
	}, 0.02 // play rounds the weights to integers
}

func TestONNXRuntimeAgreesOnExportedTables(t *testing.T) {
	for _, c := range []struct {
		game, bot string
		kind      nn.Kind
	}{
		{"checkers", "classic:depth=2", nn.PolicyKind}, {"checkers", "random", nn.ValueKind},
		{"chess", "greedy", nn.PolicyKind}, {"chinese-checkers:players=3", "greedy", nn.ValueKind},
		{"hex", "random", nn.PolicyKind}, {"othello", "random", nn.ValueKind},
	} {
		d := fixture.Game(t, c.game)
		data, net := played(t, d, 2, c.bot), lively(t, c.kind, d)
		var table, text bytes.Buffer
		data.Kind = c.kind
		_, parquetErr := data.Parquet(t.Context(), &table)
		_, csvErr := data.CSV(t.Context(), &text)
		must(t, errors.Join(parquetErr, csvErr))
		out, _ := run(t, "python3", "testdata/score.py", save(t, "m.onnx", export.ONNX(net, d.EncoderOf(net))), save(t, "t.parquet", table.Bytes()), save(t, "t.csv", text.Bytes()))
		var got [][]float64
		must(t, json.Unmarshal([]byte(out), &got))

		own, tolerance := ownOutputs(t, net, d)
		shard, state := load(t, data), d.Rules.Start()
		for row := range shard.Len() {
			must(t, state.Unpack(shard.Position(row)))
			for i, want := range own(state) {
				if math.Abs(got[row][i]-float64(want)) > tolerance {
					t.Fatalf("%s %s, row %d, output %d: got %v, want %v", c.game, c.kind, row, i, got[row][i], want)
				}
			}
		}
	}
}

func TestPGNExtractAcceptsOurGames(t *testing.T) {
	const count = 50
	var text bytes.Buffer
	_, err := played(t, fixture.Game(t, "chess"), count, "classic:depth=1,noise=0.5").Games(t.Context(), &text)
	must(t, err)
	out, complaints := run(t, "pgn-extract", "-s", "--quiet", save(t, "games.pgn", text.Bytes()))
	if got := strings.Count(out, "[Event "); got != count || complaints != "" {
		t.Errorf("it took %d of %d games\n%s", got, count, complaints)
	}
}
