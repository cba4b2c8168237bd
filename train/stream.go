package train

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// chunkBytes bounds the samples that are shuffled together.
	chunkBytes = 64 << 20
	// cacheBytes bounds the samples that are kept for later epochs, which then need not read them again.
	cacheBytes = 256 << 20
	// maxLoaders bounds the shards that are being read at once.
	maxLoaders   = 4
	heldOutOneIn = 20
	maxHeldOut   = 200_000
)

// A stream reads datasets a chunk at a time, once for each epoch.
type stream struct {
	FitOptions
	labeller    learn.Labeller
	empty       learn.Samples
	limit       int64 // of a chunk, in bytes
	segmentRows int64
	room        int      // bytes left in the cache
	places      []uint32 // scratch for shuffle

	// The first epoch gathers these.
	heldOut  learn.Samples
	games    int64
	distinct datasets.Distinct
}

func newStream(o FitOptions, labeller learn.Labeller) *stream {
	empty := labeller.Empty(o.Game.Rules)
	return &stream{FitOptions: o, labeller: labeller, empty: empty, limit: chunkBytes, segmentRows: datasets.ShardRows, room: cacheBytes, heldOut: empty}
}

// A chunk is shuffled training samples, and the shares of their epoch that are done before and after them.
type chunk struct {
	learn.Samples
	epoch    int
	from, to float64
	last     bool // of its epoch
}

// chunks yields those of every epoch. Given a second worker, it makes each while the one before is in use.
func (s *stream) chunks(ctx context.Context) iter.Seq2[chunk, error] {
	return func(yield func(chunk, error) bool) {
		if s.Workers < 2 {
			if err := s.produce(ctx, 1, func(c chunk) bool { return yield(c, nil) }); err != nil {
				yield(chunk{}, err)
			}
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		ready := make(chan chunk)
		var err error
		go func() {
			defer close(ready)
			err = s.produce(ctx, 2, func(c chunk) bool { ready <- c; return true })
		}()
		defer func() {
			for cancel(); ; {
				if _, more := <-ready; !more {
					return
				}
			}
		}()
		for c := range ready {
			if !yield(c, nil) {
				return
			}
		}
		if err != nil {
			yield(chunk{}, err)
		}
	}
}

// produce makes the chunks in some buffers, which it takes in turn, until use returns false.
func (s *stream) produce(ctx context.Context, bufferCount int, use func(chunk) bool) error {
	segments, total, err := cutSegments(ctx, s.Files, s.segmentRows, s.Workers)
	if err != nil {
		return err
	}
	// Chunks are of about one size, lest the last be a few unmixed segments.
	chunks := total*int64(s.empty.Size)/s.limit + 1
	buffers, made := slices.Repeat([]learn.Samples{s.empty}, bufferCount), 0
	for epoch := 1; epoch <= s.Epochs; epoch++ {
		rng := seed.Rand(s.Seed, uint64(epoch))
		rng.Shuffle(len(segments), func(i, j int) { segments[i], segments[j] = segments[j], segments[i] })
		rest, done := segments, int64(0)
		for number := int64(1); number <= chunks; number++ {
			from, count, last := done, 0, number == chunks
			for ; count < len(rest) && (done < total*number/chunks || last); count++ {
				done += rest[count].rows
			}
			samples := &buffers[made%bufferCount]
			if err := s.fill(ctx, samples, rest[:count], epoch, rng); err != nil {
				return err
			}
			if epoch == 1 && last {
				if err := s.checkLearnable(total); err != nil {
					return err
				}
			}
			if chunks == 1 && samples.Len() == 0 { // the few games there are were all held out
				segments = []*segment{{rows: total, cached: true, parts: []part{{training: s.heldOut}}}}
				s.heldOut.Data = nil
				s.shuffle(samples, segments, rng)
			}
			if !use(chunk{*samples, epoch, float64(from) / float64(total), float64(done) / float64(total), last}) {
				return nil
			}
			rest, made = rest[count:], made+1
		}
	}
	return nil
}

// fill replaces samples by those of some segments, in random order.
func (s *stream) fill(ctx context.Context, samples *learn.Samples, segments []*segment, epoch int, rng *rand.Rand) error {
	if err := s.load(ctx, segments); err != nil {
		return err
	}
	s.shuffle(samples, segments, rng)
	for _, segment := range segments {
		if epoch == 1 {
			s.count(segment)
		}
		if !segment.cached && epoch < s.Epochs && segment.bytes() <= s.room {
			segment.cached, s.room = true, s.room-segment.bytes()
		}
		segment.release()
	}
	return ctx.Err()
}

// shuffle draws every sample's place first, and then copies each once. Swapping the samples
// themselves would wait for a cache miss at each swap.
func (s *stream) shuffle(samples *learn.Samples, segments []*segment, rng *rand.Rand) {
	size, count := samples.Size, 0
	for _, segment := range segments {
		for _, p := range segment.parts {
			count += p.training.Len()
		}
	}
	s.places = slices.Grow(s.places[:0], count)[:count]
	places := s.places
	for i := range places {
		j := rng.Uint32N(uint32(i + 1))
		places[i] = places[j]
		places[j] = uint32(i)
	}
	samples.Data = slices.Grow(samples.Data[:0], count*size)[:count*size]
	for _, segment := range segments {
		for _, p := range segment.parts {
			for data := p.training.Data; len(data) > 0; data, places = data[size:], places[1:] {
				copy(samples.Data[int(places[0])*size:], data[:size])
			}
		}
	}
}

// load labels the games of the segments that are not cached, reading each file once.
func (s *stream) load(ctx context.Context, segments []*segment) error {
	wanted := map[int][]*part{}
	for _, segment := range segments {
		for i := range segment.parts {
			if p := &segment.parts[i]; !segment.cached {
				wanted[p.file] = append(wanted[p.file], p)
			}
		}
	}
	files := slices.Sorted(maps.Keys(wanted))
	return parallel.For(ctx, min(s.Workers, maxLoaders), len(files), func(_ context.Context, _, i int) error {
		path := s.Files[files[i]].Path
		shard, err := datasets.Load(path, s.Game.Rules)
		if err != nil {
			return err
		}
		for _, p := range wanted[files[i]] {
			if err := s.label(p, shard, s.Game.Rules.Start()); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
		return nil
	})
}

func (s *stream) label(p *part, shard *datasets.Shard, state rules.State) error {
	if p.end > len(shard.Games) {
		return errors.New("it has changed since the fit began")
	}
	games := shard.Games[p.first:p.end]
	p.training, p.heldOut = s.empty, s.empty
	p.training.Data = make([]byte, 0, (games[len(games)-1].End-games[0].Start)*s.empty.Size)
	for _, game := range games {
		samples := &p.training
		if game.Hash>>32%heldOutOneIn == 0 {
			samples = &p.heldOut
		}
		before := samples.Len()
		if err := s.labeller.Append(samples, shard, game, state); err != nil {
			return err
		}
		if samples.Len() > before {
			p.hashes = append(p.hashes, game.Hash)
		}
	}
	return nil
}

func (s *stream) count(segment *segment) {
	holdsMore := s.heldOut.Len() < maxHeldOut
	for _, p := range segment.parts {
		if holdsMore {
			s.heldOut.Data = append(s.heldOut.Data, p.heldOut.Data...)
		}
		s.games += int64(len(p.hashes))
		for _, hash := range p.hashes {
			s.distinct.Add(hash)
		}
	}
}

// checkLearnable refuses data that cannot teach anything.
func (s *stream) checkLearnable(rows int64) error {
	const wayOut = "let the bots vary with noise=, as in first:noise=0.2"
	switch {
	case rows == 0:
		return errors.New("nothing to learn from: the dataset is empty, as when every game is drawn; keep more rows, or " + wayOut)
	case s.games == 0:
		return fmt.Errorf("nothing to learn from: no row is a choice by the %s; keep more rows, or %s", s.labeller.Keep, wayOut)
	case s.distinct.Count(s.games) == 1:
		return fmt.Errorf("nothing to learn from: the dataset is one game repeated (%d in all); add games, or %s", s.games, wayOut)
	}
	return nil
}
