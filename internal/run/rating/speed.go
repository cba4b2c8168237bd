package rating

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/sys/cputime"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A wider network is slower, so equal nodes flatter it. A clock would be fair, but its games
// do not repeat, and suffer on a busy machine. So each shape of network is timed once, and
// is then given the nodes that it searches in an equal time.

// speeds are nodes a CPU-second by the shape of the network, all measured together.
type speeds map[string]float64

func shape(net *nn.Network) string {
	text := fmt.Sprint(net.Encoding, net.Sizes())
	for _, tables := range mlp.Of(net).Tables() {
		text += fmt.Sprint("+", len(tables.Windows))
	}
	return text
}

// seat gives each player its nodes and its bot.
func (f *field) seat(ctx context.Context) (err error) {
	var tables rules.Tables
	nodes := func(*nn.Network) int { return 0 }
	if f.Kind == nn.ValueKind {
		if tables, err = f.Game.Tables(ctx, f.Workers); err != nil {
			return err
		}
		if nodes, err = f.budgets(ctx, tables); err != nil {
			return err
		}
	}
	for i := range f.players {
		p := &f.players[i]
		p.nodes = nodes(p.net)
		factory, err := f.Game.NetworkBot(p.net, bots.SearchOptions{Limits: bots.Limits{Nodes: int64(p.nodes)}, Tables: tables})
		if err != nil {
			return err
		}
		p.bot = players.Named("network "+p.id, factory)
	}
	return nil
}

// budgets returns the nodes a move for any of the job's value networks.
func (f *field) budgets(ctx context.Context, tables rules.Tables) (func(*nn.Network) int, error) {
	examples := map[string]*nn.Network{}
	for _, p := range f.players { // a run may have widened its network
		examples[shape(p.net)] = p.net
	}
	for run := range f.entries { // the newest searches as the run's bot does
		net := f.players[f.newest(run).player].net
		examples[shape(net)] = net
	}
	if len(examples) == 1 || f.EqualNodes {
		return func(*nn.Network) int { return f.Nodes }, nil
	}
	shapes := slices.Sorted(maps.Keys(examples))
	known, found := f.store.findSpeeds(shapes)
	if !found {
		var err error
		if known, err = f.measure(ctx, examples, tables); err != nil {
			return nil, err
		}
	}
	f.store.speeds = known
	slowest := math.Inf(1)
	for _, name := range shapes {
		slowest = min(slowest, known[name])
	}
	return func(net *nn.Network) int {
		return max(f.Nodes, int(math.Round(float64(f.Nodes)*known[shape(net)]/slowest)))
	}, nil
}

// measure has the networks take turns at the same openings, and keeps the best speed of each,
// since other work on the machine can only slow one down.
func (f *field) measure(ctx context.Context, examples map[string]*nn.Network, tables rules.Tables) (speeds, error) {
	const turns, mostNodes = 5, 10000
	var record *rules.Record
	best := speeds{}
	for range turns {
		for _, name := range slices.Sorted(maps.Keys(examples)) {
			factory, err := f.Game.NetworkBot(examples[name], bots.SearchOptions{Limits: bots.Limits{Nodes: int64(min(f.Nodes, mostNodes))}, Tables: tables})
			if err != nil {
				return nil, err
			}
			if record == nil {
				if record, err = f.sampleGame(ctx, factory); err != nil {
					return nil, err
				}
			}
			speed, err := f.speed(ctx, factory, record.Moves())
			if err != nil {
				return nil, err
			}
			best[name] = max(best[name], speed)
		}
	}
	return best, nil
}

// sampleGame is the start of a game of a bot against itself.
func (f *field) sampleGame(ctx context.Context, factory bots.Factory) (*rules.Record, error) {
	const plies = 60
	bot, err := factory(f.Seed)
	if err != nil {
		return nil, err
	}
	defer bot.Close()
	r := referee.New(f.Game.NewRecord(nil), referee.Terms{MaxPlies: plies, Dice: referee.SeededDice(f.Seed)})
	for !r.Ended() {
		if _, err := r.Ask(ctx, &engine.Bot{Thinker: bot}); err != nil {
			return nil, err
		}
	}
	return r.Record, nil
}

// speed searches each position of a game, over and over until even a coarse clock can time it.
func (f *field) speed(ctx context.Context, factory bots.Factory, moves []rules.Move) (float64, error) {
	const enough = 120 * time.Millisecond
	began, nodes := cputime.Used(), int64(1)
	for cputime.Used()-began < enough {
		bot, err := factory(f.Seed)
		if err != nil {
			return 0, err
		}
		record := f.Game.NewRecord(nil)
		for _, move := range moves {
			if !rules.Rolling(record.State()) {
				choice, err := bot.Move(ctx, record)
				if err != nil {
					return 0, err
				}
				nodes += choice.Nodes
			}
			_ = record.Play(move) // it came from a record
		}
		_ = bot.Close() // a search has nothing that can fail to close
	}
	return float64(nodes) / (cputime.Used() - began).Seconds(), nil
}
