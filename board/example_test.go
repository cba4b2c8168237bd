package board_test

import (
	"fmt"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// This is all that it takes to describe chess.
func ExampleLayout() {
	layout := &board.Layout{
		Cells: board.Grid(8, 8),
		Kinds: []board.Kind{{Name: "pawn"}, {Name: "knight", Letter: 'N'}, {Name: "bishop"}, {Name: "rook"}, {Name: "queen"}, {Name: "king"}},
		At: func(s rules.State, cell int) (board.Piece, bool) {
			seat, piece := s.(*chess.State).At(cell)
			return board.Piece{Seat: seat, Kind: int(piece - chess.Pawn)}, piece != chess.None
		},
		Path: func(buf []int, _ rules.State, m rules.Move) []int {
			_, from, to, _ := chess.Decode(m)
			return append(buf, from, to)
		},
	}
	game := chess.Game{}
	s := game.Start()
	m, _ := game.ParseMove(s, "e4")
	s.Play(s, m)
	fmt.Print(layout.Draw(game, s, board.View{Before: game.Start()}))
	fmt.Println(layout.Encoder(game).Shape().Features, "features")
	// Output:
	// 8  r  n  b  q  k  b  n  r
	// 7  p  p  p  p  p  p  p  p
	// 6  .  .  .  .  .  .  .  .
	// 5  .  .  .  .  .  .  .  .
	// 4  .  .  .  . [P] .  .  .
	// 3  .  .  .  .  .  .  .  .
	// 2  P  P  P  P [.] P  P  P
	// 1  R  N  B  Q  K  B  N  R
	//    a  b  c  d  e  f  g  h
	// 770 features
}
