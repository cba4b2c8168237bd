package train

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/run/distinct"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// chunkBytes bounds the samples that are in memory, and shuffled together.
	chunkBytes = 64 << 20
	// maxLoaders bounds the shards that are being read at once.
	maxLoaders   = 4
	heldOutOneIn = 20
	maxHeldOut   = 200_000
)

// A stream reads datasets a chunk at a time, once for each epoch.
type stream struct {
	game     rules.Game
	files    []datasets.File
	labeller learn.Labeller
	workers  int

	limit int64 // of the chunk, in bytes
	chunk learn.Samples
	whole bool // the chunk holds all the data, which need not be read again

	// The first pass gathers these.
	counted  bool
	heldOut  learn.Samples
	games    int64
	distinct distinct.Counter
}

func newStream(o FitOptions, labeller learn.Labeller) *stream {
	empty := learn.NewSamples(o.Kind, o.Game.Rules)
	return &stream{game: o.Game.Rules, files: slices.Clone(o.Files), labeller: labeller, workers: o.Workers, limit: chunkBytes, chunk: empty, heldOut: empty}
}

// each hands over the training samples in shuffled chunks, each with the share of
// the data that comes before its start and before its end.
func (s *stream) each(ctx context.Context, rng *rand.Rand, use func(chunk learn.Samples, from, to float64) error) error {
	rng.Shuffle(len(s.files), func(i, j int) { s.files[i], s.files[j] = s.files[j], s.files[i] })
	var total, done int64
	for _, file := range s.files {
		total += file.Rows
	}
	// Chunks are of about one size, lest the last be a few unmixed shards.
	chunks := total*int64(s.chunk.Size)/s.limit + 1
	for rest, chunk := s.files, int64(1); chunk <= chunks; chunk++ {
		from, count := done, 0
		for ; count < len(rest) && (done < total*chunk/chunks || chunk == chunks); count++ {
			done += rest[count].Rows
		}
		if !s.whole {
			if err := s.load(ctx, rest[:count]); err != nil {
				return err
			}
		}
		if rest, s.whole = rest[count:], chunks == 1; chunk == chunks && !s.counted {
			if err := s.finishCounting(total); err != nil {
				return err
			}
		}
		s.chunk.Shuffle(rng)
		if err := use(s.chunk, float64(from)/float64(total), float64(done)/float64(total)); err != nil {
			return err
		}
	}
	return nil
}

// A portion is one shard's samples.
type portion struct {
	training, heldOut learn.Samples
	hashes            []uint64 // of the games that gave any
}

func (s *stream) load(ctx context.Context, files []datasets.File) error {
	s.chunk.Data = s.chunk.Data[:0]
	for group := range slices.Chunk(files, maxLoaders) {
		portions := make([]portion, len(group))
		err := parallel.For(ctx, s.workers, len(group), func(_ context.Context, _, i int) (err error) {
			portions[i], err = s.read(group[i].Path)
			return err
		})
		if err != nil {
			return err
		}
		for _, p := range portions {
			s.chunk.Data = append(s.chunk.Data, p.training.Data...)
			if !s.counted {
				s.count(p)
			}
		}
	}
	return nil
}

func (s *stream) read(path string) (portion, error) {
	p := portion{training: learn.Samples{Size: s.chunk.Size}, heldOut: learn.Samples{Size: s.chunk.Size}}
	shard, err := datasets.Load(path, s.game)
	if err != nil {
		return p, err
	}
	p.training.Data = make([]byte, 0, shard.Len()*s.chunk.Size)
	state := s.game.Start()
	for _, game := range shard.Games {
		samples := &p.training
		if game.Hash>>32%heldOutOneIn == 0 {
			samples = &p.heldOut
		}
		before := samples.Len()
		if err := s.labeller.Append(samples, shard, game, state); err != nil {
			return p, fmt.Errorf("%s: %w", path, err)
		}
		if samples.Len() > before {
			p.hashes = append(p.hashes, game.Hash)
		}
	}
	return p, nil
}

func (s *stream) count(p portion) {
	if s.heldOut.Len() < maxHeldOut {
		s.heldOut.Data = append(s.heldOut.Data, p.heldOut.Data...)
	}
	s.games += int64(len(p.hashes))
	for _, hash := range p.hashes {
		s.distinct.Add(hash)
	}
}

// finishCounting refuses data that cannot teach anything.
func (s *stream) finishCounting(rows int64) error {
	s.counted = true
	const wayOut = "let the bots vary with noise=, as in first:noise=0.2"
	switch {
	case rows == 0:
		return errors.New("nothing to learn from: the dataset is empty, as when every game is drawn; keep more rows, or " + wayOut)
	case s.games == 0:
		return fmt.Errorf("nothing to learn from: no row is a choice by the %s; keep more rows, or %s", s.labeller.Keep, wayOut)
	case s.distinct.Count(s.games) == 1:
		return fmt.Errorf("nothing to learn from: the dataset is one game repeated (%d in all); add games, or %s", s.games, wayOut)
	case s.whole && s.chunk.Len() == 0: // the few games there are were all held out
		s.chunk.Data, s.heldOut.Data = s.heldOut.Data, nil
	}
	return nil
}
