package server

import (
	"math"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// endlessNodes is never reached. As a limit it keeps pruning on in a search
	// that depth alone would make full-width.
	endlessNodes = math.MaxInt64 / 16
	// idleTime is for a request that sets no limit.
	idleTime = time.Second
	// MaxTime is the most that a request may hold, a year, so that sums of times do not overflow.
	MaxTime = 365 * 24 * time.Hour
)

// A Request is a GUI's call for a search. Zero is no limit.
type Request struct {
	Depth, Nodes int64
	MoveTime     time.Duration
	// Clock is the mover's.
	Clock clock.Clock
	// Mate asks for a forced win within so many moves.
	Mate int64
	// Moves, unless none is legal, are the only ones to consider.
	Moves []rules.Move
	// Lines is how many of the best moves get a line of their own.
	Lines int
	// Analysis leaves the opening book out.
	Analysis bool
	// No answer comes to an Infinite search before it is stopped, nor to one that is to Ponder
	// before it is stopped or hit.
	Infinite, Ponder bool
}

// A plan says when a search stops. Its times count from the moment when the
// mover's clock starts, and zero is no limit.
type plan struct {
	depth int
	nodes int64
	// pace is what a move should take on average. At most the search is broken off.
	pace, most time.Duration
}

func (r Request) plan(record *rules.Record, ceiling bots.Limits, overhead time.Duration) plan {
	if r.Infinite {
		return plan{}
	}
	p := plan{depth: int(min(r.Depth, search.MaxDepth)), nodes: min(r.Nodes, endlessNodes), most: r.MoveTime}
	if r.Clock.Limited() {
		pace, most := r.Clock.Allot(overhead)
		p.pace, p.most = pace, engine.Tighter(p.most, most)
		if len(record.Legal()) == 1 {
			p.depth = 1
		}
	}
	// The last ply of a search for mate shows whether the mover is the one who is mated.
	p.depth = engine.Tighter(p.depth, 2*int(min(r.Mate, search.MaxDepth/2)))
	p.depth, p.nodes = engine.Tighter(p.depth, ceiling.Depth), engine.Tighter(p.nodes, ceiling.Nodes)
	p.pace, p.most = engine.Tighter(p.pace, ceiling.Pace), engine.Tighter(p.most, ceiling.Time)
	if p == (plan{}) {
		p.most = idleTime
	}
	// A search for mate, and a bot that is defined by its depth, stay full-width.
	if p.depth > 0 && p.nodes == 0 && r.Mate == 0 && !ceiling.FullWidth() {
		p.nodes = endlessNodes
	}
	return p
}
