package games

import (
	"context"
	"fmt"
	"runtime"
	"strconv"

	"github.com/kingmaker/kingmaker/internal/remedy"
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
}

// StoredEndgames are [Endgames] that keep their tables in files.
type StoredEndgames interface {
	Endgames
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

// takeTables opens those that a search's option names. A timed search is by default
// given the largest that are built. Any other must play alike on every machine, and is
// given the usual ones.
func (d *Definition) takeTables(options *Options) (rules.Tables, error) {
	if d.Endgames == nil {
		read(options, "tables", 0, "0, since the game has no endgame tables", func(text string) (int, bool) { return 0, text == "0" })
		return nil, nil
	}
	usual, most := d.Endgames.Pieces()
	pieces := usual
	for larger := usual + 1; larger <= most && timed(options.taken); larger++ {
		if d.Endgames.Built(larger) {
			pieces = larger
		}
	}
	want := fmt.Sprintf("0 for none, or a number of pieces from %d to %d", usual, most)
	pieces = read(options, "tables", pieces, want, func(text string) (int, bool) {
		value, err := strconv.Atoi(text)
		return value, err == nil && (value == 0 || value >= usual && value <= most)
	})
	switch {
	case pieces == 0 || options.err != nil:
		return nil, nil
	case pieces > usual && !d.Endgames.Built(pieces):
		return nil, remedy.BuildTables.For(fmt.Errorf("the endgame tables of %d pieces are not built", pieces), d.Rules.Name(), pieces)
	}
	return d.Endgames.Open(context.Background(), pieces, runtime.GOMAXPROCS(0), nil)
}
