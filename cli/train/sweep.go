package train

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/run/rating"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/run/settings"
	"github.com/kingmaker/kingmaker/internal/run/sweep"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/selfplay"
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
	applySettings               func(*games.Settings)
}

func sweepCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep --vary KEY=V1,V2,… --out FOLDER",
		Short: "Train with each of several settings, and rank them",
		Long: `Make a run for every combination of the values of --vary and for each of several seeds, all
with equal CPU time. Then rate the runs as 'train rate' does, rank the settings, and write
one report. The same command goes on with a sweep that was stopped, and more --time,
--seeds or values extend it.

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
		out:         pathFlag(cmd, "out", "the `folder` for the runs and the report"),
		seeds:       console.CountFlag(cmd, "seeds", 3, 1, rating.MaxRuns, "runs of each combination, with the seeds from --seed up"),
		time:        flags.Duration("time", 2*time.Minute, "CPU time of each run, over all its threads and machines; no limit with --generations alone"),
		generations: console.CountFlag(cmd, "generations", 0, 0, 1e6, "stop each run after this generation, whatever that has cost"),
		game:        console.GameFlag(cmd),
		seed:        console.SeedFlag(cmd),
		workers:     console.WorkersFlag(cmd),
		config:      pathFlag(cmd, "config", "a JSON `file` with any of these flags or settings as keys", "json"),
		force:       flags.Bool("force", false, "start afresh, and replace each run when its turn comes"),
	}
	console.Require(cmd, "vary", "out")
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
		screen := &runScreen{cmd: cmd}
		if plan.shared.Actors, err = spread.actors(screen, plan.shared); err != nil {
			return err
		}
		release, err := dirlock.Take(plan.shared.Dir)
		if err != nil {
			return err
		}
		defer release()
		plan.shared.Force = *f.force
		if err := plan.check(); err != nil {
			return err
		}
		if err := plan.train(cmd.Context(), screen); err != nil {
			return err
		}
		t := matches.tournament(plan.usualKind())
		t.Game, t.Brief, t.Seed, t.Workers = plan.shared.Game, true, plan.shared.Seed, plan.shared.Workers
		result, err := playTournament(cmd, t, plan.dirs())
		if err != nil {
			return err
		}
		return plan.rank(cmd, result)
	}
	return cmd
}

// A sweepPlan is the runs of a sweep.
type sweepPlan struct {
	// shared is what they have in common, with the sweep's own folder and first seed.
	shared train.RunOptions
	cells  []sweep.Cell
	seeds  int
	runs   []sweepRun // cell by cell
}

type sweepRun struct {
	sweep.Cell
	dir  string
	seed uint64
}

func (f sweepFlags) plan(cmd *cobra.Command, catalog games.Catalog) (p *sweepPlan, err error) {
	if *f.config != "" {
		if err := applyConfig(cmd, *f.config); err != nil {
			return nil, err
		}
	}
	o := train.RunOptions{Dir: *f.out, Seed: *f.seed, CPUTime: *f.time, Workers: *f.workers}
	if o.CPUTime <= 0 {
		return nil, console.Usagef("--time must be positive")
	}
	if cmd.Flags().Changed("generations") {
		o.LastGeneration = f.generations
		if !cmd.Flags().Changed("time") {
			o.CPUTime = 0
		}
	}
	if o.Game, err = catalog.ForBots(*f.game); err != nil {
		return nil, err
	}
	base := o.Game.Settings()
	f.applySettings(&base)
	p = &sweepPlan{shared: o, seeds: *f.seeds}
	if p.cells, err = sweep.Grid(base, *f.vary); err != nil {
		return nil, console.Usagef("%w", err)
	}
	if runs := len(p.cells) * p.seeds; runs < 2 || runs > rating.MaxRuns {
		return nil, console.Usagef("a sweep has from 2 to %d runs, and these values and --seeds make %d", rating.MaxRuns, runs)
	}
	for _, cell := range p.cells {
		for _, bot := range cell.Settings.FirstBots {
			if _, err := o.Game.Player(bot); err != nil {
				return nil, fmt.Errorf("first_bots: %w", err)
			}
		}
		for i := range uint64(p.seeds) {
			p.runs = append(p.runs, sweepRun{cell, filepath.Join(o.Dir, cell.Folder(), fmt.Sprint("seed-", o.Seed+i)), o.Seed + i})
		}
	}
	return p, nil
}

func (p *sweepPlan) dirs() (dirs []string) {
	for _, run := range p.runs {
		dirs = append(dirs, run.dir)
	}
	return dirs
}

func (p *sweepPlan) usualKind() nn.Kind {
	if p.cells[0].OnlyPolicy() {
		return nn.PolicyKind
	}
	return nn.ValueKind
}

// check makes sure that each run that is there, unless it is to be replaced, can go on as it began.
// A single run may change its settings midway, but then it would stand for neither.
func (p *sweepPlan) check() error {
	if rundir.Dir(p.shared.Dir).HoldsRun() {
		return fmt.Errorf("%s holds a run, and a sweep needs a folder of its own: choose another --out", p.shared.Dir)
	}
	for _, run := range p.runs {
		if p.shared.Force || !rundir.Dir(run.dir).HoldsRun() {
			continue
		}
		if err := run.checkUnchanged(p.shared.Game); err != nil {
			return err
		}
	}
	return nil
}

func (r sweepRun) checkUnchanged(game *games.Definition) error {
	const advice = "choose another --out, delete that run, or start afresh with --force"
	stored := train.Config{Game: game.Rules.Name(), Settings: r.Settings}
	if err := stored.Load(r.dir); err != nil {
		return err
	}
	if stored.Game != game.Rules.Name() {
		return fmt.Errorf("%s is a run of %s, not of %s: %s", r.dir, stored.Game, game.Rules.Name(), advice)
	}
	stored.DiskMB = r.Settings.DiskMB // which shapes no model
	was := settings.Fields(&stored.Settings)
	for i, field := range settings.Fields(&r.Settings) {
		if field.String() != was[i].String() {
			return fmt.Errorf("%s began with %s %s, and this sweep has %s: %s", r.dir, field.Key, was[i], field, advice)
		}
	}
	return nil
}

// train makes the runs one at a time, since CPU time is known only for the whole process.
// It goes seed by seed, so that a sweep that is cut short has tried every setting.
func (p *sweepPlan) train(ctx context.Context, screen *runScreen) (err error) {
	defer screen.clear()
	// Building the tables must not count against the first run.
	if _, err := p.shared.Game.Tables(ctx, p.shared.Workers); err != nil {
		return err
	}
	o := p.shared
	if o.Actors != nil {
		if err := o.Actors.Begin(ctx); err != nil {
			return err
		}
		defer func() { p.shared.Actors.End(err == nil) }()
		o.Actors = lentActors{o.Actors}
	}
	order := slices.Clone(p.runs)
	slices.SortStableFunc(order, func(a, b sweepRun) int { return cmp.Compare(a.seed, b.seed) })
	for i, run := range order {
		label := fmt.Sprintf("run %d of %d", i+1, len(order))
		o.Dir, o.Seed, o.Settings = run.dir, run.seed, run.Settings
		o.OnNote = func(note string) { screen.notef("%s", note) }
		o.OnGeneration = func(g train.Generation) {
			if o.CPUTime > 0 {
				screen.show(label, int64(g.CPUSeconds), int64(o.CPUTime.Seconds()), "CPU seconds")
			} else {
				screen.show(label, int64(g.Generation), int64(*o.LastGeneration), "generations")
			}
		}
		history, err := train.Run(ctx, o)
		if err != nil {
			if ctx.Err() != nil {
				screen.notef("%s keeps its runs; %s", p.shared.Dir, resumeAdvice(screen.cmd))
			}
			return fmt.Errorf("%s: %w", run.dir, err)
		}
		last := history[len(history)-1]
		screen.notef("%s: %s, seed %d, is at generation %d after %.0f CPU seconds", label, run.Name, run.seed, last.Generation, last.CPUSeconds)
	}
	return nil
}

// lentActors outlast a run, so that a cluster's workers stay for the next.
type lentActors struct{ selfplay.Actors }

func (lentActors) Begin(context.Context) error { return nil }
func (lentActors) End(bool)                    {}
