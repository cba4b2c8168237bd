package yali

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
)

// A move packs, from the low bits up: the place that it leaves (6 bits), the place
// that it reaches (6), and whether it goes forward over an opposing marble (1).
const (
	toShift           = 6
	overOpponentShift = 12

	// Pass is the move of a player who has no other.
	Pass rules.Move = places | places<<toShift
)

// Ends returns the holes that a move leaves and reaches, as the mover counts them:
// 4·row + column on the board, 48 + row in the lane, and both 60 for a pass.
func Ends(m rules.Move) (from, to int) { return int(m & 63), int(m >> toShift & 63) }

// JumpsOpponent reports whether a move goes forward and can jump an opposing
// marble on its way. In the advanced rules such a move earns a bonus.
func JumpsOpponent(m rules.Move) bool { return m>>overOpponentShift&1 != 0 }

// A jumpMap holds, by direction, the places from which a jump can be made.
type jumpMap struct {
	aheadLeft, ahead, aheadRight, left, right uint64
}

// jumpsOver maps the jumps over some marbles into the empty holes.
func jumpsOver(marbles, empty uint64) jumpMap {
	return jumpMap{
		aheadLeft:  marbles >> 3 & (empty >> 6) & rightHalf,
		ahead:      marbles >> 4 & (empty >> 8),
		aheadRight: marbles >> 5 & (empty >> 10) & leftHalf,
		left:       marbles << 1 & (empty << 2) & rightHalf & endRows,
		right:      marbles >> 1 & (empty >> 2) & leftHalf & endRows,
	}
}

func (j *jumpMap) forward(from uint64) uint64 {
	return from&j.aheadLeft<<6 | from&j.ahead<<8 | from&j.aheadRight<<10
}

func (j *jumpMap) sideways(from uint64) uint64 { return from&j.left>>2 | from&j.right<<2 }

func forwardSteps(from uint64) uint64 { return from&^leftColumn<<3 | from<<4 | from&^rightColumn<<5 }

func sidewaysSteps(from uint64) uint64 {
	return from&endRows&^leftColumn>>1 | from&endRows&^rightColumn<<1
}

// board returns the mover's view of the board.
func (s *State) board() (own, opposing, empty uint64) {
	own, opposing = s.sides[s.seat&1]&boardPlaces, turned(s.sides[s.seat&1^1])
	return own, opposing, boardPlaces &^ (own | opposing)
}

// AppendMoves implements [rules.State].
func (s *State) AppendMoves(buf []rules.Move) []rules.Move {
	switch {
	case s.Over():
		return buf
	case s.bonus:
		return appendEdgeMoves(buf, s.sides[s.seat&1]&lanePlaces)
	}
	before := len(buf)
	own, opposing, empty := s.board()
	buf = appendSteps(buf, own&(empty>>4), 4)
	buf = appendSteps(buf, own&(empty>>3)&^leftColumn, 3)
	buf = appendSteps(buf, own&(empty>>5)&^rightColumn, 5)
	all, hostile := jumpsOver(own|opposing, empty), jumpsOver(opposing, empty)
	for rest := own & (all.aheadLeft | all.ahead | all.aheadRight | all.left | all.right); rest != 0; rest &= rest - 1 {
		from := bits.TrailingZeros64(rest)
		reached, overOpponent := chains(rest&-rest, &all, &hostile)
		for ; reached != 0; reached &= reached - 1 {
			to := bits.TrailingZeros64(reached)
			buf = append(buf, rules.Move(from|to<<toShift|int(overOpponent>>to&1)<<overOpponentShift))
		}
	}
	if s.sideways < sidewaysLimit {
		buf = appendSteps(buf, own&endRows&(empty<<1)&^leftColumn, -1)
		buf = appendSteps(buf, own&endRows&(empty>>1)&^rightColumn, 1)
		buf = appendSteps(buf, own&all.left, -2)
		buf = appendSteps(buf, own&all.right, 2)
	}
	if len(buf) == before {
		buf = append(buf, Pass)
	}
	return buf
}

// appendSteps appends a move from each of some places to the one offset further on.
func appendSteps(buf []rules.Move, from uint64, offset int) []rules.Move {
	for ; from != 0; from &= from - 1 {
		place := bits.TrailingZeros64(from)
		buf = append(buf, rules.Move(place|(place+offset)<<toShift))
	}
	return buf
}

// chains returns where one marble can jump to in later rows, and which of those
// places have a path over an opposing marble. It follows all paths at once, two
// rows at a time. A row has room for one sideways jump, so no path visits a hole
// twice, and none can jump the hole that it left.
func chains(marble uint64, all, hostile *jumpMap) (reached, overOpponent uint64) {
	front, earned := marble|all.sideways(marble), hostile.sideways(marble)
	for {
		front, earned = all.forward(front), all.forward(earned)|hostile.forward(front)
		if front == 0 {
			return reached, overOpponent
		}
		front, earned = front|all.sideways(front), earned|all.sideways(earned)|hostile.sideways(front)
		reached, overOpponent = reached|front, overOpponent|earned
	}
}

func appendEdgeMoves(buf []rules.Move, lane uint64) []rules.Move {
	free := lanePlaces &^ lane
	buf = appendSteps(buf, lane&(free<<1), -1)
	jumps := lane << 1 & (free << 2)
	for offset, from := 2, lane&jumps; from != 0; offset += 2 {
		buf = appendSteps(buf, from, -offset)
		from &= jumps << offset
	}
	return buf
}

// hasEdgeMove need not look at jumps: the marble that is jumped could step.
func hasEdgeMove(side uint64) bool { return side&(lanePlaces&^side<<1)&lanePlaces != 0 }

// blocked reports whether the mover's marbles have no move.
func (s *State) blocked() bool {
	own, opposing, empty := s.board()
	if forwardSteps(own)&empty != 0 {
		return false
	}
	all := jumpsOver(own|opposing, empty)
	across := all.sideways(own)
	return all.forward(own|across) == 0 && (s.sideways >= sidewaysLimit || across|sidewaysSteps(own)&empty == 0)
}
