package train

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/run/settings"
	"github.com/kingmaker/kingmaker/internal/sys/cputime"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/selfplay"
)

// RunOptions describe a run. Its models depend on the game, the seed, the
// settings, From, the openings, the number of generations and the processor's arithmetic, and on nothing else.
type RunOptions struct {
	Game *games.Definition
	Dir  string
	Seed uint64
	// Settings begin as those of [games.Definition.Settings]. [Config.Load] gives the
	// seed and the settings that a run has had so far.
	Settings games.Settings
	// From, if not empty, holds networks to begin with, at most one of each kind.
	From []*nn.Network
	// Openings, unless empty, are the lines that the games begin with, before their random
	// plies. The run keeps them, so they need not be given again, and they cannot change.
	Openings []*rules.Record
	// Force starts afresh. A run that the folder holds is replaced once generation 0 is whole.
	Force bool

	// Time, if positive, bounds the working time of the whole run, across resumes:
	// no generation begins that is expected to pass it.
	Time time.Duration
	// CPUTime, if positive, ends the run at the generation that is expected to bring its CPU
	// time, with that of a cluster's workers, nearest to it.
	CPUTime time.Duration
	// LastGeneration, unless nil, is the one to stop after. Generation 0 is always made.
	LastGeneration *int
	// Workers is how many threads to work on; 0 means 1.
	Workers int
	// Actors, unless nil, play the games after generation 0, in place of those threads.
	Actors selfplay.Actors

	// Progress, unless nil, is told of a generation's games played, from any goroutine.
	Progress func(generation int, done, total int64)
	// OnGeneration, unless nil, is told of each generation once it is in the folder.
	OnGeneration func(Generation)
	// OnEpoch, unless nil, is told of the epochs of generation 0.
	OnEpoch func(nn.Kind, Epoch)
	// OnNote, unless nil, is given lines for the user: that the run is resumed, that a
	// setting changes, that a damaged file is passed over.
	OnNote func(string)
}

// Run trains from nothing, or goes on with the run in the folder, until it meets
// a limit or ctx ends. It returns all the run's generations, with an error too if
// it has any.
func Run(ctx context.Context, options RunOptions) (_ []Generation, err error) {
	r := &run{RunOptions: options, folder: rundir.Dir(options.Dir), cores: parallel.NewCores(options.Workers), began: time.Now(), beganCPU: cputime.Used()}
	if r.Actors == nil {
		r.Actors = localActors{}
	}
	if err := settings.Check(r.Settings); err != nil {
		return nil, err
	}
	release, err := dirlock.Take(r.Dir)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := r.Actors.Begin(ctx); err != nil {
		return nil, err
	}
	defer func() { r.Actors.End(err == nil) }()
	defer r.closeReport()
	if err := r.open(ctx); err != nil {
		return nil, err
	}
	if len(r.state.History) == 0 {
		enc := r.Game.Encoders()[0]
		if given := r.state.learners[nn.ValueKind]; given != nil {
			enc = r.Game.EncoderOf(given)
		}
		for _, line := range describeSymmetries(enc) {
			r.notef("%s", line)
		}
	}
	if !r.finished() {
		if r.tables, err = r.Game.Tables(ctx, r.Workers); err != nil {
			return r.state.History, err
		}
	}
	defer func() { err = errors.Join(err, r.dropUnmade()) }()
	for !r.finished() {
		if err := r.generation(ctx); err != nil {
			return r.state.History, fmt.Errorf("generation %d: %w", len(r.state.History), err)
		}
	}
	return r.state.History, nil
}

type run struct {
	RunOptions
	folder rundir.Dir
	state  *checkpoint
	// The recent samples of the value network, and of the policy.
	window, grades window
	tables         rules.Tables // or nil
	report         reportState
	// ahead, unless nil, is the next generation, which plays on the cores that this one leaves free.
	ahead *playing
	cores *parallel.Cores
	// claims counts the fits and matches that are under way.
	claims atomic.Int32
	// firstPlayers is set only for a run that has yet to begin.
	firstPlayers []players.Player
	// When the time that no generation has yet been charged with began.
	began    time.Time
	beganCPU time.Duration
}

// generation is one turn of the loop: play, record, fit, rate, publish.
func (r *run) generation(ctx context.Context) error {
	g := &Generation{Generation: len(r.state.History)}
	play, fit, rate := r.play, r.fit, r.rate
	if g.Generation == 0 {
		play, fit, rate = r.playFirst, r.fitFirst, r.rateFirst
	}
	var waited float64 // for the games, which may have begun long before
	for _, step := range []struct {
		do      func(context.Context, *Generation) error
		seconds *float64
	}{{play, &waited}, {fit, &g.FitSeconds}, {rate, &g.RateSeconds}} {
		before := time.Since(r.began)
		if err := step.do(ctx, g); err != nil {
			return err
		}
		*step.seconds = (time.Since(r.began) - before).Seconds()
	}
	r.charge(g, waited)
	r.state.History = append(r.state.History, *g)
	if err := r.writeCheckpoint(); err != nil {
		r.state.History = r.state.History[:g.Generation]
		return err
	}
	if err := r.publish(g.Generation == 0); err != nil {
		return err
	}
	if r.OnGeneration != nil {
		r.OnGeneration(*g)
	}
	return nil
}

// charge gives a generation the time since the last one, whose publishing it includes.
func (r *run) charge(g *Generation, waited float64) {
	now, cpu := time.Now(), cputime.Used()
	g.Seconds, g.CPUSeconds = now.Sub(r.began).Seconds(), (cpu - r.beganCPU).Seconds()
	r.began, r.beganCPU = now, cpu
	g.OtherSeconds = g.Seconds - waited - g.FitSeconds - g.RateSeconds
	g.GamesPerSecond = float64(g.Games) / max(g.PlaySeconds, 1e-9)
	if g.Generation > 0 {
		g.Seconds, g.CPUSeconds = g.Seconds+r.state.last().Seconds, g.CPUSeconds+r.state.last().CPUSeconds
	}
}

func (r *run) finished() bool { return r.Finished(r.state.History) }

// Finished reports whether a run with these generations has met one of the limits.
func (o *RunOptions) Finished(history []Generation) bool {
	if len(history) == 0 {
		return false
	}
	last := history[len(history)-1]
	seconds, cpuSeconds := lastCost(history)
	if last.Generation == 0 {
		cpuSeconds = 0 // it is no guide to the cost of generation 1
	}
	return o.LastGeneration != nil && last.Generation >= *o.LastGeneration ||
		o.Time > 0 && last.Seconds+seconds > o.Time.Seconds() || o.CPUTime > 0 && last.CPUSeconds+cpuSeconds/2 >= o.CPUTime.Seconds()
}

// lastCost is what the last generation has added to the run's times.
func lastCost(history []Generation) (seconds, cpuSeconds float64) {
	last, before := history[len(history)-1], Generation{}
	if len(history) > 1 {
		before = history[len(history)-2]
	}
	return last.Seconds - before.Seconds, last.CPUSeconds - before.CPUSeconds
}

func (r *run) notef(format string, args ...any) {
	if r.OnNote != nil {
		r.OnNote(fmt.Sprintf(format, args...))
	}
}
