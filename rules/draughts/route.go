package draughts

import (
	"fmt"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// A Route is one way to make a move, in square numbers.
type Route struct {
	Move rules.Move
	// Path is the start square and each one that the piece lands on.
	Path []int
	// Victims are the squares that it jumps over, in order.
	Victims []int
	// Refusal is empty for a legal move. For a capture that another one outranks it says
	// why, as in "another capture takes 3 pieces, and the most must be taken".
	Refusal string
}

type rankedRoute struct {
	Route
	rank int
}

func (c *capturer) route(m rules.Move, n, rank int) rankedRoute {
	r := Route{Move: m, Path: []int{int(c.v.numbers[c.from])}}
	for _, jump := range c.jumps[:n] {
		r.Path, r.Victims = append(r.Path, int(c.v.numbers[jump.to])), append(r.Victims, int(c.v.numbers[jump.over]))
	}
	return rankedRoute{r, rank}
}

// Routes lists every route of every legal move, and of the whole captures that are refused
// because another goes before them. Unlike the methods that a search calls, it allocates.
func (s *State) Routes() (routes []Route) {
	v := s.game.variant()
	var ranked []rankedRoute
	s.appendCaptures(nil, v, s.jumpers(v, s.empty(v)), &ranked)
	best := 0
	for _, r := range ranked {
		best = max(best, r.rank)
	}
	for _, r := range ranked {
		r.Refusal = refusal(r.rank, best)
		routes = append(routes, r.Route)
	}
	for _, m := range s.AppendMoves(nil) {
		if !isCapture(m) {
			routes = append(routes, s.Route(m))
		}
	}
	return routes
}

// Route gives the route by which a legal move is written. Where a king flies straight on,
// it lands right behind its victim.
func (s *State) Route(m rules.Move) Route {
	v := s.game.variant()
	if isCapture(m) {
		var ranked []rankedRoute
		s.appendCaptures(nil, v, bit(origin(m))&s.jumpers(v, s.empty(v)), &ranked)
		// In Italian draughts only one way round a circle may be allowed.
		slices.SortStableFunc(ranked, func(a, b rankedRoute) int { return b.rank - a.rank })
		if i := slices.IndexFunc(ranked, func(r rankedRoute) bool { return r.Move == m }); i >= 0 {
			return ranked[i].Route
		}
	}
	return Route{Move: m, Path: []int{int(v.numbers[origin(m)]), int(v.numbers[destination(m)])}}
}

func refusal(rank, best int) string {
	switch differs := rank ^ best; {
	case differs>>piecesShift != 0:
		return fmt.Sprintf("another capture takes %d pieces, and the most must be taken", best>>piecesShift)
	case differs>>byKingShift != 0:
		return "a king can take as many pieces, and goes before a man"
	case differs>>kingsShift != 0:
		return "another capture takes as many pieces, and more kings"
	case differs != 0:
		return "another capture takes as many pieces and kings, and a king earlier"
	}
	return ""
}
