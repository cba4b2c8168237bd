// Package export writes datasets and models in the formats of other programs:
// PDN and PGN, plain CSV and Parquet tables, and ONNX.
package export

import (
	"context"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
)

// A Dataset is the shards to export. One of them is in memory at a time.
type Dataset struct {
	Game  *games.Definition
	Files []datasets.File
	// Progress, unless nil, is told how many rows are done.
	Progress func(rows int64)
}

// Totals count what was written.
type Totals struct {
	Games int64 `json:"games"`
	Rows  int64 `json:"rows"`
}

func (d Dataset) eachGame(ctx context.Context, visit func(*datasets.Shard, datasets.Game) error) (Totals, error) {
	var totals Totals
	for _, file := range d.Files {
		shard, err := datasets.Load(file.Path, d.Game.Rules)
		if err != nil {
			return totals, err
		}
		for _, game := range shard.Games {
			if err := ctx.Err(); err != nil {
				return totals, err
			}
			if err := visit(shard, game); err != nil {
				return totals, err
			}
			totals.Games, totals.Rows = totals.Games+1, totals.Rows+int64(game.End-game.Start)
			if d.Progress != nil {
				d.Progress(totals.Rows)
			}
		}
	}
	return totals, nil
}
