// Package connectfour shows how a game of your own gets the train and play
// commands, on the exported API alone.
//
// X and O take turns to drop a disc into one of the columns a–g, which hold six
// each. Four in a row, in any direction, wins. A full board is a draw.
package connectfour

import (
	"fmt"
	"math/bits"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/rules"
)

// Catalog lists the one game.
func Catalog() games.Catalog {
	return games.Catalog{{Rules: game{}, Layout: layout(), Encoder: encoder{}, Classic: classic, Tune: tune}}
}

// tune makes up for short games, which give a generation few steps of learning.
func tune(s *games.Settings) { s.Batch, s.PolicyBatch, s.PolicyRate = 256, 256, 0.005 }

// layout describes the board, for the terminal and the browser.
func layout() *board.Layout {
	return &board.Layout{
		Cells: board.Grid(columns, rows), At: pieceAt, Path: fall,
		Kinds: []board.Kind{{Name: "disc"}}, Surface: board.Holes, Setup: setUp,
	}
}

// bitOf is where a bitboard has a cell of the grid.
func bitOf(cell int) uint64 { return 1 << (7*(cell%columns) + cell/columns) }

func pieceAt(s rules.State, cell int) (board.Piece, bool) {
	discs, bit := s.(*state).discs, bitOf(cell)
	if discs[1]&bit != 0 {
		return board.Piece{Seat: 1}, true
	}
	return board.Piece{Seat: 0}, discs[0]&bit != 0
}

// fall is a disc's way down the empty cells of its column.
func fall(buf []int, s rules.State, m rules.Move) []int {
	for cell := columns*(rows-1) + int(m); cell >= 0 && s.(*state).filled()&bitOf(cell) == 0; cell -= columns {
		buf = append(buf, cell)
	}
	return buf
}

// setUp lets a player edit a position.
func setUp(pieces map[int]board.Piece, mover int) (rules.State, error) {
	s := new(state)
	for cell, piece := range pieces {
		s.discs[piece.Seat] |= bitOf(cell)
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	if s.Seat() != mover {
		return nil, fmt.Errorf("with these discs it is %s's turn", game{}.Seats()[s.Seat()])
	}
	return s, nil
}

// classic is a hand-written bot: it looks ahead, and likes discs in the middle column.
func classic(options *games.Options) bots.Factory {
	return bots.Lookahead(game{}, func(s rules.State) int {
		discs, middle := s.(*state).discs, inColumn(columns/2)
		return 10 * (bits.OnesCount64(discs[s.Seat()]&middle) - bits.OnesCount64(discs[1-s.Seat()]&middle))
	}, options.Search())
}
