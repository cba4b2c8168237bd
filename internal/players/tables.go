package players

import (
	"context"
	"fmt"
	"runtime"
	"strconv"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/options"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/rules"
)

func readPieces(d *games.Definition, r *options.Reader) *int {
	usual, most, want := 0, 0, "0, since the game has no endgame tables"
	if d.Endgames != nil {
		usual, most = d.Endgames.Pieces()
		want = fmt.Sprintf("0 for none, or a number of pieces from %d to %d", usual, most)
	}
	return options.Read(r, "tables", nil, want, func(text string) (*int, bool) {
		pieces, err := strconv.Atoi(text)
		return &pieces, err == nil && (pieces == 0 || pieces >= usual && pieces <= most)
	})
}

// tablePieces is the size of the bot's endgame tables, or 0. A timed search is by default given the
// largest that are built. Any other must play alike on every machine, and is given the usual ones.
func (s Spec) tablePieces(d *games.Definition) (int, error) {
	if s.Kind != Search || d.Endgames == nil {
		return 0, nil
	}
	usual, most := d.Endgames.Pieces()
	if s.Pieces != nil {
		if *s.Pieces > usual && !d.Endgames.Built(*s.Pieces) {
			return 0, remedy.BuildTables.For(fmt.Errorf("the endgame tables of %d pieces are not built", *s.Pieces), d.Rules.Name(), *s.Pieces)
		}
		return *s.Pieces, nil
	}
	for pieces := most; pieces > usual && s.limitedByTime(); pieces-- {
		if d.Endgames.Built(pieces) {
			return pieces, nil
		}
	}
	return usual, nil
}

func (s Spec) openTables(d *games.Definition) (rules.Tables, error) {
	pieces, err := s.tablePieces(d)
	if pieces == 0 {
		return nil, err
	}
	return d.Endgames.Open(context.Background(), pieces, runtime.GOMAXPROCS(0), nil)
}
