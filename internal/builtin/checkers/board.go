package checkers

import (
	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/builtin/darksquares"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// Layout describes the board.
func Layout() *board.Layout {
	l := darksquares.Layout(checkers.Game{}, 8, false)
	l.At, l.Path, l.Status = pieceAt, pathOf, statusOf
	l.Routes = func(s rules.State) []board.Route {
		var legal []board.Route
		for _, m := range s.AppendMoves(nil) {
			legal = append(legal, board.Route{Path: pathOf(nil, s, m), Move: m})
		}
		return darksquares.ForbiddenJumps(l, s, legal)
	}
	return l
}

// Draw draws a position for a terminal.
func Draw(s rules.State, view board.View) string {
	return darksquares.Drawing(checkers.Game{}, Layout())(s, view)
}

func pieceAt(s rules.State, cell int) (board.Piece, bool) {
	for seat := range 2 {
		if men, kings := s.(*checkers.State).Pieces(seat); (men|kings)>>cell&1 != 0 {
			return board.Piece{Seat: seat, Kind: int(kings >> cell & 1)}, true
		}
	}
	return board.Piece{}, false
}

func pathOf(buf []int, _ rules.State, m rules.Move) []int {
	start := len(buf)
	for hop := range checkers.Hops(m) {
		if len(buf) == start {
			buf = append(buf, hop.From-1)
		}
		buf = append(buf, hop.To-1)
	}
	return buf
}

func statusOf(s rules.State) board.Status {
	return board.Status{MustCapture: s.(*checkers.State).Forced() && len(s.AppendMoves(nil)) > 0}
}
