package train

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/train"
)

// A runScreen is a run's lines, and below them the progress of the generation that is
// playing. It is safe for concurrent use.
type runScreen struct {
	cmd   *cobra.Command
	mu    sync.Mutex
	bar   *console.Progress
	label string // of the bar
}

func (s *runScreen) progress(generation int, done, total int64) {
	s.show(fmt.Sprintf("generation %d", generation), done, total, "games")
}

// show moves the bar, or begins a new one for a new label.
func (s *runScreen) show(label string, done, total int64, unit string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bar == nil || label != s.label {
		s.bar, s.label = console.NewProgress(s.cmd, label, total, unit), label
	}
	s.bar.Set(done)
}

// clear takes the bar away, until there is more progress.
func (s *runScreen) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bar != nil {
		s.bar.Close()
	}
}

func (s *runScreen) notef(format string, args ...any) {
	s.clear()
	console.Notef(s.cmd, "%s", console.Printable(fmt.Sprintf(format, args...)))
}

// watchRun runs the loop with a line for each generation, and sums it up.
func watchRun(ctx context.Context, screen *runScreen, o train.RunOptions) error {
	cmd, notef := screen.cmd, screen.notef
	// A run's heap is mostly samples, which hold no pointers and so cost the collector little. Left
	// to itself, that lets the heap grow to twice their size.
	const spareHeapPercent = 40
	defer debug.SetGCPercent(debug.SetGCPercent(spareHeapPercent))
	o.Progress = screen.progress
	made := 0
	o.OnNote = func(note string) { notef("%s", note) }
	o.OnEpoch = func(kind nn.Kind, e train.Epoch) { notef("%-6s %s", kind, describeEpoch(e)) }
	o.OnGeneration = func(g train.Generation) {
		if made%headingEvery == 0 {
			notef("%s", heading)
		}
		made++
		notef("%s", describeGeneration(g))
		if len(g.WorkerGamesPerSecond) > 0 {
			notef("%s", describeRates(g.WorkerGamesPerSecond))
		}
	}
	history, err := train.Run(ctx, o)
	if err != nil {
		screen.clear()
		if len(history) > 0 {
			notef("%s keeps generation %d; %s", o.Dir, len(history)-1, resumeAdvice(cmd))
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
	line := fmt.Sprintf("%5d %8s %9d %6d %6s %11.4f %7s %+7.0f ± %3.0f", g.Generation, elapsed(g),
		g.TotalGames, g.Nodes, console.Percent(g.DrawRate, 0), g.ValueFreshLoss, console.Percent(g.PolicyAccuracy, 1), g.Elo, g.EloError)
	if g.ValuePublished != g.Generation {
		line += fmt.Sprintf("  kept value %d", g.ValuePublished)
	}
	if g.PolicyPublished != g.Generation {
		line += fmt.Sprintf("  kept policy %d", g.PolicyPublished)
	}
	return line
}

// describeRates lists the fastest workers, and sums up the rest.
func describeRates(rates map[string]float64) string {
	const mostNamed = 8
	names := slices.SortedFunc(maps.Keys(rates), func(a, b string) int { return cmp.Or(cmp.Compare(rates[b], rates[a]), cmp.Compare(a, b)) })
	rate := func(value float64) string {
		if value < 10 {
			return fmt.Sprintf("%.2g", value)
		}
		return fmt.Sprintf("%.0f", value)
	}
	var parts []string
	for _, name := range slices.Sorted(slices.Values(names[:min(mostNamed, len(names))])) {
		parts = append(parts, name+" "+rate(rates[name]))
	}
	if len(names) > mostNamed {
		rest := names[mostNamed:]
		parts = append(parts, fmt.Sprintf("%d more at %s to %s", len(rest), rate(rates[rest[len(rest)-1]]), rate(rates[rest[0]])))
	}
	return "      games a second: " + strings.Join(parts, ", ")
}

func elapsed(g train.Generation) time.Duration {
	return time.Duration(g.Seconds * float64(time.Second)).Round(time.Second)
}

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
		fmt.Fprintf(w, "The policy alone scores %s against random over %d games.\n", console.Percent(score.Score(), 1), score.Games)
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
