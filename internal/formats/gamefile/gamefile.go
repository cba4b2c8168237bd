// Package gamefile opens a file of games as one of the games of a catalog, and saves one game.
package gamefile

import (
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules"
)

// Open reads a file as the game that gameSpec names. Where that is empty, the file's
// tags, moves and extension tell which game of the catalog it holds.
func Open(path string, decoder textfile.Decoder, catalog games.Catalog, gameSpec string) (*pgn.Reader, *games.Definition, error) {
	d, err := catalog.Find(gameSpec)
	if err != nil {
		return nil, nil, &spec.Error{Err: err}
	}
	r, err := pgn.Open(path, decoder)
	if err != nil || gameSpec != "" {
		return r, d, err
	}
	if d, err = Identify(r, catalog); err != nil {
		_ = r.Close() // nothing was written
		return nil, nil, err
	}
	return r, d, nil
}

// Identify is [pgn.Reader.Identify] for the games of a catalog.
func Identify(r *pgn.Reader, catalog games.Catalog) (*games.Definition, error) {
	i, err := r.Identify(Rules(catalog))
	if err != nil {
		return nil, err
	}
	return catalog[i], nil
}

// Rules lists those of a catalog's games.
func Rules(catalog games.Catalog) []rules.Game {
	all := make([]rules.Game, len(catalog))
	for i, d := range catalog {
		all[i] = d.Rules
	}
	return all
}

// Note says which game a file was taken for. It is "" in a program of one game.
func Note(path string, d *games.Definition, catalog games.Catalog) string {
	if len(catalog) == 1 {
		return ""
	}
	return path + " holds games of " + d.Rules.Name()
}
