package play

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

// A setup is the flags that choose a game and a position in it.
type setup struct {
	cmd                  *cobra.Command
	catalog              games.Catalog
	game, position, load *string
	number               *int
	decoder              *textfile.Decoder
	// loaded is the game of --load, once it has been opened.
	loaded *pgn.Game
}

func setupFlags(cmd *cobra.Command, catalog games.Catalog) *setup {
	s := &setup{
		cmd:      cmd,
		catalog:  catalog,
		game:     console.GameFlag(cmd),
		position: cmd.Flags().String("position", "", "the `position`, in the game's notation (default: the start)"),
		load:     cmd.Flags().String("load", "", "a PDN or PGN `file`, to go on from the end of a game in it"),
		number:   console.CountFlag(cmd, "number", 1, 1, math.MaxInt32, "which game of the file to load"),
		decoder:  console.EncodingFlag(cmd),
	}
	console.Suggest(cmd, "position")
	return s
}

// open returns the game and its record so far. The bots' models may name the game.
func (s *setup) open(botSpecs ...string) (*games.Definition, *rules.Record, error) {
	given := s.cmd.Flags().Changed
	switch {
	case given("position") && given("load"):
		return nil, nil, console.Usagef("give --position or --load, not both")
	case given("number") && !given("load"):
		return nil, nil, console.Usagef("--number picks a game of the file that --load names")
	case given("load"):
		return s.loadGame()
	}
	d, err := players.Game(s.catalog, *s.game, botSpecs...)
	if err != nil {
		return nil, nil, err
	}
	var start rules.State
	if given("position") {
		if start, err = d.Rules.ParsePosition(*s.position); err != nil {
			return nil, nil, console.Usagef("%s: %w", d.Rules.Name(), err)
		}
	}
	return d, rules.NewRecord(d.Rules, start), nil
}

func (s *setup) loadGame() (*games.Definition, *rules.Record, error) {
	reader, d, err := openGames(s.cmd, *s.load, *s.decoder, s.catalog, *s.game)
	if err != nil {
		return nil, nil, err
	}
	defer reader.Close()
	for count := 0; s.cmd.Context().Err() == nil; count++ {
		entry, err := reader.Scan()
		switch {
		case errors.Is(err, io.EOF) && count == 0:
			return nil, nil, fmt.Errorf("%s holds no game", *s.load)
		case errors.Is(err, io.EOF):
			return nil, nil, fmt.Errorf("%s has no game %d: its last is game %d", *s.load, *s.number, count)
		case err != nil:
			return nil, nil, err
		case count+1 == *s.number:
			game, err := entry.Replay(d.Rules)
			if err != nil {
				return nil, nil, err
			}
			s.loaded = game
			return d, game.Record.Clone(), nil
		}
	}
	return nil, nil, s.cmd.Context().Err()
}

// openGames is [gamefile.Open], and says which game it took the file for unless gameSpec names one.
func openGames(cmd *cobra.Command, path string, decoder textfile.Decoder, catalog games.Catalog, gameSpec string) (*pgn.Reader, *games.Definition, error) {
	reader, d, err := gamefile.Open(path, decoder, catalog, gameSpec)
	if err != nil {
		return nil, nil, err
	}
	if note := gamefile.Note(path, d, catalog); note != "" && gameSpec == "" {
		console.Notef(cmd, "%s", display.Printable(note))
	}
	return reader, d, nil
}
