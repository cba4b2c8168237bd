package play

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

type bestReport struct {
	positionReport
	Bot   string `json:"bot"`
	Move  string `json:"move"`
	Depth int    `json:"depth"`
	Nodes int64  `json:"nodes"`
	// Score is null where there was no search.
	Score   *float32 `json:"score"`
	Seconds float64  `json:"seconds"`
}

func bestCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "best",
		Short: "Print a bot's move",
		Long: `Print a bot's move, or fail if there is none.

--json adds the bot, move, depth, nodes, seconds and score to the keys of 'play position'.
The score is the mover's expected result from 0 to 1, or null for a bot that does not search.`,
		Example: `  play best
  play best --bot classic:depth=8 --position "W:W18,22,25:B7,10,11" --json`,
		Args: cobra.NoArgs,
	}
	flags := setupFlags(cmd, catalog)
	botSpec := botFlag(cmd)
	seed, workers := console.SeedFlag(cmd), console.WorkersFlag(cmd)
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		d, record, err := flags.open(*botSpec)
		if err != nil {
			return err
		}
		player, err := playerOrDefault(cmd, d, *botSpec, *workers)
		if err != nil {
			return err
		}
		result, err := findBest(cmd.Context(), player, record, *seed)
		if err != nil {
			return err
		}
		return console.Report(cmd, result, func(w *strings.Builder) { w.WriteString(result.Move + "\n") })
	}
	return cmd
}

func findBest(ctx context.Context, player players.Player, record *rules.Record, seed uint64) (bestReport, error) {
	result := bestReport{positionReport: describePosition(record), Bot: player.Name}
	if len(record.Legal()) == 0 {
		return result, fmt.Errorf("there is no move, since the game is over: %s", result.Ending)
	}
	bot, err := startBot(ctx, player, seed)
	if err != nil {
		return result, err
	}
	defer bot.Close()
	began := time.Now()
	choice, err := askBot(ctx, bot, record)
	if err != nil {
		return result, err
	}
	result.Seconds = time.Since(began).Seconds()
	result.Move, result.Depth, result.Nodes = record.Game().FormatMove(record.State(), choice.Move), choice.Depth, choice.Nodes
	if choice.Depth > 0 {
		result.Score = &choice.Score
	}
	return result, nil
}
