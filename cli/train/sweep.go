package train

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/run/rating"
	"github.com/kingmaker/kingmaker/internal/run/report"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/run/settings"
	"github.com/kingmaker/kingmaker/internal/run/sweep"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
	"github.com/kingmaker/kingmaker/train"
)

// sweepFlags are the flags of train sweep.
type sweepFlags struct {
	vary                        *[]string
	game, out, config           *string
	time                        *time.Duration
	seeds, generations, workers *int
	seed                        *uint64
	force                       *bool
	openings                    console.OpeningFlags
	applySettings               func(*games.Settings)
}

func sweepCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep --vary KEY=V1,V2,… --out FOLDER",
		Short: "Train with each of several settings, and rank them",
		Long: `Make a run for every combination of the values of --vary and for each of several seeds, all
with equal CPU time. Then rate the runs as 'train rate' does, rank the settings, and write
one report. The same command goes on with a sweep that was stopped, and more --time,
--seeds or values extend it. It refuses runs that have already passed its limits.

A KEY is any setting of 'train --help', such as value-hidden or lambda. Each is also a flag
here, which sets it for all the runs. A list of bots is written random+greedy.
--json gives the ranking and the single runs, each with its settings, elo and elo_error.`,
		Example: `  train sweep --vary value-hidden=32,192 --out sweeps/width
  train sweep --vary lambda=0.5,0.8 --vary nodes=20,100 --seeds 2 --time 5m --out sweeps/teacher
  train sweep --vary rate=0.003,0.01 --game chess --value-hidden 64 --listen :4222 --out sweeps/rate`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f := sweepFlags{
		vary:        flags.StringArray("vary", nil, "a setting and its values, as `KEY=V1,V2,…`; repeat it for a grid"),
		out:         console.PathFlag(cmd, "out", "the `folder` for the runs and the report"),
		seeds:       console.CountFlag(cmd, "seeds", 3, 1, rating.MaxRuns, "runs of each combination, with the seeds from --seed up"),
		time:        flags.Duration("time", 2*time.Minute, "CPU time of each run, over all its threads and machines; no limit with --generations alone"),
		generations: console.CountFlag(cmd, "generations", 0, 0, 1e6, "stop each run after this generation, whatever that has cost"),
		game:        console.GameFlag(cmd),
		seed:        console.SeedFlag(cmd),
		workers:     console.WorkersFlag(cmd),
		config:      console.PathFlag(cmd, "config", "a JSON `file` with any of these flags or settings as keys", "json"),
		force:       flags.Bool("force", false, "start afresh, and replace each run when its turn comes"),
	}
	f.openings = openingFlags(cmd, afterLine)
	console.Suggest(cmd, "vary")
	console.JSONFlag(cmd)
	matches := addRatingFlags(cmd, "match-", "the `network` to rank by: value or policy (default: value, unless only the policy's settings vary)")
	spread := addClusterFlags(cmd)
	defaults := catalog[0].Settings()
	f.applySettings = settingFlags(cmd, catalog)
	for _, field := range settings.Fields(&defaults) {
		cmd.Flag(flagName(field.Key)).Hidden = true
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		plan, err := f.plan(cmd, catalog)
		if err != nil {
			return err
		}
		if err := checkReplaced(cmd, plan.Dirs()...); err != nil {
			return err
		}
		screen := &progressScreen{cmd: cmd}
		if plan.Shared.Actors, err = spread.actors(screen, plan.Shared); err != nil {
			return err
		}
		release, err := dirlock.Take(plan.Shared.Dir)
		if err != nil {
			return err
		}
		defer release()
		page := console.Output{Path: plan.ReportPath(), Own: func(path string) bool {
			return chart.IsPage(path, report.SweepTitle) || rundir.Dir(plan.Shared.Dir).HoldsRun() // which the plan refuses
		}}
		releasePage, err := page.Claim(cmd)
		if err != nil {
			return err
		}
		defer releasePage()
		if err := trainSweep(screen, plan); err != nil {
			return err
		}
		job := matches.job(plan.Kind())
		job.Game, job.Brief, job.Seed, job.Workers = plan.Shared.Game, true, plan.Shared.Seed, plan.Shared.Workers
		result, err := rateRuns(cmd, job, plan.Dirs())
		if err != nil {
			return err
		}
		return rankSweep(cmd, plan, result)
	}
	return cmd
}

func (f sweepFlags) plan(cmd *cobra.Command, catalog games.Catalog) (_ *sweep.Plan, err error) {
	if *f.config != "" {
		if err := applyConfig(cmd, *f.config); err != nil {
			return nil, err
		}
	}
	if len(*f.vary) == 0 || *f.out == "" { // which --config may have given
		return nil, console.Usagef("a sweep needs --vary and --out")
	}
	o := train.RunOptions{Dir: *f.out, Seed: *f.seed, Force: *f.force, Workers: *f.workers}
	if o.CPUTime, o.LastGeneration, err = limits(cmd, *f.time, f.generations); err != nil {
		return nil, err
	}
	if o.Game, err = players.Game(catalog, *f.game); err != nil {
		return nil, err
	}
	if o.Game, o.Openings, err = f.openings.Read(cmd, catalog, o.Game, *f.game != ""); err != nil {
		return nil, err
	}
	if err := console.CheckRules(o.Game); err != nil {
		return nil, err
	}
	o.Settings = o.DefaultSettings()
	plan, err := f.layOut(o)
	if err != nil {
		return nil, err
	}
	o.Settings = plan.SettingsSoFar() // the defaults may have changed since the sweep began
	return f.layOut(o)
}

// layOut puts the given settings on top of those of the options, and varies them.
func (f sweepFlags) layOut(o train.RunOptions) (*sweep.Plan, error) {
	f.applySettings(&o.Settings)
	cells, err := sweep.Grid(o.Settings, *f.vary)
	if err != nil {
		return nil, console.Usagef("%w", err)
	}
	if runs := len(cells) * *f.seeds; runs < 2 || runs > rating.MaxRuns {
		return nil, console.Usagef("a sweep has from 2 to %d runs, and these values and --seeds make %d", rating.MaxRuns, runs)
	}
	return sweep.NewPlan(o, cells, *f.seeds)
}

// trainSweep makes the runs, and shows their progress.
func trainSweep(screen *progressScreen, plan *sweep.Plan) error {
	defer screen.clear()
	ctx, o := screen.cmd.Context(), &plan.Shared
	o.OnNote = func(note string) { screen.notef("%s", note) }
	err := plan.Train(ctx, func(label string, g train.Generation) {
		if o.CPUTime > 0 {
			screen.show(label, int64(g.CPUSeconds), int64(o.CPUTime.Seconds()), "CPU seconds")
		} else {
			screen.show(label, int64(g.Generation), int64(*o.LastGeneration), "generations")
		}
	})
	if err != nil && ctx.Err() != nil {
		screen.notef("%s keeps its runs; %s", o.Dir, resumeAdvice(screen.cmd))
	}
	return err
}

func rankSweep(cmd *cobra.Command, plan *sweep.Plan, ratings *rating.Result) error {
	result, err := plan.Rank(ratings)
	if err != nil {
		return err
	}
	return console.Report(cmd, result, func(w *strings.Builder) {
		console.WriteTable(w, append([][]string{result.Table.Header}, result.Table.Rows...), 1)
		fmt.Fprintf(w, "\n%s\n%s\n", sentenceLines(ratings.Describe()), sentenceLines(result.Conclusion))
		if result.Undecided {
			fmt.Fprintln(w, "More --seeds and --match-games would narrow the intervals.")
		}
		fmt.Fprintf(w, "Report: %s\n", display.Printable(result.Report))
	})
}
