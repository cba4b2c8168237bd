package draughts

import (
	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/builtin/darksquares"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

// Layout describes the board of a rule set. Cell n−1 is square n.
func Layout(game draughts.Game) *board.Layout {
	firstColumn, _ := game.Place(1)
	l := darksquares.Layout(game, game.Size(), firstColumn == 0)
	for cell := range l.Cells {
		l.Cells[cell].Name = game.SquareName(cell + 1)
	}
	l.At, l.Path, l.Status = pieceAt, pathOf, statusOf
	l.Routes = func(s rules.State) []board.Route {
		routes := routesOf(s)
		return append(routes, darksquares.ForbiddenJumps(l, s, routes)...)
	}
	return l
}

// Drawing draws the positions of a rule set for a terminal.
func Drawing(game draughts.Game) func(rules.State, board.View) string {
	return darksquares.Drawing(game, Layout(game))
}

func pieceAt(s rules.State, cell int) (board.Piece, bool) {
	seat, king, filled := s.(*draughts.State).At(cell + 1)
	if king {
		return board.Piece{Seat: seat, Kind: darksquares.King}, filled
	}
	return board.Piece{Seat: seat, Kind: darksquares.Man}, filled
}

func appendCells(buf, squares []int) []int {
	for _, square := range squares {
		buf = append(buf, square-1)
	}
	return buf
}

func pathOf(buf []int, s rules.State, m rules.Move) []int {
	return appendCells(buf, s.(*draughts.State).Route(m).Path)
}

func statusOf(s rules.State) board.Status {
	return board.Status{MustCapture: s.(*draughts.State).Forced() && len(s.AppendMoves(nil)) > 0}
}

func routesOf(s rules.State) (routes []board.Route) {
	all, most := s.(*draughts.State).Routes(), 0
	for _, route := range all {
		most = max(most, len(route.Victims))
	}
	for _, route := range all {
		if route.Refusal != "" && len(route.Victims) < most {
			route.Refusal = "another capture takes more pieces" // with no number in it, so that it can be translated
		}
		routes = append(routes, board.Route{Path: appendCells(nil, route.Path), Move: route.Move, Refusal: route.Refusal})
	}
	return routes
}
