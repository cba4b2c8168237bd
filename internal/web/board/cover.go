package board

import (
	"math"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// cover plays the first moves of a game that starts almost empty, near the middle of the board as people would.
func (b Board) cover() []Piece {
	cells, record, rng := b.layout.Cells, rules.NewRecord(b.game, nil), seed.Rand(3)
	if 8*len(b.pieces(record.State())) >= len(cells) {
		return nil
	}
	var x, y float64
	for _, cell := range cells {
		x, y = x+cell.X/float64(len(cells)), y+cell.Y/float64(len(cells))
	}
	remoteness := func(m rules.Move) float64 {
		path := b.layout.Path(nil, record.State(), m)
		if len(path) == 0 {
			return math.Inf(1)
		}
		end := cells[path[len(path)-1]]
		return math.Hypot(end.X-x, end.Y-y)
	}
	var pieces []Piece
	for ply := 0; ply < 8+len(cells)/6 && !record.Ended(); ply++ {
		pieces = b.pieces(record.State())
		legal := record.Legal()
		best := legal[rng.IntN(len(legal))]
		for range len(legal) / 12 {
			if m := legal[rng.IntN(len(legal))]; remoteness(m) < remoteness(best) {
				best = m
			}
		}
		if record.Play(best) != nil {
			break
		}
	}
	return pieces
}
