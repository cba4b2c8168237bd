package train

import (
	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/openings"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules"
)

// openingFlags choose the lines that self-play begins with.
type openingFlags struct {
	path  *string
	depth *int
}

func addOpeningFlags(cmd *cobra.Command, usage string) openingFlags {
	return openingFlags{
		path:  pathFlag(cmd, "openings", "begin each game with a line of this `file`: PDN, PGN, or a position a line"+usage, "pdn", "pgn", "epd", "fen", "txt"),
		depth: console.CountFlag(cmd, "openings-depth", 0, 1, 1e6, "take only so many plies from each game in --openings"),
	}
}

// read returns d and no openings without the flag. Unless the game is known, the file chooses it.
func (f openingFlags) read(cmd *cobra.Command, catalog games.Catalog, d *games.Definition, known bool) (*games.Definition, []*rules.Record, error) {
	switch {
	case *f.path == "" && *f.depth > 0:
		return nil, nil, console.Usagef("--openings-depth needs --openings")
	case *f.path == "":
		return d, nil, nil
	case known:
		catalog = games.Catalog{d}
	}
	set, err := openings.Read(cmd.Context(), *f.path, textfile.Decoder{}, catalog, *f.depth)
	for _, note := range set.Notes() {
		console.Notef(cmd, "%s: %s", console.Printable(*f.path), note)
	}
	return set.Game, set.Records, err
}
