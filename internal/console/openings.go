package console

import (
	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/openings"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules"
)

// OpeningFlags choose the lines that games begin with.
type OpeningFlags struct {
	// Path is empty unless a file was given.
	Path *string
	// Decoder is that of UTF-8, unless the command replaces it.
	Decoder *textfile.Decoder
	depth   *int
}

// AddOpeningFlags adds --openings, whose help ends with more, and --openings-depth.
func AddOpeningFlags(cmd *cobra.Command, more string) OpeningFlags {
	return OpeningFlags{
		Path:    PathFlag(cmd, "openings", "begin each game with a line of this `file`: PDN, PGN, or a position a line"+more, "pdn", "pgn", "epd", "fen", "txt"),
		Decoder: new(textfile.Decoder),
		depth:   CountFlag(cmd, "openings-depth", 0, 1, 1e6, "take only so many plies from each game in --openings"),
	}
}

// Read returns d and no openings without the flag. Unless the game is known, the file chooses it.
func (f OpeningFlags) Read(cmd *cobra.Command, catalog games.Catalog, d *games.Definition, known bool) (*games.Definition, []*rules.Record, error) {
	switch {
	case *f.Path == "" && *f.depth > 0:
		return nil, nil, Usagef("--openings-depth needs --openings")
	case *f.Path == "":
		return d, nil, nil
	case known:
		catalog = games.Catalog{d}
	}
	set, err := openings.Read(cmd.Context(), *f.Path, *f.Decoder, catalog, *f.depth)
	for _, note := range set.Notes() {
		Notef(cmd, "%s: %s", display.Printable(*f.Path), note)
	}
	return set.Game, set.Records, err
}
