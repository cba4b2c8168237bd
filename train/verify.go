package train

import (
	"errors"
	"fmt"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/run/settings"
	"github.com/kingmaker/kingmaker/nn"
)

// Verify names a damaged checkpoint, config or snapshot of the run in dir, or a generation
// of its window whose games are not all there.
func Verify(dir string) error {
	f := rundir.Dir(dir)
	c, err := readCheckpoint(f.Path(rundir.Checkpoint))
	if isDamage(err) {
		return fmt.Errorf("%s is damaged (%w): resuming the run goes on from its published models", f.Path(rundir.Checkpoint), err)
	} else if err != nil {
		return err
	}
	var config Config
	if err := config.Load(dir); err != nil {
		return err
	}
	if err := settings.Check(config.Settings); err != nil {
		return fmt.Errorf("%s: %w: %s", f.Path(rundir.Config), err, mendConfig)
	}
	for _, path := range f.SnapshotPaths(len(c.History)) {
		if _, err := nn.Load(path); err != nil {
			return err
		}
	}
	shards, err := f.Shards()
	if err != nil {
		return err
	}
	found := map[int]int64{}
	for _, shard := range shards {
		file, err := datasets.Stat(shard.Path)
		if err != nil {
			return err
		}
		found[shard.Generation] += file.Played
	}
	return errors.Join(gaps(f, c, found)...)
}

// gaps names the generations of the window of which fewer games were found than played.
func gaps(f rundir.Dir, c *checkpoint, found map[int]int64) (named []error) {
	for _, g := range c.History[max(1, c.last().WindowStart):] {
		if missing := g.Games - found[g.Generation]; missing > 0 {
			named = append(named, fmt.Errorf("%s lacks %d games of generation %d", f.Path(rundir.Games), missing, g.Generation))
		}
	}
	return named
}
