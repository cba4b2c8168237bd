package games

import (
	"context"

	"github.com/kingmaker/kingmaker/rules"
)

// Endgames are the source of a game's endgame tables, which come in sizes by the most
// pieces that they cover. They are safe for concurrent use.
type Endgames interface {
	// Pieces gives the usual size, which is built when first needed, and the largest.
	Pieces() (usual, most int)
	// Built reports whether a size has been built before.
	Built(pieces int) bool
	// Open returns the tables of one size, and builds them if it must. progress,
	// unless nil, then hears of it: first with 0 done, and after that from any worker.
	Open(ctx context.Context, pieces, workers int, progress func(done, total int64)) (rules.Tables, error)
	// Path is the file of one size, or empty if there is nowhere to keep it.
	Path(pieces int) string
	// Store is Open for tables that must be in their file afterwards. It fails where Open
	// would make do with memory.
	Store(ctx context.Context, pieces, workers int, progress func(done, total int64)) (rules.Tables, error)
}

// Tables returns the game's usual endgame tables, whatever others are built, or nil if
// it has none.
func (d *Definition) Tables(ctx context.Context, workers int) (rules.Tables, error) {
	if d.Endgames == nil {
		return nil, nil
	}
	usual, _ := d.Endgames.Pieces()
	return d.Endgames.Open(ctx, usual, workers, nil)
}
