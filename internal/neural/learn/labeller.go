package learn

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A Labeller turns recorded games into samples.
type Labeller struct {
	Kind nn.Kind
	// Keep says whose moves a policy learns. A value network needs everyone's.
	Keep datasets.Keep
	// Lambda is the weight of what follows against a position's own search
	// score, and Discount what a result keeps for each ply that it lies ahead.
	Lambda, Discount float32
	// Guides says that a value network has move tables, and so learns the moves as well.
	Guides bool
}

// noChoice stands for a move that teaches nothing.
const noChoice = ^rules.Move(0)

// Empty returns an empty set for the labeller to add to.
func (l Labeller) Empty(game rules.Game) Samples {
	samples := NewSamples(l.Kind, game)
	if l.Guides {
		samples.Size += 4
	}
	return samples
}

// searchers are the seats whose bots gave scores. A move of theirs that has none was forced, or noise.
func searchers(shard *datasets.Shard, game datasets.Game) (searches [rules.MaxSeats]bool) {
	for i := game.Start; i < game.End; i++ {
		if row := shard.Row(i); row.Scored() && !strings.HasPrefix(shard.Source, datasets.ImportPrefix) {
			searches[row.Seat] = true
		}
	}
	return searches
}

// Append adds the samples of one game, using state as scratch. A random opening
// teaches nothing, and is left out.
func (l Labeller) Append(samples *Samples, shard *datasets.Shard, game datasets.Game, state rules.State) error {
	for game.Start < game.End && shard.Bot(game.Start) == datasets.OpeningBot {
		game.Start++
	}
	if l.Kind == nn.PolicyKind {
		return l.appendMoves(samples, shard, game, state)
	}
	return l.appendTargets(samples, shard, game, state)
}

// appendMoves leaves out moves that were no choice: rolls, forced ones, and a searching
// bot's noise.
func (l Labeller) appendMoves(samples *Samples, shard *datasets.Shard, game datasets.Game, state rules.State) error {
	searches := searchers(shard, game)
	var moves []rules.Move
	for i := game.Start; i < game.End; i++ {
		row := shard.Row(i)
		searched := searches[row.Seat]
		if searched && !row.Scored() || !l.Keep.Keeps(game.Results[:shard.Seats], int(row.Seat)) {
			continue
		}
		if !searched {
			if err := state.Unpack(shard.Position(i)); err != nil {
				return err
			}
			moves = state.AppendMoves(moves[:0])
			if len(moves) == 1 || rules.Rolling(state) {
				continue
			}
		}
		samples.Data = binary.LittleEndian.AppendUint32(append(samples.Data, shard.Position(i)...), uint32(row.Move))
	}
	return nil
}

// appendTargets blends the searches' scores backward from the game's result.
func (l Labeller) appendTargets(samples *Samples, shard *datasets.Shard, game datasets.Game, state rules.State) error {
	test, outputs := newQuietTest(state), mlp.ValueOutputs(shard.Seats)
	var searches [rules.MaxSeats]bool
	if l.Guides {
		searches = searchers(shard, game)
	}
	seats, targets := shard.Seats, game.Results
	if last := shard.Row(game.End - 1); seats == 2 && last.Scored() && targets[0] != targets[1] {
		// The win may have been adjudicated, and the score says how far off it was.
		targets[last.Seat], targets[1-last.Seat] = last.Score, 1-last.Score
	}
	for i := game.End - 1; i >= game.Start; i-- {
		row := shard.Row(i)
		mover := int(row.Seat)
		if row.Scored() {
			targets[mover] = l.Lambda*targets[mover] + (1-l.Lambda)*row.Score
			if seats == 2 {
				targets[1-mover] = 1 - targets[mover]
			}
		}
		for seat := range seats {
			targets[seat] = 0.5 + l.Discount*(targets[seat]-0.5)
		}
		quiet, err := test.passes(shard.Position(i), row.Move)
		if err != nil {
			return err
		}
		if !quiet {
			continue
		}
		samples.Data = append(samples.Data, shard.Position(i)...)
		for after := range outputs {
			samples.Data = binary.LittleEndian.AppendUint32(samples.Data, math.Float32bits(targets[(mover+after)%seats]))
		}
		if l.Guides {
			played := row.Move
			if searches[mover] && !row.Scored() {
				played = noChoice
			}
			samples.Data = binary.LittleEndian.AppendUint32(samples.Data, uint32(played))
		}
	}
	return nil
}
