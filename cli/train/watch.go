package train

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/arena"
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/train"
)

// watchRun runs the loop with a line for each generation, and sums it up.
func watchRun(cmd *cobra.Command, o train.RunOptions) error {
	var progress *console.Progress // of the generation that is playing
	notef := func(format string, args ...any) {
		if progress != nil {
			progress.Close()
		}
		progress = nil
		console.Notef(cmd, format, args...)
	}
	o.Progress = func(generation int, done, total int64) {
		if progress == nil {
			progress = console.NewProgress(cmd, fmt.Sprintf("generation %d", generation), total, "games")
		}
		progress.Set(done)
	}
	made := 0
	o.OnNote = func(note string) { notef("%s", console.Printable(note)) }
	o.OnEpoch = func(kind nn.Kind, e train.Epoch) { notef("%-6s %s", kind, describeEpoch(e)) }
	o.OnGeneration = func(g train.Generation) {
		if made%headingEvery == 0 {
			notef("%s", heading)
		}
		made++
		notef("%s", describeGeneration(g))
	}
	history, err := train.Run(cmd.Context(), o)
	if err != nil {
		if len(history) > 0 {
			notef("%s keeps generation %d; %s", o.Dir, len(history)-1, resumeAdvice(cmd))
		} else if progress != nil {
			progress.Close()
		}
		return err
	}
	if made == 0 {
		notef("The run is finished; a larger --time or --generations extends it.")
	}
	return summarize(cmd, o, history)
}

const (
	heading      = "  gen     time     games  nodes  draws  value loss  policy           Elo"
	headingEvery = 40
)

func describeGeneration(g train.Generation) string {
	line := fmt.Sprintf("%5d %8s %9d %6d %5.0f%% %11.4f %6.1f%% %+7.0f ± %3.0f", g.Generation, elapsed(g),
		g.TotalGames, g.Nodes, 100*g.DrawRate, g.ValueFreshLoss, 100*g.PolicyAccuracy, g.Elo, g.EloError)
	if g.ValuePublished != g.Generation {
		line += fmt.Sprintf("  kept value %d", g.ValuePublished)
	}
	if g.PolicyPublished != g.Generation {
		line += fmt.Sprintf("  kept policy %d", g.PolicyPublished)
	}
	return line
}

func elapsed(g train.Generation) time.Duration {
	return time.Duration(g.Seconds * float64(time.Second)).Round(time.Second)
}

// scoreGames is the length of the closing match of the policy against random.
const scoreGames = 1000

func summarize(cmd *cobra.Command, o train.RunOptions, history []train.Generation) error {
	policy, err := o.Game.Player(botSpec(nn.PolicyKind, o.Dir))
	if err != nil {
		return err
	}
	match := arena.Match{Game: o.Game, A: policy, B: games.Player{Name: "random", New: bots.Random()}, Games: scoreGames, Seed: o.Seed, Workers: o.Workers}
	score, err := match.Play(cmd.Context())
	if err != nil {
		return err
	}
	last := history[len(history)-1]
	published := history[last.ValuePublished]
	result := struct {
		Out         string  `json:"out"`
		Generation  int     `json:"generation"`
		Games       int64   `json:"games"`
		Seconds     float64 `json:"seconds"`
		Elo         float64 `json:"elo"`
		EloError    float64 `json:"elo_error"`
		PolicyScore float64 `json:"policy_score"`
	}{o.Dir, last.Generation, last.TotalGames, last.Seconds, published.Elo, published.EloError, score.Score()}
	return console.Report(cmd, result, func(w *strings.Builder) {
		fmt.Fprintf(w, "%s: generation %d, %d games in %s\n", o.Dir, last.Generation, last.TotalGames, elapsed(last))
		fmt.Fprintf(w, "The policy alone scores %.1f%% against random over %d games.\n", 100*score.Score(), score.Games)
		kind := nn.PolicyKind
		if last.Generation > 0 || len(o.From) > 0 {
			kind = nn.ValueKind
			fmt.Fprintf(w, "The search is %+.0f ± %.0f Elo from where it began.\n", published.Elo, published.EloError)
		}
		fmt.Fprintf(w, "Report:  %s\nPlay it: %s\n", filepath.Join(o.Dir, train.ReportFile), playCommand(kind, o.Dir))
	})
}
