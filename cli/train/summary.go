package train

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/train"
)

// scoreGames is the length of the closing match of the policy against random.
const scoreGames = 1000

func summarize(cmd *cobra.Command, o train.RunOptions, history []train.Generation) error {
	policy, err := players.Load(o.Game, botSpec(nn.PolicyKind, o.Dir))
	if err != nil {
		return err
	}
	match := arena.Match{Game: o.Game, A: policy, B: players.Named("random", bots.Random()), Games: scoreGames, Seed: o.Seed, Workers: o.Workers}
	score, err := match.Play(cmd.Context())
	if err != nil {
		return err
	}
	last := history[len(history)-1]
	published := history[last.ValuePublished]
	var outside *yardstick
	if last.Generation > 0 || len(o.From) > 0 {
		if outside, err = playYardstick(cmd.Context(), o, last); err != nil {
			return err
		}
	}
	result := struct {
		Out         string  `json:"out"`
		Generation  int     `json:"generation"`
		Games       int64   `json:"games"`
		Seconds     float64 `json:"seconds"`
		Elo         float64 `json:"elo"`
		EloError    float64 `json:"elo_error"`
		PolicyScore float64 `json:"policy_score"`

		DoublingElo      float64 `json:"doubling_elo"`
		DoublingEloError float64 `json:"doubling_elo_error"`

		Yardstick *yardstick `json:"yardstick,omitempty"`
	}{o.Dir, last.Generation, last.TotalGames, last.Seconds, published.Elo, published.EloError, score.Score(), last.DoublingElo, last.DoublingEloError, outside}
	return console.Report(cmd, result, func(w *strings.Builder) {
		fmt.Fprintf(w, "%s: generation %d, %d games in %s\n", o.Dir, last.Generation, last.TotalGames, elapsed(last))
		fmt.Fprintf(w, "The policy alone scores %s against random over %d games.\n", display.Percent(score.Score(), 1), score.Games)
		kind := nn.PolicyKind
		if outside != nil {
			kind = nn.ValueKind
			fmt.Fprintf(w, "The search is %+.0f ± %.0f Elo from where it began.\n%s", published.Elo, published.EloError, outside)
		}
		w.WriteString(describeDoubling(o.Dir, history))
		fmt.Fprintf(w, "Report:  %s\nPlay it: %s\n", filepath.Join(o.Dir, rundir.Report), playCommand(kind, o.Dir))
	})
}

// describeDoubling says what the last doubling of CPU time gained, and so whether to go on.
func describeDoubling(dir string, history []train.Generation) string {
	// A gain that is surely below smallGain is not worth as much time again.
	const smallGain = 20
	last := history[len(history)-1]
	if last.DoublingEloError == 0 {
		return ""
	}
	gain := stats.Estimate{Elo: last.DoublingElo, Margin: last.DoublingEloError}
	advice := "That is too uncertain to say whether it is still learning. To find out: " + rateCommandLine(dir)
	switch {
	case gain.Elo-gain.Margin > 0:
		advice = fmt.Sprintf("It is still learning: --time %s doubles the run again.", max(2*elapsed(last), 2*time.Second))
	case gain.Elo+gain.Margin < 0:
		advice = "It is getting worse: try a lower --rate, or use an earlier snapshot."
	case gain.Elo+gain.Margin < smallGain:
		advice = "It has levelled off: other settings may do more than more time."
	}
	return fmt.Sprintf("The last doubling of CPU time, from %.0f to %.0f seconds, gained %s.\n%s\n",
		history[last.DoublingFrom].CPUSeconds, last.CPUSeconds, gain, advice)
}
