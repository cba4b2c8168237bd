// Package export writes datasets and models in the formats of other programs:
// PDN and PGN, scored positions as text, plain CSV and Parquet tables, and ONNX.
package export

import (
	"context"
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/nn"
)

// A Dataset is the shards to export. One of them is in memory at a time.
type Dataset struct {
	Game  *games.Definition
	Files []datasets.File
	// Kind and Encoder choose the inputs that a table has.
	Kind    nn.Kind
	Encoder encode.Encoder
	// Progress, unless nil, is told how many rows are done.
	Progress func(rows int64)
}

// Totals count what was written.
type Totals struct {
	Games int64 `json:"games"`
	Rows  int64 `json:"rows"`
	// Encoding is that of a table's inputs.
	Encoding string `json:"encoding,omitempty"`
}

// require refuses a dataset that did not keep every move.
func (d Dataset) require(reason string) error {
	for _, file := range d.Files {
		if file.Keep != datasets.All {
			return remedy.Keep.For(fmt.Errorf("%s keeps only the moves of the %s, and %s", file.Path, file.Keep, reason), datasets.All)
		}
	}
	return nil
}

// centipawns is the reverse of [search.Expectation], which gave an outside engine's score its place in a dataset.
func centipawns(row datasets.Row) int {
	p := float64(row.Score)
	return int(math.Round(max(-pgn.CertainWin, min(nn.UnitsPerLogit*math.Log(p/(1-p)), pgn.CertainWin))))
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
