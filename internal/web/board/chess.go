package board

import (
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

var chessKinds = [...]string{
	chess.Pawn: "pawn", chess.Knight: "knight", chess.Bishop: "bishop", chess.Rook: "rook", chess.Queen: "queen", chess.King: "king",
}

var chessNames = func() (names [64]string) {
	for square := range names {
		names[square] = string([]byte{'a' + byte(square%8), '1' + byte(square/8)})
	}
	return names
}()

type chessPainter struct{}

func (chessPainter) layout() Layout {
	layout := Layout{Kind: "chess", Width: 8, Height: 8, Turns: []int{0, 180}}
	for square, name := range chessNames {
		file, rank := square%8, square/8
		layout.Cells = append(layout.Cells, Cell{Name: name, X: 0.5 + float64(file), Y: 7.5 - float64(rank), Dark: (file+rank)%2 == 0})
	}
	return layout
}

func (chessPainter) opening(start string, seat int) string {
	return strings.Replace(start, " w ", " "+"wb"[seat:seat+1]+" ", 1)
}

func (chessPainter) position(state rules.State, frame *Frame) {
	s := state.(*chess.State)
	frame.Attacks = make(map[string][2]int, len(chessNames))
	for square, name := range chessNames {
		seat, piece := s.At(square)
		if piece != chess.None {
			frame.Pieces = append(frame.Pieces, Piece{name, seat, chessKinds[piece]})
		}
		if piece == chess.King && seat == s.Seat() && s.InCheck() {
			frame.Check = name
		}
		if counts := [2]int{s.Attackers(chess.White, square), s.Attackers(chess.Black, square)}; counts != [2]int{} {
			frame.Attacks[name] = counts
		}
	}
}

func (chessPainter) move(s rules.State, m rules.Move, move *Move) {
	piece, from, to, promotion := chess.Decode(m)
	move.Path, move.Promotion = []string{chessNames[from], chessNames[to]}, chessKinds[promotion]
	switch _, taken := s.(*chess.State).At(to); {
	case taken != chess.None:
		move.Captures = []string{chessNames[to]}
	case piece == chess.Pawn && from%8 != to%8: // en passant
		move.Captures = []string{chessNames[from/8*8+to%8]}
	case piece == chess.King && to == from+2:
		move.Also = []string{chessNames[from+3], chessNames[from+1]}
	case piece == chess.King && to == from-2:
		move.Also = []string{chessNames[from-4], chessNames[from-1]}
	}
}
