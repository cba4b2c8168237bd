package uci

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// endlessNodes is never reached. As a limit it keeps pruning on in a search
	// that depth alone would make full-width.
	endlessNodes = math.MaxInt64 / 16
	// idleTime is for a go that sets no limit.
	idleTime = time.Second
	// horizon is the number of moves that a clock is always made to last.
	horizon = 25
	// maxMilliseconds, a year, keeps sums of times from overflowing.
	maxMilliseconds = 365 * 24 * 3600 * 1000
)

// A request is a go command.
type request struct {
	numbers          map[string]int64
	searchMoves      []string
	infinite, ponder bool
}

// parseGo skips what it cannot read, so that its request is of use even after an error.
func parseGo(words []string) (r request, err error) {
	r.numbers = map[string]int64{}
	listing := false
	for i := 0; i < len(words); i++ {
		switch word := words[i]; word {
		case "infinite":
			r.infinite, listing = true, false
		case "ponder":
			r.ponder, listing = true, false
		case "searchmoves":
			listing = true
		case "wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime":
			listing = false
			if value, ok := numberAt(words, i+1); ok {
				r.numbers[word] = value
				i++
			} else {
				err = fmt.Errorf("go %s needs a whole number", word)
			}
		default:
			if listing {
				r.searchMoves = append(r.searchMoves, word)
			}
		}
	}
	return r, err
}

func numberAt(words []string, i int) (int64, bool) {
	if i >= len(words) {
		return 0, false
	}
	value, err := strconv.ParseInt(words[i], 10, 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}

// count is a limit from 1 to highest, or 0 if it was not given.
func (r request) count(key string, highest int64) int64 {
	if value, given := r.numbers[key]; given {
		return max(1, min(value, highest))
	}
	return 0
}

func (r request) duration(key string) time.Duration {
	return time.Duration(r.count(key, maxMilliseconds)) * time.Millisecond
}

// A plan says when a search stops. Its times count from the moment when the
// mover's clock starts, and zero is no limit.
type plan struct {
	depth int
	nodes int64
	// share is what a move should take on average. At hard the search is broken off.
	share, hard time.Duration
}

func (r request) plan(record *rules.Record, ceiling bots.Limits, overhead time.Duration) plan {
	if r.infinite {
		return plan{}
	}
	p := plan{depth: int(r.count("depth", search.MaxDepth)), nodes: r.count("nodes", endlessNodes), hard: r.duration("movetime")}
	if side := clockOf(record); r.duration(side+"time") > 0 {
		share, hard := allot(r.duration(side+"time"), r.duration(side+"inc"), overhead, r.count("movestogo", horizon))
		p.share, p.hard = share, tighter(p.hard, hard)
		if len(record.Legal()) == 1 {
			p.depth = 1
		}
	}
	// A search for mate, and a bot that is defined by its depth, stay full-width.
	exact := ceiling.Depth > 0 && ceiling.Nodes == 0 && ceiling.Time == 0 && ceiling.Pace == 0
	if moves := r.count("mate", search.MaxDepth/2); moves > 0 {
		p.depth, exact = tighter(p.depth, int(2*moves-1)), true
	}
	p.depth, p.nodes, p.hard = tighter(p.depth, ceiling.Depth), tighter(p.nodes, ceiling.Nodes), tighter(p.hard, ceiling.Time)
	p.share = tighter(p.share, ceiling.Pace)
	if p == (plan{}) {
		p.hard = idleTime
	}
	if p.depth > 0 && p.nodes == 0 && !exact {
		p.nodes = endlessNodes
	}
	return p
}

// clockOf is "w" or "b" for the mover. Where no seat is named White, the first
// seat has that clock.
func clockOf(record *rules.Record) string {
	if record.State().Seat() == max(0, slices.Index(record.Game().Seats(), "White")) {
		return "w"
	}
	return "b"
}

// allot shares out a clock. The increment comes only after the move, so hard
// stays well within what is left now. movesToGo is 0 for the rest of the game.
func allot(left, increment, overhead time.Duration, movesToGo int64) (share, hard time.Duration) {
	if movesToGo == 0 {
		movesToGo = horizon
	}
	left -= overhead
	// The overhead is set aside for twice the moves, in case the game runs long.
	share = left/time.Duration(movesToGo) + increment*3/4 - 2*overhead
	most := left / 2
	if movesToGo == 1 {
		most = left * 4 / 5
	}
	hard = max(time.Millisecond, min(3*share, most))
	return max(time.Millisecond, min(share, hard)), hard
}

// tighter is the lower of two limits, where zero is none.
func tighter[T int | int64 | time.Duration](a, b T) T {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// restrict returns a copy of record that offers a bot only the moves named, or all
// if none of those is legal.
func restrict(record *rules.Record, named []string) (restricted *rules.Record, err error) {
	var allowed []rules.Move
	for _, text := range named {
		if m, bad := record.Game().ParseMove(record.State(), text); bad != nil {
			err = fmt.Errorf("searchmoves: %w", bad)
		} else {
			allowed = append(allowed, m)
		}
	}
	restricted = record.Clone()
	restricted.Narrow(allowed)
	return restricted, err
}
