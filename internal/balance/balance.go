// Package balance finds out whether a game is fair, by playing a bot against itself from the start.
//
// The games must differ, yet a random opening would hide an edge, or hand one out. So in its first few
// moves a search chooses by lot among those that it finds nearly equal. Dice and random playouts
// bring variety enough, and with those no lot is drawn.
package balance

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// A job with no number of games plays fewestGames, and then as many more as bring
	// the positions that it has seen to the budget, so that a small game shows a small edge.
	fewestGames, mostGames = 100, 5000
	budget                 = 25_000_000
	// batchGames bounds the records that are held at once.
	batchGames = 1000
)

// DefaultBots are the bots for somebody who has named none, the weakest first.
func DefaultBots(d *games.Definition) (specs []players.Spec) {
	for _, nodes := range []int64{100, 500, 2500} {
		s, separator := players.Analyst(d), ":"
		if s.Model != "" {
			separator = ","
		}
		s.Ceiling.Nodes, s.Name = nodes, fmt.Sprintf("%s%snodes=%d", s.Text, separator, nodes)
		specs = append(specs, s)
	}
	return specs
}

// A Job is one bot in all the seats of one game. Unless the bot is timed or has several threads,
// the seed decides the result, whatever the workers.
type Job struct {
	Game   *games.Definition
	Player players.Player
	// Games is 0 for a number that suits their cost.
	Games   int
	Seed    uint64
	Workers int
	// Progress, unless nil, is called from any goroutine. The total may grow.
	Progress func(done, total int)
}

// A game is one that has been played.
type game struct {
	record  *rules.Record
	outcome rules.Outcome
	nodes   int64
	round   int
	// first is the first move that was no roll, and opener the seat that made it.
	first  string
	opener int
}

// Run plays the games.
func (j Job) Run(ctx context.Context) (*Result, error) {
	release := j.Player.KeepAlive()
	defer release()
	workers := arena.Tournament{Players: []players.Player{j.Player}, Workers: j.Workers}.Concurrency()
	r := newResult(j)
	for total := cmp.Or(j.Games, fewestGames); r.Games < total; {
		batch := make([]game, min(total-r.Games, batchGames))
		var done atomic.Int64
		err := parallel.For(ctx, workers, len(batch), func(ctx context.Context, _, i int) (err error) {
			batch[i], err = j.play(ctx, r.Games+i)
			if j.Progress != nil {
				j.Progress(r.Games+int(done.Add(1)), total)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		var nodes int64
		for _, g := range batch {
			r.add(g)
			nodes += g.nodes
		}
		if j.Player.Model == players.NoModel { // a node is then a playout, of about half a game
			nodes *= int64(1 + r.Plies()/2)
		}
		if j.Games == 0 && r.Games == fewestGames && !j.Player.Timed() && !r.TooAlike() {
			total = int(min(budget*fewestGames/max(nodes, int64(r.Plies()*fewestGames), 1), mostGames)) / 100 * 100
		}
	}
	return r, nil
}

// dice are those of a game, and the number of its round. The games of a round have the same
// dice, handed on from seat to seat, so that most of their luck cancels.
func (j Job) dice(number int) (_ referee.Dice, round int) {
	if !rules.HasChance(j.Game.Rules) {
		return nil, number
	}
	seats := len(j.Game.Rules.Seats())
	shared := referee.SeededDice(seed.Derive(j.Seed, uint64(number/seats), 1))
	return func(seat, turn, roll int) float64 { return shared((seat+number)%seats, turn, roll) }, number / seats
}

func (j Job) play(ctx context.Context, number int) (g game, err error) {
	gameSeed := seed.Derive(j.Seed, uint64(number))
	terms := referee.Terms{MaxPlies: j.Game.MoveCap}
	g.record = j.Game.NewRecord(nil)
	terms.Dice, g.round = j.dice(number)
	var seated []*engine.Bot
	for seat := range j.Game.Rules.Seats() {
		bot, err := j.Player.Start(seed.Derive(gameSeed, uint64(seat)))
		if err != nil {
			return g, fmt.Errorf("%s cannot start: %w", j.Player.Name, err)
		}
		defer bot.Close() // a failure here changes no result
		bot.Thinker = varied(bot.Thinker, j.Player.Spec, j.Game.Rules, seed.Derive(gameSeed, uint64(seat), 1))
		seated = append(seated, bot)
	}
	r := referee.New(g.record, terms)
	for before := j.Game.Rules.Start(); !r.Ended(); {
		if g.first == "" {
			before.CopyFrom(g.record.State())
		}
		turn, err := r.Ask(ctx, seated[r.Mover()])
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return g, fmt.Errorf("%s: %w", j.Player.Name, err)
		}
		if g.first == "" && !turn.Rolled {
			g.first, g.opener = j.Game.Rules.FormatMove(before, turn.Move), before.Seat()
		}
		g.nodes += turn.Nodes
	}
	g.outcome, _ = r.Outcome()
	return g, nil
}
