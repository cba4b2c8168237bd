package darksquares

import (
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
)

// ForbiddenJumps lists the jumps of the mover's men that look like captures, but begin
// none of the routes that the rules know. A player may try one by the landing square or by the victim.
func ForbiddenJumps(l *board.Layout, s rules.State, known []board.Route) (refused []board.Route) {
	pieces, forward := l.Pieces(s), float64(2*s.Seat()-1)
	for from, start := range l.Cells {
		if man, filled := pieces[from]; !filled || man != (board.Piece{Seat: s.Seat(), Kind: Man}) {
			continue
		}
		for over, next := range l.Cells {
			dx, dy := next.X-start.X, next.Y-start.Y
			if victim, filled := pieces[over]; math.Abs(dx) != 1 || math.Abs(dy) != 1 || !filled || victim.Seat == s.Seat() {
				continue
			}
			to := slices.IndexFunc(l.Cells, func(c board.Cell) bool { return c.X == next.X+dx && c.Y == next.Y+dy })
			allowed := slices.ContainsFunc(known, func(r board.Route) bool { return r.Path[0] == from && r.Path[1] == to })
			if _, blocked := pieces[to]; to < 0 || blocked || allowed {
				continue
			}
			reason := "a man cannot take a king"
			if dy != forward {
				reason = "a man cannot capture backward"
			}
			refused = append(refused, board.Route{Path: []int{from, to}, Refusal: reason}, board.Route{Path: []int{from, over}, Refusal: reason})
		}
	}
	return refused
}
