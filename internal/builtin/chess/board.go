package chess

import (
	"cmp"
	"math/bits"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// Layout describes the board. A cell is a square, and a kind is a [chess.Piece] less 1.
func Layout() *board.Layout {
	cells := board.Grid(8, 8)
	return &board.Layout{
		Cells: cells,
		Kinds: []board.Kind{{Name: "pawn"}, {Name: "knight", Letter: 'N'}, {Name: "bishop"}, {Name: "rook"}, {Name: "queen"}, {Name: "king"}},
		Turns: []int{0, 180}, Surface: board.Chequered, Figures: board.Chessmen,
		At: func(s rules.State, cell int) (board.Piece, bool) {
			seat, piece := s.(*chess.State).At(cell)
			return board.Piece{Seat: seat, Kind: int(piece) - 1}, piece != chess.None
		},
		Path: func(buf []int, _ rules.State, m rules.Move) []int {
			_, from, to, _ := chess.Decode(m)
			return append(buf, from, to)
		},
		Status: func(state rules.State) (status board.Status) {
			if s := state.(*chess.State); s.InCheck() {
				status.Check = cells[bits.TrailingZeros64(s.Pieces(s.Seat(), chess.King))].Name
			}
			return status
		},
		Attackers: func(s rules.State, seat, cell int) int { return s.(*chess.State).Attackers(seat, cell) },
		Setup:     setUp,
	}
}

// letterOf is a piece's letter in FEN.
func letterOf(piece board.Piece) string {
	letter := chess.Piece(piece.Kind + 1).String()
	if piece.Seat == chess.Black {
		return strings.ToLower(letter)
	}
	return letter
}

// setUp allows castling wherever the king and the rook stand on their first squares.
func setUp(pieces map[int]board.Piece, mover int) (rules.State, error) {
	var letters [64]string
	for square, piece := range pieces {
		letters[square] = letterOf(piece)
	}
	var ranks []string
	for rank := 7; rank >= 0; rank-- {
		text := ""
		for _, letter := range letters[8*rank:][:8] {
			text += cmp.Or(letter, ".")
		}
		for gap := 8; gap > 0; gap-- {
			text = strings.ReplaceAll(text, strings.Repeat(".", gap), strconv.Itoa(gap))
		}
		ranks = append(ranks, text)
	}
	castling := ""
	for _, right := range []struct {
		letter, pieces string
		king, rook     int
	}{{"K", "KR", 4, 7}, {"Q", "KR", 4, 0}, {"k", "kr", 60, 63}, {"q", "kr", 60, 56}} {
		if letters[right.king]+letters[right.rook] == right.pieces {
			castling += right.letter
		}
	}
	return chess.Game{}.ParsePosition(strings.Join(ranks, "/") + " " + "wb"[mover:mover+1] + " " + cmp.Or(castling, "-") + " - 0 1")
}
