package encode

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

// ChessActivity is the encoding of chess that new networks are given. It has the planes and
// the outputs of [Chess], and adds facts that the rules imply but that take a network very
// long to work out from the squares. None of them carries a weight or a judgement.
//
// Each side has 576 features, the mover's first, and sees the board from its own end. The
// files are mirrored for both when the mover's king is on files a to d. By words of 64:
//
//   - 0–5: its pawns, knights, bishops, rooks, queens and king.
//   - 6: its passed pawns. On the first rank are the files of its isolated pawns, and on
//     the last those of its doubled ones.
//   - 7: the 18 rights and counts of [Chess]; which kinds of its pieces are attacked and
//     not defended, and which are attacked by a lesser piece; and for each of the four
//     kinds of officer, one of eight steps for the squares that they reach.
//   - 8: one feature each for the number of attacks around its king, of the pawns that
//     shield it, of its rooks on open and half-open files, of its defended pawns and of the
//     pawns on its lone bishop's colour; whether the opposing bishops are on the other colour;
//     and the kinds of piece that can safely check it.
//
// Beyond the outputs of [Chess], a move has two that do not depend on its squares. From 772
// they go by its piece, the piece that it takes, and whether the opponent attacks its end.
// From 844 they go by its piece, whether its start and its end are attacked, whether
// another piece defends its end, and whether it gives check.
func ChessActivity() Encoder { return chessActivity{} }

type chessActivity struct{ chessEncoder }

const activityWords = 9 // of one side

func (chessActivity) Shape() Shape {
	shape := chessEncoder{}.Shape()
	// Beyond what Chess has, a side has a few more for pawns than it has pawns, and 22 others.
	shape.Name, shape.Features, shape.Active = "chess-2", 2*64*activityWords, shape.Active+2*(14+22)
	shape.Outputs += chessTrades + chessRisks
	return shape
}

const chessTrades, chessRisks = 6 * 6 * 2, 6 * 16

func (e chessActivity) AppendOutputs(buf []int32, state rules.State, m rules.Move) []int32 {
	s := state.(*chess.State)
	piece, from, to, _ := chess.Decode(m)
	_, victim := s.At(to)
	threatened, attacked, defenders := min(s.Attackers(s.Seat()^1, from), 1), min(s.Attackers(s.Seat()^1, to), 1), s.Attackers(s.Seat(), to)
	if piece != chess.Pawn || victim != chess.None {
		defenders-- // the piece itself
	}
	risk := 8*threatened + 4*attacked + 2*max(0, min(defenders, 1))
	if s.Checks(m) {
		risk++
	}
	kind, first := int(piece-chess.Pawn), e.chessEncoder.Shape().Outputs
	return append(e.chessEncoder.AppendOutputs(buf, s, m), int32(first+12*kind+2*int(victim)+attacked), int32(first+chessTrades+16*kind+risk))
}

// A chessArmy is one side's men and what they attack, as they stand on the board.
type chessArmy struct {
	men, attacks [6]uint64 // by kind, from the pawns
	all, covered uint64    // the sums of those
	// mobility is a feature for each kind of officer, and pressure counts the attacks on
	// the squares around the opposing king.
	mobility uint64
	pressure int
}

func (chessActivity) Features(set []uint64, state rules.State) {
	s := state.(*chess.State)
	var armies [2]chessArmy
	for seat := range armies {
		a := &armies[seat]
		for i := range a.men {
			a.men[i] = s.Pieces(seat, chess.Pawn+chess.Piece(i))
			a.all |= a.men[i]
		}
		a.attacks[0], a.attacks[5] = bitboard.PawnAttacks(seat, a.men[0]), bitboard.Reaches[lowest(a.men[5])].King
	}
	armies[0].spread(&armies[1])
	armies[1].spread(&armies[0])
	mover, mirrored := s.Seat()&1, onQueenside(s)
	for i := range 2 {
		seat, words := mover^i, (*[activityWords]uint64)(set[i*activityWords:])
		own, other := &armies[seat&1], &armies[(seat^1)&1]
		pawns, otherPawns := fromOwnEnd(own.men[0], seat), fromOwnEnd(other.men[0], seat)
		words[0], words[6] = pawns, pawnStructure(pawns, otherPawns)
		for kind := 1; kind < len(own.men); kind++ {
			words[kind] = fromOwnEnd(own.men[kind], seat)
		}
		words[7] = chessExtras((*[6]uint64)(words[:]), s, seat) | own.threats(other)<<chessSideExtras | own.mobility<<32
		words[8] = own.safety(other, words[5], pawns) | own.placement(other)<<24
		if mirrored {
			for w := range words[:7] {
				words[w] = mirrorFiles(words[w])
			}
		}
	}
}

func lowest(set uint64) int { return bits.TrailingZeros64(set) & 63 }

func fromOwnEnd(set uint64, seat int) uint64 {
	if seat == chess.Black {
		return bits.ReverseBytes64(set)
	}
	return set
}

// spread finds what the officers attack. Squares that a pawn guards do not count for mobility.
func (a *chessArmy) spread(other *chessArmy) {
	occupied, open, zone := a.all|other.all, ^(a.all | other.attacks[0]), other.attacks[5]
	a.covered = a.attacks[0] | a.attacks[5]
	for kind := 1; kind < 5; kind++ {
		var all uint64
		reached := 0
		for men := a.men[kind]; men != 0; men &= men - 1 {
			var attacks uint64
			switch square := lowest(men); kind {
			case 1:
				attacks = bitboard.Reaches[square].Knight
			case 2:
				attacks = bitboard.BishopAttacks(square, occupied)
			case 3:
				attacks = bitboard.RookAttacks(square, occupied)
			default:
				attacks = bitboard.BishopAttacks(square, occupied) | bitboard.RookAttacks(square, occupied)
			}
			all |= attacks
			reached += bits.OnesCount64(attacks & open)
			a.pressure += bits.OnesCount64(attacks & zone)
		}
		a.attacks[kind], a.covered = all, a.covered|all
		if all != 0 {
			a.mobility |= 1 << ((8*(kind-1) + min(reached*[8]int{0, 16, 13, 11, 11}[kind&7]/32, 7)) & 31)
		}
	}
}

func flag(set uint64) uint64 { return (set | -set) >> 63 }

// threats is nine features: pawns to queens that hang, and knights to queens that a lesser piece attacks.
func (a *chessArmy) threats(other *chessArmy) uint64 {
	hanging, byPawn := other.covered&^a.covered, other.attacks[0]
	byMinor := byPawn | other.attacks[1] | other.attacks[2]
	return flag(a.men[0]&hanging) | flag(a.men[1]&hanging)<<1 | flag(a.men[2]&hanging)<<2 | flag(a.men[3]&hanging)<<3 | flag(a.men[4]&hanging)<<4 |
		flag(a.men[1]&byPawn)<<5 | flag(a.men[2]&byPawn)<<6 | flag(a.men[3]&byMinor)<<7 | flag(a.men[4]&(byMinor|other.attacks[3]))<<8
}

// safety is 18 features of the king, which is given with the pawns from their own end.
func (a *chessArmy) safety(other *chessArmy, king, pawns uint64) uint64 {
	square, occupied, safe := lowest(a.men[5]), a.all|other.all, ^(a.covered | other.all)
	diagonal, straight := bitboard.BishopAttacks(square, occupied)&safe, bitboard.RookAttacks(square, occupied)&safe
	checks := flag(bitboard.Reaches[square].Knight&safe&other.attacks[1]) | flag(diagonal&other.attacks[2])<<1 |
		flag(straight&other.attacks[3])<<2 | flag((diagonal|straight)&other.attacks[4])<<3
	ahead := (king | beside(king)) << 8
	shield := bits.OnesCount64(pawns & (ahead | ahead<<8))
	return checks | 1<<((4+min(other.pressure, 9))&63) | 1<<((14+min(shield, 3))&63)
}

// placement is 15 features of how the pieces stand to the pawns.
func (a *chessArmy) placement(other *chessArmy) uint64 {
	rooks := a.men[3] &^ wholeFiles(a.men[0])
	closed := wholeFiles(other.men[0])
	features := flag(rooks&^closed) | flag(rooks&closed)<<1 | 1<<((2+min(bits.OnesCount64(a.men[0]&a.attacks[0]), 5))&63)
	if bishop := a.men[2]; bishop != 0 && bishop&(bishop-1) == 0 {
		colour := bitboard.LightSquares ^ (flag(bishop&bitboard.LightSquares) - 1)
		features |= 1 << ((8 + min(bits.OnesCount64(a.men[0]&colour), 5)) & 63)
		if theirs := other.men[2]; theirs != 0 && theirs&colour == 0 {
			features |= 1 << 14
		}
	}
	return features
}

func beside(set uint64) uint64 { return set&^bitboard.FileA>>1 | set&^bitboard.FileH<<1 }

// behind is the squares on lower ranks than some of a set, on their files.
func behind(set uint64) uint64 {
	set |= set >> 8
	set |= set >> 16
	return (set | set>>32) >> 8
}

func wholeFiles(pawns uint64) uint64 { return behind(pawns) & bitboard.Rank1 * bitboard.FileA }

// pawnStructure is the passed pawns, with the files of the isolated ones on the first rank
// and of the doubled ones on the last.
func pawnStructure(pawns, opposing uint64) uint64 {
	held, trailing := behind(opposing), behind(pawns)
	files := trailing & bitboard.Rank1
	return pawns&^(held|beside(held)|trailing) | files&^beside(files) | behind(pawns&trailing)<<56
}
