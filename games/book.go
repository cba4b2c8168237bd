package games

import (
	"errors"
	"fmt"
	"io"

	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
)

// maxBookPositions bounds a book, which is held in memory.
const maxBookPositions = 2_000_000

// takeBook gives a player the opening book that its spec names, if it names one.
func (d *Definition) takeBook(player *Player, options *Options) error {
	path, given := options.take("book")
	if !given {
		return nil
	}
	if path == "" {
		return &SpecError{errors.New("book is empty: give a PDN or PGN file")}
	}
	book, err := d.readBook(path)
	if err != nil {
		return err
	}
	player.New, player.Book = book.Before(player.New), book.Name()
	return nil
}

func (d *Definition) readBook(path string) (*engine.Book, error) {
	reader, err := pgn.Open(path, textfile.Decoder{}, d.Rules)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	reader.AllowList(d.Rules)
	book := new(engine.Book)
	for book.Positions() <= maxBookPositions {
		entry, err := reader.Scan()
		switch {
		case errors.Is(err, io.EOF) && book.Positions() == 0:
			return nil, fmt.Errorf("the book %s holds no moves of %s: give a PDN or PGN file", path, d.Rules.Name())
		case errors.Is(err, io.EOF):
			return book, nil
		case err != nil:
			return nil, err
		}
		tree, err := entry.Tree(d.Rules)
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
