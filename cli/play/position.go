package play

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

// A boardStringer is a state that has a second notation, a character for each square.
type boardStringer interface{ BoardString() string }

type positionReport struct {
	Game        string `json:"game"`
	Position    string `json:"position"`
	BoardString string `json:"board_string,omitempty"`
	Mover       string `json:"mover"`
	Ending      string `json:"ending,omitempty"`
	Result      string `json:"result,omitempty"`
}

func describePosition(record *rules.Record) positionReport {
	game, s := record.Game(), record.State()
	report := positionReport{Game: game.Name(), Position: game.FormatPosition(s), Mover: game.Seats()[s.Seat()]}
	if board, ok := s.(boardStringer); ok {
		report.BoardString = board.BoardString()
	}
	if outcome, ended := record.Outcome(); ended {
		report.Ending = describeOutcome(game, &outcome)
		report.Result = pgn.Result(&outcome, len(game.Seats()))
	}
	return report
}

// lines gives the position in each of its notations.
func (r positionReport) lines() string {
	return strings.TrimSuffix(r.Position+"\n"+r.BoardString, "\n") + "\n"
}

func positionCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "position [MOVE…]",
		Short: "Print a position in each of its notations, after any moves given",
		Long: `Print a position in each of its notations, after any moves given.

--json gives the game, position and mover, and in checkers the board_string. When the game
is over it adds the result, as a file writes it, and the ending, which is a sentence.`,
		Example: `  play position 11-15 23-19
  play position --position "B:W21,22,K30:B1-12" --as board-string
  play position --load game.pdn --as diagram`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := setupFlags(cmd, catalog)
	form := cmd.Flags().String("as", "", "print one `form` alone: fen, board-string or diagram")
	console.Suggest(cmd, "as", "fen", "board-string", "diagram")
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, moves []string) error {
		d, record, err := flags.open()
		if err != nil {
			return err
		}
		for i, text := range moves {
			m, err := d.Rules.ParseMove(record.State(), text)
			if err == nil {
				err = record.Play(m)
			}
			if err != nil {
				return console.Usagef("ply %d: %w", i+1, err)
			}
		}
		result := describePosition(record)
		text := result.lines()
		switch *form {
		case "":
		case "fen":
			text = result.Position + "\n"
		case "diagram":
			text = drawBoard(d, record, board.View{Seat: record.State().Seat(), Colour: console.Colour(cmd.OutOrStdout())})
		case "board-string":
			text = result.BoardString + "\n"
			if result.BoardString == "" {
				return console.Usagef("%s has no board string: choose fen or diagram", d.Rules.Name())
			}
		default:
			return console.Usagef("--as is %q, and must be fen, board-string or diagram", *form)
		}
		return console.Report(cmd, result, func(w *strings.Builder) { w.WriteString(text) })
	}
	return cmd
}
