package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

// Games writes the dataset as PDN or PGN. It must have kept every move.
func (d Dataset) Games(ctx context.Context, w io.Writer) (Totals, error) {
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
	record, players := d.Game.NewRecord(start), make([]string, shard.Seats)
	var packed []byte
	for i := game.Start; i < game.End; i++ {
		row := shard.Row(i)
		if packed = record.State().AppendPacked(packed[:0]); !bytes.Equal(packed, shard.Position(i)) {
			return nil, fmt.Errorf("moves are missing before ply %d", row.Ply)
		}
		if err := record.Play(row.Move); err != nil {
			return nil, err
		}
		players[row.Seat] = shard.Bot(i) // the last to move for a seat, since openings are drawn by lot
	}
	g := pgn.NewGame(record, players...)
	g.Tags.Set("Event", shard.Source)
	g.Tags.Set("Round", strconv.FormatInt(game.Number+1, 10))
	if g.Outcome == nil || g.Outcome.Scores != game.Results {
		g.Outcome = &rules.Outcome{Scores: game.Results}
	}
	return g, nil
}
