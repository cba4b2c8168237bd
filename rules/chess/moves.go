package chess

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

// A move holds its start in bits 0–5, its end in 6–11, the piece in 12–14 and the
// promotion in 15–17.
const (
	toShift        = 6
	pieceShift     = 12
	promotionShift = 15
)

// maxMoves is the most that any known position has. It only sizes buffers.
const maxMoves = 218

// Decode takes a legal move apart. Castling is the king's move of two squares, and the
// promotion is None where there is none.
func Decode(m rules.Move) (piece Piece, from, to int, promotion Piece) {
	return Piece(m >> pieceShift & 7), int(m & 63), int(m >> toShift & 63), Piece(m >> promotionShift & 7)
}

func newMove(piece Piece, from, to int) rules.Move {
	return rules.Move(from | to<<toShift | int(piece)<<pieceShift)
}

// AppendMoves implements [rules.State].
func (s *State) AppendMoves(buf []rules.Move) []rules.Move {
	return s.generate(buf, ^s.sides[s.Seat()], ^uint64(0))
}

func (s *State) canMove() bool {
	if s.safeSteps(s.king(s.Seat()), ^s.sides[s.Seat()]) != 0 {
		return true
	}
	var buf [maxMoves]rules.Move
	return len(s.AppendMoves(buf[:0])) > 0
}

// pins are the lines from the mover's king to each enemy slider that pins a piece,
// that slider included. A pinned piece cannot reach one pin's line from another's
// of the same kind, so two sets serve for all eight directions.
type pins struct{ diagonal, straight uint64 }

func (s *State) findPins(king int) pins {
	own, enemy, k := s.sides[s.Seat()], s.sides[s.Seat()^1], &s.kinds
	lines := func(sliders uint64) (set uint64) {
		for ; sliders != 0; sliders &= sliders - 1 {
			line := bitboard.Between[king&63][first(sliders)]
			if blockers := line & (own | enemy); blockers&own != 0 && !several(blockers) {
				set |= line | sliders&-sliders
			}
		}
		return set
	}
	r := &bitboard.Reaches[king&63]
	return pins{
		diagonal: lines((r.Rising | r.Falling) & enemy & (k[Bishop] | k[Queen])),
		straight: lines(r.Straight & enemy & (k[Rook] | k[Queen])),
	}
}

// generate appends the legal moves that end in targets, a pawn's push counting
// only if it ends in pushes instead, and every capture en passant.
func (s *State) generate(buf []rules.Move, targets, pushes uint64) []rules.Move {
	king := s.king(s.Seat())
	steps := s.safeSteps(king, targets)
	if !several(s.checkers) {
		if s.checkers != 0 {
			answers := s.checkers | bitboard.Between[king][first(s.checkers)]
			targets, pushes = targets&answers, pushes&answers
		} else if s.castling != 0 {
			steps |= s.castlingSteps(king, steps) & targets
		}
		pinned := s.findPins(king)
		buf = s.appendPawnMoves(buf, targets, pushes, pinned)
		buf = s.appendPieceMoves(buf, targets, pinned)
	}
	return appendTargets(buf, King, king, steps)
}

func appendTargets(buf []rules.Move, piece Piece, from int, targets uint64) []rules.Move {
	for m := newMove(piece, from, 0); targets != 0; targets &= targets - 1 {
		buf = append(buf, m|rules.Move(bits.TrailingZeros64(targets)<<toShift))
	}
	return buf
}

// safeSteps finds the squares among targets that the mover's king can step to.
func (s *State) safeSteps(king int, targets uint64) uint64 {
	steps := bitboard.Reaches[king&63].King & targets
	if steps == 0 {
		return 0
	}
	other, k := s.Seat()^1, &s.kinds
	enemy, occupied := s.sides[other], s.occupied()^bit(king) // the king cannot hide behind itself
	attacked := bitboard.PawnAttacks(other, enemy&k[Pawn]) | bitboard.Reaches[s.king(other)].King
	for set := enemy & k[Knight]; set != 0; set &= set - 1 {
		attacked |= bitboard.Reaches[first(set)].Knight
	}
	for set := enemy & (k[Bishop] | k[Queen]); set != 0; set &= set - 1 {
		attacked |= bitboard.BishopAttacks(first(set), occupied)
	}
	for set := enemy & (k[Rook] | k[Queen]); set != 0; set &= set - 1 {
		attacked |= bitboard.RookAttacks(first(set), occupied)
	}
	return steps &^ attacked
}

// castlingSteps finds where a king that is not in check can castle to, given its
// safe single steps.
func (s *State) castlingSteps(king int, steps uint64) (ends uint64) {
	short, long := s.Castling(s.Seat())
	other, occupied := s.Seat()^1, s.occupied()
	if short && steps&bit(king+1) != 0 && occupied&(bit(king+1)|bit(king+2)) == 0 && s.attackers(other, king+2, occupied) == 0 {
		ends |= bit(king + 2)
	}
	if long && steps&bit(king-1) != 0 && occupied&(7*bit(king-3)) == 0 && s.attackers(other, king-2, occupied) == 0 {
		ends |= bit(king - 2)
	}
	return ends
}

func (s *State) appendPieceMoves(buf []rules.Move, targets uint64, pinned pins) []rules.Move {
	own, occupied, k := s.sides[s.Seat()], s.occupied(), &s.kinds
	for set := own & k[Knight] &^ (pinned.diagonal | pinned.straight); set != 0; set &= set - 1 {
		buf = appendTargets(buf, Knight, first(set), bitboard.Reaches[first(set)].Knight&targets)
	}
	for set := own & (k[Bishop] | k[Queen]) &^ pinned.straight; set != 0; set &= set - 1 {
		from := first(set)
		ends := bitboard.BishopAttacks(from, occupied) & targets
		if pinned.diagonal&bit(from) != 0 {
			ends &= pinned.diagonal
		}
		buf = appendTargets(buf, Bishop+(Queen-Bishop)*Piece(k[Queen]>>from&1), from, ends)
	}
	for set := own & (k[Rook] | k[Queen]) &^ pinned.diagonal; set != 0; set &= set - 1 {
		from := first(set)
		ends := bitboard.RookAttacks(from, occupied) & targets
		if pinned.straight&bit(from) != 0 {
			ends &= pinned.straight
		}
		buf = appendTargets(buf, Rook+(Queen-Rook)*Piece(k[Queen]>>from&1), from, ends)
	}
	return buf
}

func (s *State) appendPawnMoves(buf []rules.Move, targets, pushes uint64, pinned pins) []rules.Move {
	seat := s.Seat()
	pawns, empty, ahead := s.Pieces(seat, Pawn), ^s.occupied(), forward(seat)
	free := pawns &^ (pinned.diagonal | pinned.straight)
	// advance moves the pawns in movers by step, keeping pinned ones on their lines.
	advance := func(movers uint64, step int, lines uint64) uint64 {
		return bits.RotateLeft64(movers&free, step) | bits.RotateLeft64(movers&lines, step)&lines
	}
	single := advance(pawns, ahead, pinned.straight) & empty
	double := bits.RotateLeft64(single&ownRank(seat, 2), ahead) & empty
	prey := s.sides[seat^1] & targets
	buf = appendPawnSteps(buf, single&pushes, ahead)
	buf = appendPawnSteps(buf, double&pushes, 2*ahead)
	buf = appendPawnSteps(buf, advance(pawns&^bitboard.FileA, ahead-1, pinned.diagonal)&prey, ahead-1)
	buf = appendPawnSteps(buf, advance(pawns&^bitboard.FileH, ahead+1, pinned.diagonal)&prey, ahead+1)
	if s.passed != 0 {
		for set := s.enPassantTakers(int(s.passed)); set != 0; set &= set - 1 {
			buf = append(buf, newMove(Pawn, first(set), int(s.passed)))
		}
	}
	return buf
}

func appendPawnSteps(buf []rules.Move, ends uint64, step int) []rules.Move {
	for ; ends != 0; ends &= ends - 1 {
		to := bits.TrailingZeros64(ends)
		m := newMove(Pawn, to-step, to)
		if uint(to-8) < 48 {
			buf = append(buf, m)
			continue
		}
		const unit = 1 << promotionShift
		buf = append(buf, m+unit*rules.Move(Queen), m+unit*rules.Move(Rook), m+unit*rules.Move(Bishop), m+unit*rules.Move(Knight))
	}
	return buf
}

// enPassantTakers finds the mover's pawns that can legally capture on the square
// that a pawn has just passed. Two pawns leave one rank at once, so pins do not
// tell: each capture is tried.
func (s *State) enPassantTakers(square int) (takers uint64) {
	seat := s.Seat()
	victim := bit(square - forward(seat))
	for set := bitboard.PawnAttacks(seat^1, bit(square)) & s.Pieces(seat, Pawn); set != 0; set &= set - 1 {
		pawn := set & -set
		if s.attackers(seat^1, s.king(seat), s.occupied()^pawn^victim|bit(square))&^victim == 0 {
			takers |= pawn
		}
	}
	return takers
}
