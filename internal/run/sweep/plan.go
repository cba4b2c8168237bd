package sweep

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/openings"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/run/settings"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/selfplay"
	"github.com/kingmaker/kingmaker/train"
)

// A Plan is the runs of a sweep.
type Plan struct {
	// Shared is what they have in common, with the sweep's own folder and first seed.
	Shared train.RunOptions
	cells  []Cell
	seeds  int
	runs   []run // cell by cell
}

type run struct {
	Cell
	dir  string
	seed uint64
}

// NewPlan lays out a run for each of so many seeds in each cell of a [Grid].
func NewPlan(shared train.RunOptions, cells []Cell, seeds int) (*Plan, error) {
	p := &Plan{Shared: shared, cells: cells, seeds: seeds}
	for _, cell := range p.cells {
		for _, bot := range cell.Settings.FirstBots {
			if _, err := players.Load(shared.Game, bot); err != nil {
				return nil, fmt.Errorf("first_bots: %w", err)
			}
		}
		for i := range uint64(seeds) {
			seed := shared.Seed + i
			p.runs = append(p.runs, run{cell, filepath.Join(shared.Dir, cell.Folder(), fmt.Sprint("seed-", seed)), seed})
		}
	}
	return p, nil
}

// Dirs lists the runs' folders, in the order that [Plan.Rank] needs their ratings.
func (p *Plan) Dirs() (dirs []string) {
	for _, run := range p.runs {
		dirs = append(dirs, run.dir)
	}
	return dirs
}

// SettingsSoFar are those of the first run that has begun and is to go on, or else the shared ones.
func (p *Plan) SettingsSoFar() games.Settings {
	for _, run := range p.runs {
		stored := train.Config{Settings: run.Settings}
		if !p.Shared.Force && stored.Load(run.dir) == nil && stored.Game == p.Shared.Game.Rules.Name() {
			return stored.Settings
		}
	}
	return p.Shared.Settings
}

// Kind is the network that the varied settings shape.
func (p *Plan) Kind() nn.Kind {
	if p.cells[0].OnlyPolicy() {
		return nn.PolicyKind
	}
	return nn.ValueKind
}

// check makes sure that each run that is there, unless it is to be replaced, is one that this sweep
// would have made. A single run may change its settings midway, but then it would stand for neither.
func (p *Plan) check() error {
	if rundir.Dir(p.Shared.Dir).HoldsRun() {
		return remedy.OtherOutput.For(fmt.Errorf("%s holds a run, and a sweep needs a folder of its own", p.Shared.Dir))
	}
	for _, run := range p.runs {
		if p.Shared.Force || !rundir.Dir(run.dir).HoldsRun() {
			continue
		}
		if err := cmp.Or(p.checkSettings(run), p.checkProgress(run)); err != nil {
			return remedy.Replace.For(err)
		}
	}
	return nil
}

func (p *Plan) checkSettings(r run) error {
	game := p.Shared.Game.Rules.Name()
	stored := train.Config{Game: game, Settings: r.Settings}
	if err := stored.Load(r.dir); err != nil {
		return err
	}
	if stored.Game != game {
		return fmt.Errorf("%s is a run of %s, not of %s", r.dir, stored.Game, game)
	}
	// A run whose model is damaged is mended on resuming, which checks any openings that are given.
	if net, err := nn.Load(rundir.Dir(r.dir).Path(nn.ValueKind.FileName())); err == nil {
		if was, now := net.Training["openings"], openings.Summary(p.Shared.Openings); was != now {
			return fmt.Errorf("%s began with the openings %q, and this sweep has %q", r.dir, cmp.Or(was, "none"), cmp.Or(now, "none"))
		}
	}
	stored.DiskMB = r.Settings.DiskMB // which shapes no model
	was := settings.Fields(&stored.Settings)
	for i, field := range settings.Fields(&r.Settings) {
		if field.String() != was[i].String() {
			return fmt.Errorf("%s began with %s %s, and this sweep has %s", r.dir, field.Key, was[i], field)
		}
	}
	return nil
}

// checkProgress refuses a run that went on where this sweep's limits would have stopped it.
func (p *Plan) checkProgress(r run) error {
	history, _ := train.History(r.dir) // if that is damaged, the run has it written again, and is checked afterwards
	for end := 1; end < len(history); end++ {
		if last := history[len(history)-1]; p.Shared.Finished(history[:end]) {
			return fmt.Errorf("%s has reached generation %d in %.0f CPU seconds, and this sweep's limits would stop it at generation %d, so it cannot be ranked against the others",
				r.dir, last.Generation, last.CPUSeconds, end-1)
		}
	}
	return nil
}

// Train makes the runs one at a time, since CPU time is known only for the whole process. It goes
// seed by seed, so that a sweep that is cut short has tried every setting. The caller holds the folder's lock.
func (p *Plan) Train(ctx context.Context, onGeneration func(label string, g train.Generation)) (err error) {
	if err := p.check(); err != nil {
		return err
	}
	// Building the tables must not count against the first run.
	if _, err := p.Shared.Game.Tables(ctx, p.Shared.Workers); err != nil {
		return err
	}
	o := p.Shared
	if o.Actors != nil {
		if err := o.Actors.Begin(ctx); err != nil {
			return err
		}
		defer func() { p.Shared.Actors.End(err == nil) }()
		o.Actors = lentActors{o.Actors}
	}
	order := slices.Clone(p.runs)
	slices.SortStableFunc(order, func(a, b run) int { return cmp.Compare(a.seed, b.seed) })
	for i, run := range order {
		label := fmt.Sprintf("run %d of %d", i+1, len(order))
		o.Dir, o.Seed, o.Settings = run.dir, run.seed, run.Settings
		o.OnGeneration = func(g train.Generation) { onGeneration(label, g) }
		history, err := train.Run(ctx, o)
		if err != nil {
			return fmt.Errorf("%s: %w", run.dir, err)
		}
		if err := p.checkProgress(run); err != nil {
			return remedy.Replace.For(err)
		}
		last := history[len(history)-1]
		o.OnNote(fmt.Sprintf("%s: %s, seed %d, is at generation %d after %.0f CPU seconds", label, run.Name, run.seed, last.Generation, last.CPUSeconds))
	}
	return nil
}

// lentActors outlast a run, so that a cluster's workers stay for the next.
type lentActors struct{ selfplay.Actors }

func (lentActors) Begin(context.Context) error { return nil }
func (lentActors) End(bool)                    {}
