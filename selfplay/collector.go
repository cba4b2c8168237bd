package selfplay

import (
	"sync"

	"github.com/kingmaker/kingmaker/datasets"
)

// A collector puts the workers' games in order and cuts them into shards. The
// worker that fills a shard also saves it, while the others play on.
type collector struct {
	job  *Job
	save func(*datasets.Shard) error
	// Shards whose memory can be used again: of one game, and of full size. A pool
	// would lose the large ones to the garbage collector between uses.
	singles sync.Pool
	wholes  chan *datasets.Shard

	mu      sync.Mutex
	open    *datasets.Shard
	waiting map[int64]*datasets.Shard // games that ended before an earlier one
	done    int64
}

func newCollector(job *Job, save func(*datasets.Shard) error) *collector {
	c := &collector{job: job, save: save, wholes: make(chan *datasets.Shard, max(1, job.Workers)), waiting: map[int64]*datasets.Shard{}}
	c.open = c.newWhole(job.First)
	return c
}

func (c *collector) newSingle(first int64) *datasets.Shard {
	used, _ := c.singles.Get().(*datasets.Shard)
	return c.renew(used, first)
}

func (c *collector) newWhole(first int64) *datasets.Shard {
	select {
	case used := <-c.wholes:
		return c.renew(used, first)
	default:
		return c.renew(nil, first)
	}
}

func (c *collector) renew(used *datasets.Shard, first int64) *datasets.Shard {
	if used == nil {
		return datasets.NewShard(c.job.Game.Rules, c.job.Keep, c.job.Source, first)
	}
	used.Reset(first)
	return used
}

// add takes a shard of one game.
func (c *collector) add(single *datasets.Shard) error {
	for _, shard := range c.order(single) {
		if err := c.save(shard); err != nil {
			return err
		}
		select {
		case c.wholes <- shard:
		default:
		}
	}
	return nil
}

// skip takes a game that is not to be recorded.
func (c *collector) skip() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.count()
}

func (c *collector) count() {
	c.done++
	if c.job.Progress != nil {
		c.job.Progress(c.done)
	}
}

// order files a game, and returns the shards that it completes.
func (c *collector) order(single *datasets.Shard) (full []*datasets.Shard) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.count()
	c.waiting[single.First] = single
	for {
		number := c.open.First + c.open.Played
		next, ready := c.waiting[number]
		if !ready {
			return full
		}
		delete(c.waiting, number)
		c.open.Append(next)
		c.singles.Put(next)
		if c.open.Len() >= datasets.ShardRows {
			full, c.open = append(full, c.open), c.newWhole(number+1)
		}
	}
}

// flush saves the last shard, once the workers have stopped.
func (c *collector) flush() error {
	if c.open.Played == 0 {
		return nil
	}
	return c.save(c.open)
}
