package endgame

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/kingmaker/kingmaker/internal/sys/parallel"
)

// A build is one making of tables. A capture leaves fewer pieces, a crowning fewer
// men, and any other move of a man leaves the men farther on. So it goes from the
// fewest pieces and men to the most, and from the men's last rows to their first:
// then every irreversible move leads to a position that is already solved.
type build struct {
	game            *Game
	pieces, workers int
	// progress, unless nil, is told from any worker how many positions are solved.
	progress func(done, total int64)
	// ruleOff ignores the draw counter, and counts distances to the end of the game, as
	// other solvers do. A value holds those of up to four pieces.
	ruleOff bool
}

// A group is the positions, with either side to move, that differ only in where the
// kings stand.
type group struct {
	men, enemyMen     uint64
	kings, enemyKings uint8 // how many
}

func (b build) run(ctx context.Context) (*Tables, error) {
	const reportStep = 1 << 16
	values := make([]byte, b.game.sizes[b.pieces])
	solvers := make([]*solver, max(b.workers, 1))
	var done atomic.Int64
	total := int64(b.game.positions(b.pieces))
	reach := b.game.kingReach()
	for pieces := fewest; pieces <= b.pieces; pieces++ {
		for men := range pieces + 1 {
			for _, wave := range slices.Backward(b.game.waves(pieces, men)) {
				err := parallel.For(ctx, b.workers, len(wave), func(_ context.Context, worker, i int) error {
					if solvers[worker] == nil {
						solvers[worker] = &solver{
							Game: b.game, values: values, reach: &reach, ruleOff: b.ruleOff,
							state: b.game.rules.Start(), child: b.game.rules.Start(),
						}
					}
					solved := int64(solvers[worker].solve(wave[i]))
					if now := done.Add(solved); b.progress != nil && (now%reportStep < solved || now == total) {
						b.progress(now, total)
					}
					return nil
				})
				if err != nil {
					return nil, err
				}
			}
			clear(solvers) // the fewer the men, the more memory a group has needed
		}
	}
	return b.game.newTables(b.pieces, values), nil
}

// waves lists the groups of so many pieces and men by the rows that the men have
// advanced in all. Those of one wave do not depend on each other.
func (x *index) waves(pieces, men int) [][]group {
	byRows := make([][]group, men*(len(x.rows)-2)+1)
	for _, m := range materials(pieces, men) {
		if m.key() < m.turned().key() {
			continue
		}
		theirs := appendSets(nil, 0, x.menSquares, m.enemyMen) // as they see the board
		for _, own := range appendSets(nil, 0, x.menSquares, m.men) {
			for _, other := range theirs {
				if own&x.turn(other) == 0 && (m != m.turned() || own <= other) {
					wave := &byRows[x.advance(own)+x.advance(other)]
					*wave = append(*wave, group{own, x.turn(other), uint8(m.kings), uint8(m.enemyKings)})
				}
			}
		}
	}
	return byRows
}

// advance adds up the rows that the mover's men have advanced.
func (x *index) advance(men uint64) (sum int) {
	for i, row := range x.rows {
		sum += i * bits.OnesCount64(men&row)
	}
	return sum
}
