// Package crew is the seam between the training loop and whoever plays a generation's
// games: this process alone, or a cluster.
package crew

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/selfplay"
)

// A Crew plays the games of one run. Whichever does, they are the same games.
type Crew interface {
	// Begin is called once the run holds its folder, and before it changes anything.
	Begin(ctx context.Context) error
	// Play hands every game to save exactly once, as [selfplay.Job.Play] does.
	Play(ctx context.Context, work Work, save func(*datasets.Shard) error) (Tally, error)
	// End follows a Begin that succeeded. A run that has not finished may go on later.
	End(finished bool)
}

type contextKey struct{}

// With returns a context under which a run's games go to a crew. The train command hands
// over its cluster this way, so that package train need not promise any of these types.
func With(ctx context.Context, c Crew) context.Context {
	return context.WithValue(ctx, contextKey{}, c)
}

// From returns the crew of a context: this process alone, unless With has named another.
func From(ctx context.Context) Crew {
	if c, ok := ctx.Value(contextKey{}).(Crew); ok {
		return c
	}
	return local{}
}

// A Tally says who played a generation. It is empty where one process did.
type Tally struct {
	Games map[string]int64 // by worker
	CPU   time.Duration    // of other processes
	Idle  time.Duration    // with no worker there, which is not the run's working time
}

// Terms are how a generation is played. They travel to other machines, and so hold
// only numbers.
type Terms struct {
	Seed             uint64  `json:"seed"`
	Nodes            int     `json:"nodes"`
	OpeningPlies     int     `json:"opening_plies"`
	LongOpeningPlies int     `json:"long_opening_plies"`
	Adjudicate       float64 `json:"adjudicate"`
	WinScore         float32 `json:"win_score"`
}

// Work is games of a value network against itself. Each is decided by the terms, the
// network, the tables and its own number.
type Work struct {
	Terms
	Game   *games.Definition
	Value  *nn.Network
	Tables rules.Tables // or nil

	// These are as in a [selfplay.Job].
	First, Games int64
	Workers      int
	Source       string
	Progress     func(done int64)
}

// Job is how to play the work in this process.
func (w Work) Job() (selfplay.Job, error) {
	player, err := Player(w.Game, w.Value, w.Nodes, w.Tables)
	return selfplay.Job{
		Game: w.Game, Players: []games.Player{player}, Opening: w.opening,
		Adjudicate: w.Adjudicate, WinScore: w.WinScore, Tables: w.Tables,
		First: w.First, Games: w.Games, Seed: w.Seed, Workers: w.Workers,
		Keep: datasets.All, Source: w.Source, Progress: w.Progress,
	}, err
}

// opening draws the length of a game's random opening.
func (t Terms) opening(rng *rand.Rand) int {
	const fewest = 2
	most := t.OpeningPlies
	if rng.IntN(4) == 0 {
		most = t.LongOpeningPlies
	}
	return fewest + rng.IntN(most-fewest+1)
}

// Player plays by a network, with a budget that no clock enters.
func Player(game *games.Definition, net *nn.Network, nodes int, tables rules.Tables) (games.Player, error) {
	factory, err := game.NetworkBot(net, bots.SearchOptions{Limits: bots.Limits{Nodes: int64(nodes), Soft: true}, Tables: tables})
	return games.Player{Name: fmt.Sprintf("search:nodes=%d", nodes), New: factory}, err
}

// local is the crew of this process's own threads.
type local struct{}

func (local) Begin(context.Context) error { return nil }

func (local) Play(ctx context.Context, work Work, save func(*datasets.Shard) error) (Tally, error) {
	job, err := work.Job()
	if err != nil {
		return Tally{}, err
	}
	return Tally{}, job.Play(ctx, save)
}

func (local) End(bool) {}
