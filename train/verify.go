package train

import (
	"errors"
	"fmt"
	"os"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/nn"
)

// IsRun reports whether dir is the folder of a run, whole or not.
func IsRun(dir string) bool {
	_, noCheckpoint := os.Stat(folder(dir).path(checkpointFile))
	_, noMetrics := os.Stat(folder(dir).path(MetricsFile))
	return noCheckpoint == nil || noMetrics == nil
}

// Verify names a damaged checkpoint or snapshot of the run in dir, or a generation of
// its window whose games are not all there.
func Verify(dir string) error {
	f := folder(dir)
	c, err := readCheckpoint(f.path(checkpointFile))
	if err != nil {
		return fmt.Errorf("%s is damaged: %w", f.path(checkpointFile), err)
	}
	for generation := 0; generation < len(c.History); generation = max(1, 2*generation) {
		for _, kind := range kinds {
			if _, err := nn.Load(f.snapshotPath(generation, kind)); err != nil {
				return err
			}
		}
	}
	shards, err := f.shards()
	if err != nil {
		return err
	}
	found := map[int]int64{}
	for _, shard := range shards {
		file, err := datasets.Stat(shard.path)
		if err != nil {
			return err
		}
		found[shard.generation] += file.Played
	}
	return errors.Join(f.gaps(c, found)...)
}

// gaps names the generations of the window of which fewer games were found than played.
func (f folder) gaps(c *checkpoint, found map[int]int64) (gaps []error) {
	for _, g := range c.History[max(1, c.last().WindowStart):] {
		if missing := g.Games - found[g.Generation]; missing > 0 {
			gaps = append(gaps, fmt.Errorf("%s lacks %d games of generation %d", f.path(gamesFolder), missing, g.Generation))
		}
	}
	return gaps
}
