package chess

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

// worth is each piece's customary value in pawns. It orders and sifts captures,
// and is no part of any evaluation.
var worth = [8]int{Pawn: 1, Knight: 3, Bishop: 3, Rook: 5, Queen: 9}

// material is the worth that a move takes, and adds by promotion.
func (s *State) material(m rules.Move) int {
	piece, from, to, promotion := Decode(m)
	won := 0
	if s.occupied()&bit(to) != 0 {
		won = worth[s.pieceAt(to)&7]
	} else if piece == Pawn && (from^to)&7 != 0 {
		won = worth[Pawn]
	}
	if promotion != None {
		won += worth[promotion] - worth[Pawn]
	}
	return won
}

// Gain implements [rules.Gainer]: 10 for each pawn's worth of material, less a
// little that favours the cheapest piece to take it with. Once the opponent has
// only a king left to take, mate gains most and stalemate least; without that, two
// in three games between greedy and random end in stalemate.
func (s *State) Gain(m rules.Move) int {
	const mateGain = 1000
	if !several(s.sides[s.Seat()^1]) {
		after := *s
		after.play(m)
		if !after.canMove() {
			if after.InCheck() {
				return mateGain
			}
			return -mateGain
		}
	}
	return s.materialGain(m)
}

func (s *State) materialGain(m rules.Move) int {
	won := s.material(m)
	if won == 0 {
		return 0
	}
	piece, _, _, _ := Decode(m)
	return 10*won - int(piece-Pawn)
}

// Forced implements [rules.Forcer]: the mover is in check, or is stalemated with
// nothing but pawns. Other stalemates are too rare to look for at every leaf.
func (s *State) Forced() bool {
	return s.InCheck() || s.sides[s.Seat()]&^(s.kinds[Pawn]|s.kinds[King]) == 0 && !s.canMove()
}

// AppendNoisy implements [rules.Noisy]: the captures and the promotions to a queen
// that lose no material in the exchange that follows, most material first.
func (s *State) AppendNoisy(buf []rules.Move) []rules.Move {
	const gainShift = 20 // while they are sorted, moves carry their gain above their own bits
	start := len(buf)
	buf = s.AppendCaptures(buf)
	kept := buf[start:start]
	for _, m := range buf[start:] {
		if _, _, _, promotion := Decode(m); promotion != None && promotion != Queen || !s.Wins(m, 0) {
			continue
		}
		m |= rules.Move(s.materialGain(m)) << gainShift
		i := len(kept)
		for kept = kept[:i+1]; i > 0 && kept[i-1] < m; i-- {
			kept[i] = kept[i-1]
		}
		kept[i] = m
	}
	for i := range kept {
		kept[i] &= 1<<gainShift - 1
	}
	return buf[:start+len(kept)]
}

// Wins implements [rules.Staged]: after m, each side may go on capturing on that square
// with its cheapest piece. It ignores pins.
func (s *State) Wins(m rules.Move, gain int) bool {
	exposed, from, to, promotion := Decode(m)
	if promotion != None {
		exposed = promotion
	}
	mover, occupied := s.Seat(), s.occupied()^bit(from)
	// balance is the lead over that gain of the side that has just captured, in twentieths
	// of a pawn. The mover is content with the gain itself, so that counts as one in its favour.
	balance := 2*(10*s.material(m)-gain) + 1
	if balance < 0 {
		return false
	}
	for last := mover; ; last ^= 1 {
		if balance > 20*worth[exposed] {
			return last == mover
		}
		takers := s.attackers(last^1, to, occupied) & occupied
		if takers == 0 {
			return last == mover
		}
		balance = 20*worth[exposed] - balance
		exposed = Pawn
		for takers&s.kinds[exposed] == 0 {
			exposed++
		}
		occupied ^= bit(first(takers & s.kinds[exposed]))
		if exposed == King && s.attackers(last, to, occupied)&occupied != 0 {
			return last == mover
		}
	}
}

// Checks implements [rules.Staged]. It overlooks checks by castling and those that a
// capture en passant uncovers.
func (s *State) Checks(m rules.Move) bool {
	piece, from, to, promotion := Decode(m)
	seat := s.Seat()
	king := s.king(seat ^ 1)
	r, k := &bitboard.Reaches[king], &s.kinds
	if (r.Rising|r.Falling|r.Straight|r.Knight)&(bit(from)|bit(to)) == 0 {
		return false
	}
	var arrived [8]uint64
	arrived[max(piece, promotion)&7] = bit(to)
	own, occupied := s.sides[seat]&^bit(from), s.occupied()&^bit(from)|bit(to)
	diagonal := (own&(k[Bishop]|k[Queen]) | arrived[Bishop] | arrived[Queen]) & (r.Rising | r.Falling)
	straight := (own&(k[Rook]|k[Queen]) | arrived[Rook] | arrived[Queen]) & r.Straight
	return r.Knight&arrived[Knight]|bitboard.PawnAttacks(seat, arrived[Pawn])&bit(king) != 0 ||
		diagonal != 0 && bitboard.BishopAttacks(king, occupied)&diagonal != 0 || straight != 0 && bitboard.RookAttacks(king, occupied)&straight != 0
}

// AppendDangers implements [rules.Threatened].
func (s *State) AppendDangers(buf []rules.Danger, moves []rules.Move) []rules.Danger {
	var lesser [8]uint64 // by piece, the squares that a cheaper one attacks
	foe, occupied := s.Seat()^1, s.occupied()
	attacked := bitboard.PawnAttacks(foe, s.Pieces(foe, Pawn))
	lesser[Knight], lesser[Bishop] = attacked, attacked
	for men := s.Pieces(foe, Knight); men != 0; men &= men - 1 {
		attacked |= bitboard.Reaches[first(men)].Knight
	}
	for men := s.Pieces(foe, Bishop); men != 0; men &= men - 1 {
		attacked |= bitboard.BishopAttacks(first(men), occupied)
	}
	lesser[Rook] = attacked
	for men := s.Pieces(foe, Rook); men != 0; men &= men - 1 {
		attacked |= bitboard.RookAttacks(first(men), occupied)
	}
	lesser[Queen] = attacked
	for men := s.Pieces(foe, Queen); men != 0; men &= men - 1 {
		attacked |= bitboard.BishopAttacks(first(men), occupied) | bitboard.RookAttacks(first(men), occupied)
	}
	attacked |= bitboard.Reaches[s.king(foe)].King
	for _, m := range moves {
		piece, from, to, _ := Decode(m)
		cheaper := lesser[piece&7]
		buf = append(buf, rules.Danger(attacked>>from&1)*rules.LeavesAttack|rules.Danger(attacked>>to&1)*rules.EntersAttack|
			rules.Danger(cheaper>>from&1)*rules.LeavesLesser|rules.Danger(cheaper>>to&1)*rules.EntersLesser)
	}
	return buf
}

// Structure implements [rules.Structured] for the pawns, each side's pieces, and the minor pieces with the kings.
func (s *State) Structure() uint64 {
	hash := func(a, b uint64) uint64 {
		return (a*0x9e3779b97f4a7c15 + bits.ReverseBytes64(b)*0xd6e8feb86659fd93) >> 48
	}
	k, white, black := &s.kinds, s.sides[White], s.sides[Black]
	diagonal, minor := k[Bishop]|k[Queen]|k[King], k[Knight]|k[Bishop]|k[King]
	return hash(white&k[Pawn], black&k[Pawn]) | hash(white&^k[Pawn], white&diagonal)<<16 |
		hash(black&^k[Pawn], black&diagonal)<<32 | hash(white&minor, black&minor)<<48
}

// RemoveMan implements [rules.ManRemover].
func (s *State) RemoveMan(which int) bool {
	pawns := s.Pieces(s.Seat(), Pawn)
	if pawns == 0 || s.passed != 0 {
		return false
	}
	for range which % bits.OnesCount64(pawns) {
		pawns &= pawns - 1
	}
	after := *s
	after.toggle(s.Seat(), Pawn, pawns&-pawns)
	for seat := range 2 {
		if after.attackers(seat^1, s.king(seat), after.occupied()) != 0 {
			return false
		}
	}
	*s = after
	s.checkers = 0
	return true
}

// Pass implements [rules.Passer]. Zugzwang is common only with nothing but pawns.
func (s *State) Pass(from rules.State) bool {
	*s = *from.(*State)
	if s.sides[s.Seat()]&^(s.kinds[Pawn]|s.kinds[King]) == 0 {
		return false
	}
	s.endTurn()
	s.quiet = 0
	return true
}
