package play

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/rules"
)

func movesCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "moves",
		Short: "List the legal moves, one a line",
		Long: `List the legal moves, one a line.
--json adds the moves to the keys of 'play position', and where they are rolls their probabilities.`,
		Example: `  play moves
  play moves --position "B:W14,24:B9,K28" --json`,
		Args: cobra.NoArgs,
	}
	flags := setupFlags(cmd, catalog)
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		_, record, err := flags.open()
		if err != nil {
			return err
		}
		result := struct {
			positionReport
			Moves         []string  `json:"moves"`
			Probabilities []float64 `json:"probabilities,omitempty"`
		}{positionReport: describePosition(record), Moves: legalMoves(record)}
		if s := record.State(); rules.Rolling(s) {
			for _, m := range record.Legal() {
				result.Probabilities = append(result.Probabilities, s.(rules.Stochastic).Probability(m))
			}
		}
		return console.Report(cmd, result, func(w *strings.Builder) {
			if result.Ending != "" && console.IsTerminal(cmd.ErrOrStderr()) {
				console.Notef(cmd, "Game over: %s", result.Ending)
			}
			for _, move := range result.Moves {
				w.WriteString(move + "\n")
			}
		})
	}
	return cmd
}

func legalMoves(record *rules.Record) []string {
	texts := make([]string, len(record.Legal()))
	for i, m := range record.Legal() {
		texts[i] = record.Game().FormatMove(record.State(), m)
	}
	return texts
}
