package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strconv"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/openings"
	"github.com/kingmaker/kingmaker/internal/playtest"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/nn"
)

// open finds the state to go on from: a new one, if the folder holds no run.
func (r *run) open(ctx context.Context) error {
	config := Config{Game: r.Game.Rules.Name(), Seed: r.Seed, Settings: r.Settings}
	fresh, err := r.newCheckpoint(config)
	if err != nil {
		return err
	}
	var stored *checkpoint
	if !r.Force {
		if stored, err = r.restore(); err != nil {
			return err
		}
	}
	if stored == nil {
		r.state = fresh
		if err := r.seatFirstPlayers(); err != nil { // before anything is written
			return err
		}
		if err := r.checkMemory(fresh); err != nil {
			return err
		}
		return r.makeRoom()
	}
	changes, err := config.changesFrom(stored.Config)
	if err != nil {
		return err
	}
	if stored.Rules != "" && stored.Rules != fresh.Rules {
		return remedy.Replace.For(fmt.Errorf("the rules of %s have changed since %s began", config.Game, r.Dir))
	}
	if fresh.From != "" && fresh.From != stored.From {
		return remedy.OtherOutput.For(fmt.Errorf("from cannot change in a run that has begun: %s did not start from that model", r.Dir))
	}
	if err := r.restoreOpenings(stored, fresh); err != nil {
		return err
	}
	for _, kind := range kinds {
		if err := stored.learners[kind].Check(kind, r.Game.Rules, r.Game.EncoderOf(stored.learners[kind])); err != nil {
			return fmt.Errorf("the %s network of %s: %w", kind, r.Dir, err)
		}
	}
	if err := r.checkMemory(stored); err != nil {
		return err
	}
	r.notef("%s has reached generation %d", r.Dir, stored.last().Generation)
	for _, change := range changes {
		r.notef("%s", change)
	}
	stored.Config, stored.Rules, r.state = config, fresh.Rules, stored
	if err := r.folder.DiscardFrom(len(stored.History)); err != nil {
		return err
	}
	if err := r.writeCheckpoint(); err != nil {
		return err
	}
	if err := r.publish(true); err != nil || r.finished() {
		return err
	}
	r.reloadGrades()
	return r.reloadWindow(ctx)
}

// restoreOpenings gives a resumed run the openings that it began with. A checkpoint that was
// rebuilt has only their summary, so they must be given again.
func (r *run) restoreOpenings(stored, given *checkpoint) (err error) {
	switch {
	case given.Openings == stored.Openings:
		stored.packedOpenings = given.packedOpenings
	case given.Openings != "":
		return remedy.StartFrom.For(fmt.Errorf("openings cannot change in a run that has begun: %s has %s, and these are %s",
			r.Dir, cmp.Or(stored.Openings, "none"), given.Openings), r.Dir)
	case stored.packedOpenings == nil:
		return remedy.RepeatOpenings.For(fmt.Errorf("the openings of %s (%s) were lost with its checkpoint", r.Dir, stored.Openings))
	default:
		if r.Openings, err = openings.Unpack(stored.packedOpenings, r.Game); err != nil {
			return fmt.Errorf("%s: %w", r.folder.Path(rundir.Checkpoint), err)
		}
	}
	return nil
}

// makeRoom readies the folder for generation 0. An earlier run there stays as it is until that
// generation is whole, which is meanwhile made on a stage.
func (r *run) makeRoom() error {
	old, err := r.folder.Files()
	if err != nil {
		return err
	}
	if !r.Force || len(old) == 0 {
		return r.folder.DiscardFrom(0)
	}
	stage, err := atomicfile.NewStage(r.Dir)
	r.folder = rundir.Dir(stage.Dir())
	return err
}

// leaveStage replaces the earlier run, if makeRoom has left one.
func (r *run) leaveStage() error {
	home := rundir.Dir(r.Dir)
	if r.folder == home {
		return nil
	}
	old, err := home.Files()
	if err != nil {
		return err
	}
	stage, err := atomicfile.ResumeStage(r.Dir)
	if err != nil {
		return err
	}
	if err := stage.Commit(old); err != nil {
		return err
	}
	r.folder = home
	return home.DiscardFrom(1) // the empty folders of old snapshots
}

// newCheckpoint is the state before generation 0.
func (r *run) newCheckpoint(config Config) (*checkpoint, error) {
	c := &checkpoint{Version: checkpointVersion, Config: config, Rules: playtest.Digest(r.Game.Rules), learners: networks{}, published: networks{}}
	c.Openings, c.packedOpenings = openings.Summary(r.Openings), openings.Pack(r.Openings)
	if _, err := openings.Unpack(c.packedOpenings, r.Game); err != nil { // or the run could not be resumed
		return nil, err
	}
	for _, net := range r.From {
		learner, err := adopt(net, net.Kind, r.Game)
		if err != nil {
			return nil, err
		}
		key, hidden := "hidden", config.Hidden
		if net.Kind == nn.ValueKind {
			key, hidden = "value_hidden", config.ValueHidden
		}
		if net.Sizes()[1] != hidden {
			return nil, fmt.Errorf("%s is %d, but the model to start from has %d hidden units", key, hidden, net.Sizes()[1])
		}
		c.learners[net.Kind] = learner
		c.From += net.Checksum()
	}
	if value := c.learners[nn.ValueKind]; value != nil {
		c.Head = age(value)
	}
	return c, nil
}

// maxAge keeps the schedule from overflowing.
const maxAge = 1 << 30

// age is the generations that a network has behind it, or 0 if it does not say.
func age(net *nn.Network) int {
	generations, _ := strconv.Atoi(net.Training["age"])
	return min(max(generations, 0), maxAge)
}

// restore reads the checkpoint, or failing that rebuilds one from the files that
// were published from it. It returns nil for a folder without a run.
func (r *run) restore() (*checkpoint, error) {
	path := r.folder.Path(rundir.Checkpoint)
	c, damage := readCheckpoint(path)
	if !isDamage(damage) {
		return c, damage
	}
	if _, err := os.Stat(r.folder.Path(rundir.Metrics)); errors.Is(err, fs.ErrNotExist) {
		return nil, r.folder.CheckUnused()
	}
	c, err := r.rebuild()
	if err != nil {
		return nil, remedy.StartFrom.For(fmt.Errorf("%s is damaged (%w), and the run cannot be rebuilt: %w", path, damage, err), "MODEL")
	}
	r.notef("%s is damaged (%v): going on from the published models", path, damage)
	return c, nil
}

// rebuild takes the config from a model, since config.json may have been edited.
func (r *run) rebuild() (c *checkpoint, err error) {
	c = &checkpoint{Version: checkpointVersion, published: networks{}}
	if c.History, err = History(r.Dir); err != nil {
		return nil, err
	}
	for _, kind := range kinds {
		if c.published[kind], err = nn.Load(r.folder.Path(kind.FileName())); err != nil {
			return nil, err
		}
	}
	value := c.published[nn.ValueKind]
	if c.Config, err = configOf(value); err != nil {
		return nil, err
	}
	c.Config.DiskMB, c.Openings = r.Settings.DiskMB, value.Training["openings"]
	c.learners, c.From, c.Head = maps.Clone(c.published), value.Training["from"], max(0, age(value)-c.last().ValuePublished)
	return c, c.check()
}

// adopt returns a copy of a network to go on from. It may be of another variant of the game, if that has the
// same board and so the same encoding. It then has its rules to learn, and begins the schedule again.
func adopt(net *nn.Network, kind nn.Kind, game *games.Definition) (*nn.Network, error) {
	own, enc := net.Clone(), game.EncoderOf(net)
	if own.Game = game.Rules.Name(); own.Game != net.Game {
		delete(own.Training, "age")
	}
	err := own.Check(kind, game.Rules, enc)
	switch {
	case err == nil:
		return own, nil
	case own.Game != net.Game && net.Kind == kind:
		return nil, fmt.Errorf("the model to start from: it is a model of %s, and %s is no variant with the same board and encoding (%w)", net.Game, own.Game, err)
	}
	return nil, fmt.Errorf("the model to start from: %w", err)
}
