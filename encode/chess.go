package encode

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// Chess encodes chess from the mover's side: when Black moves, the ranks are
// mirrored, so that a8 becomes a1. When the mover's king is on files a to d, the files
// are mirrored too, so that what is learned on one wing serves both.
//
// Features 0–767 are twelve planes of 64 squares: the mover's pawns, knights,
// bishops, rooks, queens and king, then the opponent's. From 768 each side has 18
// more, the mover first: its rights to castle short and long, then its numbers of
// pawns (1–8), knights, bishops, rooks and queens (1–2 each), as one feature for
// "at least so many". The planes imply those, but only square by square; with them
// a network learns what a piece is worth from every position at once.
//
// A move is the output 64·(piece − 1) + start, the output 384 + 64·(piece − 1) + end,
// and for a promotion 768 + (new piece − 2).
func Chess() Encoder { return chessEncoder{} }

type chessEncoder struct{}

const (
	chessPlanes     = 6 * 64 // features of one side's men, and outputs for one end of a move
	chessSideExtras = 18
)

func (chessEncoder) Shape() Shape {
	// A side has 16 men, two rights, and at most a count for each man but the king.
	return Shape{Name: "chess-1", Features: 2 * (chessPlanes + chessSideExtras), Active: 2 * (16 + 2 + 15), Outputs: 2*chessPlanes + 4}
}

func (chessEncoder) Features(set []uint64, state rules.State) {
	s := state.(*chess.State)
	set[12] = chessSide((*[6]uint64)(set), s, s.Seat()) | chessSide((*[6]uint64)(set[6:]), s, s.Seat()^1)<<chessSideExtras
	if onQueenside(s) {
		for i, men := range set[:12] {
			set[i] = mirrorFiles(men)
		}
	}
}

func mirrorFiles(set uint64) uint64 { return bits.ReverseBytes64(bits.Reverse64(set)) }

func onQueenside(s *chess.State) bool { return s.Pieces(s.Seat(), chess.King)&0x0f0f0f0f0f0f0f0f != 0 }

// chessSide fills the planes of one seat, and returns its other features.
func chessSide(planes *[6]uint64, s *chess.State, seat int) uint64 {
	for i := range planes {
		men := s.Pieces(seat, chess.Pawn+chess.Piece(i))
		if s.Seat() == chess.Black {
			men = bits.ReverseBytes64(men)
		}
		planes[i] = men
	}
	return chessExtras(planes, s, seat)
}

// chessExtras are a seat's rights to castle, and the counts of its planes.
func chessExtras(planes *[6]uint64, s *chess.State, seat int) (extras uint64) {
	short, long := s.Castling(seat)
	if short {
		extras |= 1
	}
	if long {
		extras |= 2
	}
	extras |= thermometer(bits.OnesCount64(planes[0]), 8) << 2
	for i, men := range planes[1:5] {
		extras |= thermometer(bits.OnesCount64(men), 2) << (10 + 2*i)
	}
	return extras
}

func (chessEncoder) AppendOutputs(buf []int32, s rules.State, m rules.Move) []int32 {
	piece, from, to, promotion := chess.Decode(m)
	plane, mirror := 64*int(piece-chess.Pawn), 56*s.Seat()
	if onQueenside(s.(*chess.State)) {
		mirror |= 7
	}
	buf = append(buf, int32(plane+(from^mirror)), int32(chessPlanes+plane+(to^mirror)))
	if promotion != chess.None {
		buf = append(buf, 2*chessPlanes+int32(promotion-chess.Knight))
	}
	return buf
}
