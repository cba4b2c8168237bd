package selfplay

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/neural/graded"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/distill"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// Actors play the games of one training run: this process's threads, or a cluster.
// Whichever do, they are the same games.
type Actors interface {
	// Begin is called once the run holds its folder, and before it changes anything.
	Begin(ctx context.Context) error
	// Play hands every game to save exactly once, as [Job.Play] does, and returns the grades of their lessons in order.
	Play(ctx context.Context, work Work, save func(*datasets.Shard) error) (graded.Positions, Tally, error)
	// End follows a Begin that succeeded. A run that has not finished may go on later.
	End(finished bool)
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
	Seed             uint64        `json:"seed"`
	Nodes            int           `json:"nodes"`
	OpeningPlies     int           `json:"opening_plies"`
	LongOpeningPlies int           `json:"long_opening_plies"`
	Adjudicate       float64       `json:"adjudicate"`
	WinScore         float32       `json:"win_score"`
	Lessons          distill.Terms `json:"lessons"`
}

// Work is games of a value network against itself, and lessons in which it grades a policy's
// positions. Each is decided by the terms, the networks, the tables, the openings and its own number.
type Work struct {
	Terms
	Game          *games.Definition
	Value, Policy *nn.Network
	Tables        rules.Tables // or nil

	// These are as in a [Job].
	Openings     []*rules.Record
	First, Games int64
	Workers      int
	Cores        *parallel.Cores
	Source       string
	Progress     func(done int64)
}

// Job is how to play the work in this process.
func (w Work) Job() (Job, error) {
	player, err := w.player()
	return Job{
		Game: w.Game, Players: []players.Player{player}, Openings: w.Openings, Opening: w.opening,
		Adjudicate: w.Adjudicate, WinScore: w.WinScore, Tables: w.Tables,
		First: w.First, Games: w.Games, Seed: w.Seed, Workers: w.Workers, Cores: w.Cores,
		Keep: datasets.All, Source: w.Source, Progress: w.Progress,
	}, err
}

// Grader is how to play the work's lessons in this process.
func (w Work) Grader() (*distill.Grader, error) {
	const forLessons = math.MaxUint64 // which is no game's number
	return distill.NewGrader(distill.Job{
		Terms: w.Lessons, Game: w.Game, Policy: w.Policy, Value: w.Value, OpeningPlies: w.OpeningPlies, Seed: seed.Derive(w.Seed, forLessons),
	})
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

// player plays by the network, with a budget that no clock enters.
func (w Work) player() (players.Player, error) {
	factory, err := w.Game.NetworkBot(w.Value, bots.SearchOptions{Limits: bots.Limits{Nodes: int64(w.Nodes), Soft: true}, Tables: w.Tables})
	return players.Named(fmt.Sprintf("search:nodes=%d", w.Nodes), factory), err
}
