package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/kingmaker/kingmaker/datasets"
)

// Text writes a line "POSITION | SCORE | RESULT" for each position that a search has scored. The score
// is in centipawns and the result 1.0, 0.5 or 0.0, both for the first seat. Rows counts the lines.
func (d Dataset) Text(ctx context.Context, w io.Writer) (Totals, error) {
	game := d.Game.Rules
	if seats := len(game.Seats()); seats != 2 {
		return Totals{}, fmt.Errorf("a score for the first seat needs a game for two, and %s has %d seats", game.Name(), seats)
	}
	if err := d.require("their results alone would mislead a network"); err != nil {
		return Totals{}, err
	}
	out, state, lines := bufio.NewWriter(w), game.Start(), int64(0)
	totals, err := d.eachGame(ctx, func(shard *datasets.Shard, g datasets.Game) error {
		for i := g.Start; i < g.End; i++ {
			row := shard.Row(i)
			if !row.Scored() {
				continue
			}
			if err := state.Unpack(shard.Position(i)); err != nil {
				return err
			}
			score := centipawns(row) * (1 - 2*int(row.Seat))
			if _, err := fmt.Fprintf(out, "%s | %d | %.1f\n", game.FormatPosition(state), score, g.Results[0]); err != nil {
				return err
			}
			lines++
		}
		return nil
	})
	if totals.Rows = lines; err == nil && lines == 0 {
		err = errors.New("no move of the dataset has a score: record bots that search, or import games with evaluations")
	}
	return totals, cmp.Or(err, out.Flush())
}
