package players_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/nn"
)

func TestMCTSAnalyzesEveryGame(t *testing.T) {
	for _, d := range builtin.Catalog() {
		specs := []string{"mcts:model=none"}
		if _, err := d.Model(nn.ValueKind, ""); err == nil {
			specs = append(specs, "mcts")
		}
		for _, spec := range specs {
			bot := gametest.Must(gametest.Must(players.Load(d, spec)).Factory(1)).(bots.Analyzer)
			record := gametest.FirstChoice(d.Rules)
			found := bot.Analyze(t.Context(), record, bots.Limits{Nodes: 50, Lines: 2}, nil)
			if err := record.Play(found.Move); err != nil || found.Nodes != 50 || found.Depth < 1 || len(found.Others) != 1 {
				t.Errorf("%s, %s: %+v, %v", d.Rules.Name(), spec, found, err)
			}
		}
	}
}

func TestMCTSGainsByNodesAndByNetworks(t *testing.T) {
	d := fixture.Game(t, "checkers")
	for stronger, weaker := range map[string]string{
		"mcts:nodes=200":            "mcts:nodes=200,model=none",
		"mcts:nodes=100":            "mcts:nodes=10",
		"mcts:nodes=200,model=none": "mcts:nodes=20,model=none",
	} {
		match := arena.Match{Game: d, A: gametest.Must(players.Load(d, stronger)), B: gametest.Must(players.Load(d, weaker)), Games: 16, Seed: 1}
		if score := gametest.Must(match.Play(t.Context())).Score(); score < 0.75 {
			t.Errorf("%s scores %.2f against %s", stronger, score, weaker)
		}
	}
}

func TestMCTSTakesItsModels(t *testing.T) {
	d, dir := fixture.Game(t, "checkers"), t.TempDir()
	own := gametest.Must(nn.New(nn.ValueKind, d.Rules, d.Encoder, []int{4}, 1))
	file := filepath.Join(dir, nn.ValueKind.FileName())
	if err := os.WriteFile(file, gametest.Must(own.MarshalBinary()), 0o600); err != nil {
		t.Fatal(err)
	}
	want := own.Checksum() + "+" + gametest.Must(d.Model(nn.PolicyKind, "")).Checksum()
	if player, err := players.Load(d, "mcts:model="+file); err != nil || player.Checksum != want {
		t.Errorf("with a value network's file it plays by %q (%v), want %q", player.Checksum, err, want)
	}
	untrained := *d
	untrained.Models = nil
	for spec, want := range map[string]string{
		"mcts":                           "or play without networks by model=none",
		"mcts:model=":                    "model is empty",
		"mcts:model=" + dir:              "policy.safetensors",
		"mcts:model=none,exploration=-1": "must be a number above 0",
		"mcts:model=none,threads=2":      `unknown option "threads"`,
	} {
		if _, err := players.Load(&untrained, spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", spec, err, want)
		}
	}
}
