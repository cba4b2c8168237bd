package datasets

import (
	"errors"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/rules"
)

// A foreign shard is one that another program, such as pandas or DuckDB, has written again. It
// may have lost its metadata, and its rows may be any of the original's, in any order.

// foreignSource is the Source of a shard without metadata.
const foreignSource = "a dataset that another program wrote"

var (
	errNoMetadata = remedy.NameGame.For(errors.New("not a Kingmaker dataset: another program wrote this Parquet file, and it names no game"))
	errTable      = errors.New("not a dataset, but a table that train export wrote for other programs: give the dataset that it was made from")
)

func isForeign(file *parquet.File) bool {
	_, versioned := file.Lookup(keyPrefix + "version")
	return !versioned || !strings.Contains(file.Metadata().CreatedBy, "parquet-go")
}

// statForeign describes a shard without metadata by its rows.
func statForeign(path string, game rules.Game) (File, error) {
	info := File{Path: path}
	err := withFile(path, func(r *reader) error {
		s, err := loadFile(r, game)
		if err == nil {
			info.Header, info.Rows, info.Bytes = s.Header, r.file.NumRows(), r.file.Size()
		}
		return err
	})
	return info, err
}

// inferKeep is Winners if no row is another's, since a value network must not be fitted to those alone.
func (s *Shard) inferKeep() Keep {
	for _, game := range s.Games {
		for _, row := range s.rows[game.Start:game.End] {
			if !Winners.Keeps(game.Results[:s.Seats], int(row.Seat)) {
				return All
			}
		}
	}
	return Winners
}
