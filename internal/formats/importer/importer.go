// Package importer turns the games of PDN and PGN files into dataset shards.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/rules"
)

// A batch of games is replayed at once. It ends at either of these sizes.
const (
	batchGames = 1024
	batchBytes = 1 << 20
)

var (
	errUnfinished    = errors.New("the game is unfinished (*, or no result), so it has no winner")
	errDoubleForfeit = errors.New("the game is a double forfeit (0-0), so it has no winner")
)

// A Job is one import. Its callbacks come from the caller's
// goroutine in the order of the files, whatever the number of workers.
type Job struct {
	Paths   []string
	Decoder textfile.Decoder
	// Game is a spec, or empty for the game of the catalog that the first file holds.
	Game    string
	Catalog games.Catalog
	Keep    datasets.Keep
	Workers int

	// Save stores a shard, which is reused afterwards.
	Save func(*datasets.Shard) error
	// Identified, unless nil, is told which game the first file holds, if Game did not say.
	Identified func(path string, d *games.Definition)
	// Problem is told of each skipped game, and each file that cannot be read to its end.
	Problem func(error)
	// Progress is told how many of the files' stored bytes have been read.
	Progress func(bytes int64)
}

// Totals count what an import has saved and passed over.
type Totals struct {
	Games   int64 `json:"games"`
	Skipped int64 `json:"skipped"`
	Rows    int64 `json:"rows"`
	// BadFiles counts those that could not be read to their end.
	BadFiles int `json:"bad_files"`
}

// Check says why a finished import is not to be kept. Part of one never replaces a dataset.
func (t Totals) Check(keep datasets.Keep, replaces bool) error {
	const unwritten = "nothing was written"
	switch {
	case t.Games == 0:
		return errors.New("no game could be imported, and " + unwritten)
	case t.Rows == 0 && keep == datasets.Winners:
		return remedy.Keep.For(errors.New("there is nothing to learn from, since no winner made a move, and "+unwritten), datasets.Unbeaten)
	case t.Rows == 0:
		return errors.New("there is nothing to learn from, since the games have no moves to keep, and " + unwritten)
	case t.BadFiles > 0 && replaces:
		return fmt.Errorf("%d of the files could not be read to the end, so the old dataset stays and %s", t.BadFiles, unwritten)
	}
	return nil
}

type run struct {
	Job
	Totals
	game  *games.Definition
	shard *datasets.Shard
	notes []datasets.Note
	bytes int64 // of the files that are done
}

// Run imports the files in level memory.
func (j Job) Run(ctx context.Context) (Totals, error) {
	r := &run{Job: j}
	for _, path := range j.Paths {
		if err := r.importFile(ctx, path); err != nil {
			return r.Totals, err
		}
	}
	err := r.flush()
	return r.Totals, err
}

// importFile fails only for what ends the whole import.
func (r *run) importFile(ctx context.Context, path string) error {
	catalog := r.Catalog
	if r.game != nil { // the first of a catalog wins where a file fits several
		catalog = slices.Concat(games.Catalog{r.game}, catalog)
	}
	reader, game, err := gamefile.Open(path, r.Decoder, catalog, r.Game)
	if err != nil {
		r.badFile(err)
		return nil
	}
	defer reader.Close()
	for found := false; err == nil; {
		var batch []*pgn.Entry
		batch, err = nextBatch(reader)
		found = found || len(batch) > 0
		switch {
		case !found && errors.Is(err, io.EOF):
			err = fmt.Errorf("%s holds no game in PDN or PGN", path)
		case len(batch) == 0:
		case r.game != nil && r.game != game:
			err = fmt.Errorf("%s holds games of %s, not of %s like the files before it", path, game.Rules.Name(), r.game.Rules.Name())
		default:
			if r.game == nil && r.Game == "" && r.Identified != nil {
				r.Identified(path, game)
			}
			r.game = game
			if err := r.importBatch(ctx, path, batch); err != nil {
				return err
			}
		}
		r.Progress(r.bytes + reader.Offset())
	}
	r.bytes += reader.Offset()
	if !errors.Is(err, io.EOF) {
		r.badFile(err)
	}
	return nil
}

func (r *run) badFile(err error) {
	r.BadFiles++
	r.Problem(err)
}

func nextBatch(reader *pgn.Reader) (batch []*pgn.Entry, err error) {
	for size := 0; size < batchBytes && len(batch) < batchGames; {
		entry, err := reader.Scan()
		if err != nil {
			return batch, err
		}
		batch, size = append(batch, entry), size+entry.Size
	}
	return batch, nil
}

func (r *run) importBatch(ctx context.Context, path string, batch []*pgn.Entry) error {
	played, faults := make([]*pgn.Game, len(batch)), make([]error, len(batch))
	err := parallel.For(ctx, r.Workers, len(batch), func(_ context.Context, _, i int) error {
		played[i], faults[i] = batch[i].Replay(r.game.Rules)
		return nil
	})
	for i := 0; i < len(batch) && err == nil; i++ {
		if g := played[i]; faults[i] == nil && g.Outcome != nil {
			err = r.add(g)
			continue
		}
		r.Skipped++
		noWinner := &pgn.Error{File: path, Game: batch[i].Number, Line: batch[i].Line, Err: errUnfinished}
		if played[i].DoubleForfeit {
			noWinner.Err = errDoubleForfeit
		}
		r.Problem(cmp.Or[error](faults[i], noWinner))
	}
	return err
}

func (r *run) add(g *pgn.Game) error {
	if r.shard == nil {
		source := datasets.ImportPrefix + filepath.Base(r.Paths[0])
		if len(r.Paths) > 1 {
			source += fmt.Sprintf(" and %d more", len(r.Paths)-1)
		}
		r.shard = datasets.NewShard(r.game.Rules, r.Keep, source, 0)
	}
	var players [rules.MaxSeats]string
	for seat := range r.shard.Seats {
		players[seat] = fmt.Sprintf("%.100s", cmp.Or(g.Player(seat), "?"))
	}
	state := r.game.Rules.Start()
	state.CopyFrom(g.Record.Start())
	r.notes = r.notes[:0]
	for ply, m := range g.Record.Moves() {
		note := datasets.Note{Bot: players[state.Seat()]}
		if rules.Rolling(state) {
			note.Bot = datasets.DiceBot
		} else if len(g.Notes) > 0 {
			note.Score, note.Scored = expectation(g.Eval(ply, state.Seat()))
		}
		r.notes = append(r.notes, note)
		state.Play(state, m)
	}
	r.shard.Add(g.Record, *g.Outcome, r.notes)
	if r.shard.Len() < datasets.ShardRows {
		return nil
	}
	return r.flush()
}

// expectation takes centipawns as those of an outside engine in self-play are taken.
func expectation(centipawns int, found bool) (float32, bool) {
	if max(centipawns, -centipawns) == pgn.CertainWin {
		return float32(1+centipawns/pgn.CertainWin) / 2, found
	}
	return search.Expectation(centipawns), found
}

func (r *run) flush() error {
	if r.shard == nil || r.shard.Played == 0 {
		return nil
	}
	if err := r.Save(r.shard); err != nil {
		return err
	}
	r.Games, r.Rows = r.Games+r.shard.Played, r.Rows+int64(r.shard.Len())
	r.shard.Reset(r.Games)
	return nil
}
