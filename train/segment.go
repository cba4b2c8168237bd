package train

import (
	"context"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
)

// A segment is consecutive games that a fit takes as one. Segments are cut by the games alone, so
// that a model does not depend on where its dataset was interrupted or extended. They are cut
// where uninterrupted self-play cuts its shards, so that one is usually just a file.
type segment struct {
	parts  []part
	rows   int64
	cached bool // its training samples stay in memory
}

// A part is those of a segment's games that lie in one file, and their samples once they are loaded.
type part struct {
	file, first, end int // the games are counted within the file

	training, heldOut learn.Samples
	hashes            []uint64 // of the games that gave any sample
}

// cutSegments ends each segment with the game that brings it to size rows.
func cutSegments(ctx context.Context, files []datasets.File, size int64, workers int) (segments []*segment, rows int64, err error) {
	const together = 64 // files whose games' lengths are in memory
	open, lengths := new(segment), make([][]int, together)
	for first := 0; first < len(files); first += together {
		count := min(together, len(files)-first)
		err := parallel.For(ctx, workers, count, func(_ context.Context, _, i int) (err error) {
			lengths[i], err = files[first+i].GameLengths()
			return err
		})
		if err != nil {
			return nil, 0, err
		}
		for i, games := range lengths[:count] {
			for game, length := range games {
				open.add(first+i, game, length)
				rows += int64(length)
				if open.rows >= size {
					segments, open = append(segments, open), new(segment)
				}
			}
		}
	}
	if open.rows > 0 {
		segments = append(segments, open)
	}
	return segments, rows, nil
}

func (s *segment) add(file, game, rows int) {
	if len(s.parts) == 0 || s.parts[len(s.parts)-1].file != file {
		s.parts = append(s.parts, part{file: file, first: game})
	}
	s.parts[len(s.parts)-1].end = game + 1
	s.rows += int64(rows)
}

// bytes is the memory that its training samples hold.
func (s *segment) bytes() (total int) {
	for _, p := range s.parts {
		total += cap(p.training.Data)
	}
	return total
}

// release frees what no later epoch needs.
func (s *segment) release() {
	for i := range s.parts {
		p := &s.parts[i]
		p.heldOut.Data, p.hashes = nil, nil
		if !s.cached {
			p.training.Data = nil
		}
	}
}
