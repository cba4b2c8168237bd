package train

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/train"
)

// watchRun runs the loop with a line for each generation, and sums it up.
func watchRun(ctx context.Context, screen *progressScreen, o train.RunOptions) error {
	cmd, notef := screen.cmd, screen.notef
	// A run's heap is mostly samples, which hold no pointers and so cost the collector little. Left
	// to itself, that lets the heap grow to twice their size.
	const spareHeapPercent = 40
	defer debug.SetGCPercent(debug.SetGCPercent(spareHeapPercent))
	o.Progress = func(generation int, done, total int64) {
		screen.show(fmt.Sprintf("generation %d", generation), done, total, "games")
	}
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
		g.TotalGames, g.Nodes, display.Percent(g.DrawRate, 0), g.ValueFreshLoss, display.Percent(g.PolicyAccuracy, 1), g.Elo, g.EloError)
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
