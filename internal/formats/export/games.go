package export

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

// Games writes the dataset as PDN or PGN, with its scores. It must have kept every move.
func (d Dataset) Games(ctx context.Context, w io.Writer) (Totals, error) {
	if err := d.require("whole games need them all"); err != nil {
		return Totals{}, err
	}
	var text []byte
	return d.eachGame(ctx, func(shard *datasets.Shard, game datasets.Game) error {
		g, err := d.rebuild(shard, game)
		if err != nil {
			return fmt.Errorf("game %d of the dataset: %w", game.Number, err)
		}
		text = pgn.Append(text[:0], g)
		_, err = w.Write(text)
		return err
	})
}

func (d Dataset) rebuild(shard *datasets.Shard, game datasets.Game) (*pgn.Game, error) {
	start := d.Game.Rules.Start()
	if err := start.Unpack(shard.Position(game.Start)); err != nil {
		return nil, err
	}
	record, err := d.replay(shard, game, start)
	if old := pgn.UnderOldRules(d.Game.Rules, start); old != nil && (err != nil || !endsWith(record, game)) {
		if oldRecord, oldErr := d.replay(shard, game, old); oldErr == nil && (err != nil || endsWith(oldRecord, game)) {
			record, err = oldRecord, nil
		}
	}
	if err != nil {
		return nil, err
	}
	players := make([]string, shard.Seats)
	for i := game.Start; i < game.End; i++ {
		if bot := shard.Bot(i); bot != datasets.DiceBot {
			players[shard.Row(i).Seat] = bot // the last to move for a seat, since openings are drawn by lot
		}
	}
	g := pgn.NewGame(record, players...)
	g.Tags.Set("Event", shard.Source)
	g.Tags.Set("Round", strconv.FormatInt(game.Number+1, 10))
	for i := game.Start; i < game.End; i++ {
		if row := shard.Row(i); row.Scored() {
			g.AddEval(i-game.Start, int(row.Seat), centipawns(row))
		}
	}
	if !endsWith(record, game) {
		g.Outcome = &rules.Outcome{Scores: game.Results}
	}
	return g, nil
}

// replay plays a game's moves, each of which must lead to the position of the next row.
func (d Dataset) replay(shard *datasets.Shard, game datasets.Game, start rules.State) (*rules.Record, error) {
	record, stored := d.Game.NewRecord(start), d.Game.Rules.Start()
	for i := game.Start; i < game.End; i++ {
		row := shard.Row(i)
		if err := stored.Unpack(shard.Position(i)); err != nil {
			return nil, err
		}
		if stored.Hash() != record.State().Hash() {
			return nil, fmt.Errorf("moves are missing before ply %d", row.Ply)
		}
		if err := record.Play(row.Move); err != nil {
			return nil, err
		}
	}
	return record, nil
}

// endsWith reports whether the rules give a record the stored results.
func endsWith(record *rules.Record, game datasets.Game) bool {
	outcome, ended := record.Outcome()
	return ended && outcome.Scores == game.Results
}
