package chess

import (
	"math"
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

const quietLimit = 100 // plies without a capture or a pawn move that draw the game

// Castling rights, as White's. Black's are two bits higher.
const (
	kingside  = 1
	queenside = 2
	allRights = 15
)

// rightsLost are the castling rights that end with a move from or to a square.
var rightsLost = [64]uint8{
	0: queenside, 4: kingside | queenside, 7: kingside,
	56: queenside << 2, 60: (kingside | queenside) << 2, 63: kingside << 2,
}

// State implements [rules.State], [rules.Staged], [rules.Threatened], [rules.Forcer],
// [rules.Passer], [rules.Structured], [rules.ManRemover] and [rules.MatingMaterial]. Its zero
// value is no position, and is only to be overwritten.
type State struct {
	kinds    [8]uint64 // by Piece; eight, so that three bits need no bounds check
	sides    [2]uint64 // by seat
	checkers uint64    // the pieces that attack the mover's king
	quiet    uint16    // plies since a capture or a pawn move
	number   uint16    // of the move, from 1
	seat     uint8
	castling uint8
	// passed is the square on which a pawn may legally capture en passant, or 0.
	// Positions that differ in no legal move are thus equal, as repetition needs.
	passed uint8
}

// Seat implements [rules.State].
func (s *State) Seat() int { return int(s.seat & 1) }

// Pieces is the bitboard of one seat's pieces of one kind.
func (s *State) Pieces(seat int, piece Piece) uint64 { return s.sides[seat&1] & s.kinds[piece&7] }

// At tells what stands on a square. For an empty one the piece is None.
func (s *State) At(square int) (seat int, piece Piece) {
	return int(s.sides[Black] >> square & 1), s.pieceAt(square)
}

// Castling reports the rights that a seat still has.
func (s *State) Castling(seat int) (short, long bool) {
	rights := s.castling >> (2 * seat)
	return rights&kingside != 0, rights&queenside != 0
}

// InCheck reports whether the mover's king is attacked.
func (s *State) InCheck() bool { return s.checkers != 0 }

// Attackers counts a seat's pieces that attack or defend a square. Pinned pieces
// count; those that stand behind another do not.
func (s *State) Attackers(seat, square int) int {
	return bits.OnesCount64(s.attackers(seat, square, s.occupied()))
}

func (s *State) occupied() uint64 { return s.sides[White] | s.sides[Black] }

func (s *State) king(seat int) int { return first(s.Pieces(seat, King)) }

// planes gives the three bits of each square's Piece, a bitboard each.
func (s *State) planes() (ones, twos, fours uint64) {
	k := &s.kinds
	return k[Pawn] | k[Bishop] | k[Queen], k[Knight] | k[Bishop] | k[King], k[Rook] | k[Queen] | k[King]
}

func (s *State) pieceAt(square int) Piece {
	ones, twos, fours := s.planes()
	square &= 63
	return Piece(ones>>square&1 | twos>>square&1<<1 | fours>>square&1<<2)
}

// attackers finds a seat's pieces that attack a square, with sliders stopped by occupied.
func (s *State) attackers(seat, square int, occupied uint64) uint64 {
	k, r := &s.kinds, &bitboard.Reaches[square&63]
	return s.sides[seat&1] & (bitboard.PawnAttacks(seat^1, bit(square))&k[Pawn] | r.Knight&k[Knight] | r.King&k[King] |
		bitboard.BishopAttacks(square, occupied)&(k[Bishop]|k[Queen]) | bitboard.RookAttacks(square, occupied)&(k[Rook]|k[Queen]))
}

// CopyFrom implements [rules.State].
func (s *State) CopyFrom(other rules.State) { *s = *other.(*State) }

// Play implements [rules.State].
func (s *State) Play(from rules.State, m rules.Move) {
	*s = *from.(*State)
	s.play(m)
}

func (s *State) play(m rules.Move) {
	piece, from, to, promotion := Decode(m)
	seat, passed := s.Seat(), int(s.passed)
	s.endTurn()
	if s.occupied()&bit(to) != 0 {
		s.toggle(seat^1, s.pieceAt(to), bit(to))
		s.quiet = 0
	}
	s.toggle(seat, piece, bit(from)|bit(to))
	s.castling &^= rightsLost[from] | rightsLost[to]
	switch {
	case piece == Pawn:
		s.quiet = 0
		switch {
		case promotion != None:
			s.kinds[Pawn] ^= bit(to)
			s.kinds[promotion] ^= bit(to)
		case to == passed:
			s.toggle(seat^1, Pawn, bit(to-forward(seat)))
		case from^to == 16:
			s.offerEnPassant((from + to) / 2)
		}
	case piece == King && to == from+2:
		s.toggle(seat, Rook, bit(from+3)|bit(from+1))
	case piece == King && to == from-2:
		s.toggle(seat, Rook, bit(from-4)|bit(from-1))
	}
	s.checkers = s.attackers(seat, s.king(seat^1), s.occupied())
}

// endTurn hands over the move. The counters stop at their largest value.
func (s *State) endTurn() {
	s.quiet = min(s.quiet, math.MaxUint16-1) + 1
	s.number += min(uint16(s.seat), math.MaxUint16-s.number)
	s.seat, s.passed = s.seat^1, 0
}

func (s *State) toggle(seat int, piece Piece, squares uint64) {
	s.sides[seat&1] ^= squares
	s.kinds[piece&7] ^= squares
}

// offerEnPassant notes the square that a pawn has just passed, if it can be taken there.
func (s *State) offerEnPassant(square int) {
	if s.enPassantTakers(square) != 0 {
		s.passed = uint8(square)
	}
}

// Over implements [rules.State].
func (s *State) Over() bool { return s.quiet >= quietLimit || s.cannotMate() }

// cannotMate holds with kings and one knight, or kings and bishops of one colour.
func (s *State) cannotMate() bool {
	k := &s.kinds
	if k[Pawn]|k[Rook]|k[Queen] != 0 {
		return false
	}
	return !several(k[Knight]|k[Bishop]) || k[Knight] == 0 && (k[Bishop]&bitboard.LightSquares == 0 || k[Bishop]&^bitboard.LightSquares == 0)
}

// CanMate implements [rules.MatingMaterial] by the material alone, and so overlooks a blockade. A lone
// knight, or bishops of one colour, need a piece that can stand in its own king's way and not take them.
func (s *State) CanMate(seat int) bool {
	k := &s.kinds
	own, other := s.sides[seat]&^k[King], s.sides[seat^1]&^k[King]
	switch {
	case own == 0:
		return false
	case own&^k[Knight] == 0 && !several(own):
		return other&^k[Queen] != 0
	case own&^k[Bishop] == 0:
		return k[Pawn]|k[Knight] != 0 || k[Bishop]&bitboard.LightSquares != 0 && k[Bishop]&^bitboard.LightSquares != 0
	}
	return true
}

// Outcome implements [rules.State]. A mate on the 100th quiet ply still wins.
func (s *State) Outcome() rules.Outcome {
	switch stuck := !s.canMove(); {
	case stuck && s.InCheck():
		return rules.Win(s.Seat()^1, "checkmate")
	case stuck:
		return rules.Draw(2, "stalemate")
	case s.cannotMate():
		return rules.Draw(2, "insufficient material")
	case s.quiet >= quietLimit:
		return rules.Draw(2, "fifty-move rule")
	}
	return rules.Draw(2, "unfinished")
}

// Hash implements [rules.State]. A few multiplications over the bitboards cost
// about what a Zobrist key's upkeep would, and only when a hash is wanted.
func (s *State) Hash() uint64 {
	mix := func(h, word uint64) uint64 {
		high, low := bits.Mul64(h^word, 0x9e3779b97f4a7c15)
		return high ^ low
	}
	ones, twos, fours := s.planes()
	h := mix(0xd6e8feb86659fd93, uint64(s.seat)|uint64(s.castling)<<8|uint64(s.passed)<<16)
	h = mix(mix(mix(mix(h, ones), twos), fours), s.sides[Black])
	return mix(h, 0)
}

// Reversible implements [rules.State].
func (s *State) Reversible() int { return int(s.quiet) }
