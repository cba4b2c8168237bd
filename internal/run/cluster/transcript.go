package cluster

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/selfplay"
)

// A transcript is a shard as it travels: what the search chose in a span's games, as
// a move and its score's bits, each 32 bits little-endian. All else is worked out again
// by whoever reads it, so a worker has no say in an opening, a position or a result.
type transcript []byte

const (
	choiceBytes = 8
	unscored    = math.MaxUint32
)

// forSpan is a span of a generation's job, for one thread. It waits for no core, since a fit may hold them all
// while workers wait for their results to be taken.
func forSpan(j selfplay.Job, s span) selfplay.Job {
	j.First, j.Games, j.Workers, j.Cores, j.Progress = s.First, s.Games, 1, nil, nil
	return j
}

// withBots seats other bots under the name of a job's one player.
func withBots(j selfplay.Job, factory bots.Factory) selfplay.Job {
	j.Players = []players.Player{players.Named(j.Players[0].Name, factory)}
	return j
}

// transcribe plays a job of one span.
func transcribe(ctx context.Context, j selfplay.Job) (t transcript, err error) {
	err = withBots(j, func(seed uint64) (bots.Bot, error) {
		bot, err := j.Players[0].Factory(seed)
		return recorder{bot, &t}, err
	}).Play(ctx, nil)
	return t, err
}

type recorder struct {
	bots.Bot
	out *transcript
}

func (r recorder) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	choice, err := r.Bot.Move(ctx, record)
	score := uint32(unscored)
	if choice.Depth > 0 {
		score = math.Float32bits(choice.Score)
	}
	*r.out = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(*r.out, uint32(choice.Move)), score)
	return choice, err
}

// replay plays a job of one span with the transcript in the place of the search. It fails
// unless every move is legal and the games end just where the transcript does.
func (t transcript) replay(ctx context.Context, j selfplay.Job) (*datasets.Shard, error) {
	r := &reader{t}
	shard, err := playShard(ctx, withBots(j, func(uint64) (bots.Bot, error) { return r, nil }))
	if err == nil && len(r.rest) > 0 {
		err = errors.New("moves follow the end of the last game")
	}
	return shard, err
}

type reader struct{ rest transcript }

func (r *reader) Move(context.Context, *rules.Record) (choice bots.Choice, err error) {
	if len(r.rest) < choiceBytes {
		return choice, errors.New("the moves stop before the game has ended")
	}
	choice.Move = rules.Move(binary.LittleEndian.Uint32(r.rest))
	if score := binary.LittleEndian.Uint32(r.rest[4:]); score != unscored {
		choice.Depth, choice.Score = 1, math.Float32frombits(score)
		if !(choice.Score >= 0 && choice.Score <= 1) {
			return choice, fmt.Errorf("the score %v is outside 0 to 1", choice.Score)
		}
	}
	r.rest = r.rest[choiceBytes:]
	return choice, nil
}

func (*reader) Close() error { return nil }

// playShard plays a job of one span into one shard.
func playShard(ctx context.Context, j selfplay.Job) (*datasets.Shard, error) {
	all := datasets.NewShard(j.Game.Rules, j.Keep, j.Source, j.First)
	return all, j.Play(ctx, func(s *datasets.Shard) error {
		if all.Played == 0 {
			*all, *s = *s, *all // which spares a copy, and leaves the job an empty shard to use again
		} else {
			all.Append(s)
		}
		return nil
	})
}

// audit searches one of a shard's games again, and fails if a move or a score differs.
func audit(ctx context.Context, j selfplay.Job, shard *datasets.Shard, game datasets.Game) error {
	own, err := playShard(ctx, forSpan(j, span{game.Number, 1}))
	if err != nil {
		return err
	}
	// Games that agree so far end together, so no row is missing from either.
	for i := range min(own.Len(), game.End-game.Start) {
		if a, b := own.Row(i), shard.Row(game.Start+i); a.Move != b.Move || math.Float32bits(a.Score) != math.Float32bits(b.Score) {
			return fmt.Errorf("game %d, ply %d: the coordinator's search finds another move or score", game.Number, i)
		}
	}
	return nil
}
