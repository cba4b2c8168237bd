package cluster

import (
	"cmp"
	"context"
	"fmt"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/selfplay"
)

// A fingerprint is how a program plays a game. A version cannot say that: two builds
// called "devel" may differ, and two releases may play alike.
type fingerprint struct {
	Game     string `json:"game"`
	Encoding string `json:"encoding"`
	Tables   string `json:"tables"`
	// Trial is a digest of some games over a fixed network, which the rules, the
	// encoder, the evaluation, the search and the adjudication all enter.
	Trial string `json:"trial"`
}

// A setup is what it takes to play one game's jobs.
type setup struct {
	game   *games.Definition
	tables rules.Tables // or nil
	plays  fingerprint
}

func newSetup(ctx context.Context, game *games.Definition, threads int) (*setup, error) {
	tables, err := game.Tables(ctx, threads)
	if err != nil {
		return nil, err
	}
	s := &setup{game, tables, fingerprint{Game: game.Rules.Name(), Encoding: game.Encoders()[0].Shape().Name}}
	if tables != nil {
		s.plays.Tables = tables.Name()
	}
	net, err := trialNetwork(game)
	if err != nil {
		return nil, err
	}
	// Several shallow games reach all kinds of position, and a deeper one the pruning.
	var played []byte
	for _, trial := range []struct{ games, nodes int }{{8, 30}, {1, 1000}} {
		terms := selfplay.Terms{Seed: uint64(trial.nodes), Nodes: trial.nodes, OpeningPlies: 13, LongOpeningPlies: 50, Adjudicate: 0.5, WinScore: 0.8}
		j, err := selfplay.Work{Terms: terms, Game: game, Value: net, Tables: tables}.Job()
		if err != nil {
			return nil, err
		}
		t, err := transcribe(ctx, forSpan(j, span{0, int64(trial.games)}))
		if err != nil {
			return nil, err
		}
		played = append(played, t...)
	}
	s.plays.Trial = digest(played)
	return s, nil
}

// trialNetwork has weights that are small whole numbers over a power of two, so that
// every processor makes the same.
func trialNetwork(game *games.Definition) (*nn.Network, error) {
	const hidden = 32
	net, err := nn.New(nn.ValueKind, game.Rules, game.Encoders()[0], []int{hidden}, 1)
	if err != nil {
		return nil, err
	}
	net.AddPatterns(game.Rules, game.Encoders()[0], game.Settings().PatternWeights)
	rng, weights := seed.NewQuick(1), mlp.Of(net)
	for i, limit := range weights.Limits(game.EncoderOf(net)) {
		vector := weights.Vectors()[i]
		for j := range vector {
			vector[j] = max(-limit, min(float32(rng.Below(129)-64)/256, limit))
		}
	}
	return net, nil
}

// differs says how a worker would play otherwise than the coordinator, or is empty.
func (f fingerprint) differs(coordinator fingerprint) string {
	for _, part := range [][3]string{
		{"game", f.Game, coordinator.Game}, {"encoding", f.Encoding, coordinator.Encoding}, {"set of endgame tables", f.Tables, coordinator.Tables},
	} {
		if part[1] != part[2] {
			return fmt.Sprintf("its %s is %.80q, and the coordinator's %q", part[0], cmp.Or(part[1], "none"), cmp.Or(part[2], "none"))
		}
	}
	if f.Trial != coordinator.Trial {
		return "it plays the trial games differently, so its rules or its search are not the coordinator's"
	}
	return ""
}
