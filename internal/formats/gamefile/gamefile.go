// Package gamefile opens a PDN or PGN file as one of the games of a catalog.
package gamefile

import (
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules"
)

// Open reads a file as the game that gameSpec names. Where that is empty, the file's
// tags, moves and extension tell which game of the catalog it holds.
func Open(path string, decoder textfile.Decoder, catalog games.Catalog, gameSpec string) (*pgn.Reader, *games.Definition, error) {
	d, err := catalog.Find(gameSpec)
	if err != nil {
		return nil, nil, &games.SpecError{Err: err}
	}
	r, err := pgn.Open(path, decoder, d.Rules)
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
	candidates := make([]rules.Game, len(catalog))
	for i, d := range catalog {
		candidates[i] = d.Rules
	}
	i, err := r.Identify(candidates)
	if err != nil {
		return nil, err
	}
	return catalog[i], nil
}

// Note says which game a file was taken for, where its extension suggests the catalog's
// default. It is "" where that goes without saying.
func Note(path string, d *games.Definition, catalog games.Catalog) string {
	if d == catalog[0] || pgn.Extension(d.Rules) != pgn.Extension(catalog[0].Rules) {
		return ""
	}
	return path + " holds games of " + d.Rules.Name()
}
