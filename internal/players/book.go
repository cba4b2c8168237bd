package players

import (
	"errors"
	"fmt"
	"io"

	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules"
)

// maxBookPositions bounds a book, which is held in memory.
const maxBookPositions = 2_000_000

func readBook(game rules.Game, path string) (*engine.Book, error) {
	reader, err := pgn.Open(path, textfile.Decoder{})
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	reader.AllowList(game)
	book := new(engine.Book)
	for book.Positions() <= maxBookPositions {
		entry, err := reader.Scan()
		switch {
		case errors.Is(err, io.EOF) && book.Positions() == 0:
			return nil, fmt.Errorf("the book %s holds no moves of %s: give a PDN or PGN file", path, game.Name())
		case errors.Is(err, io.EOF):
			return book, nil
		case err != nil:
			return nil, err
		}
		tree, err := entry.Tree(game)
		if err != nil {
			return nil, err
		}
		// A repertoire is mostly variations.
		tree.Walk(func(n *pgn.Node, before *pgn.Cursor) {
			if before != nil && n.Unplayed == "" {
				book.Add(before.State(), n.Move)
			}
		})
	}
	return nil, fmt.Errorf("the book %s has more than %d positions", path, maxBookPositions)
}
