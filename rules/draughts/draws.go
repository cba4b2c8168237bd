package draughts

import (
	"fmt"
	"math/bits"
)

// diagonalLimit is the plies that three pieces have against a king on the long diagonal.
const diagonalLimit = 10

// counters count plies toward a draw. A capture clears them all.
type counters struct {
	quiet uint8 // since a man moved
	// ending is the plies that one of the variant's endings has lasted. It is 0 outside
	// them, and in them never less than quiet.
	ending uint8
	// diagonal is the plies that a lone king has had the long diagonal to itself.
	diagonal uint8
}

func increment(count uint8) uint8 { return min(count, 254) + 1 }

// countStep gives the counters after a move that captures nothing.
func (s *State) countStep(v *variant, start, end uint64) (next counters) {
	byKing := s.kings&start != 0
	if byKing {
		next.quiet = increment(s.quiet)
	}
	restarts := !byKing && v.crowningRestarts && end&v.crowning[s.colour&1] != 0
	if !restarts && s.endingLimit(v) != 0 {
		next.ending = increment(s.ending)
	}
	// The lone king must stay on the diagonal, and the other pieces off it.
	if king := s.diagonalKing(v); king != 0 && (king == start) == (end&v.longDiagonal != 0) {
		next.diagonal = increment(s.diagonal)
	}
	return next
}

func single(b uint64) bool { return b&(b-1) == 0 }

// endingLimit is the plies that the position's ending may last, or 0 if it is in none.
func (s *State) endingLimit(v *variant) uint8 {
	if s.own&s.kings == 0 || s.enemy&s.kings == 0 {
		return 0
	}
	pieces, kings, lone := bits.OnesCount64(s.own|s.enemy), bits.OnesCount64(s.kings), single(s.own) || single(s.enemy)
	for i := range v.endings {
		if e := &v.endings[i]; pieces <= e.mostPieces && kings >= e.fewestKings && (lone || !e.loneKing) {
			return e.plies
		}
	}
	return 0
}

// diagonalKing is the lone king that has the long diagonal to itself, against three pieces
// with a king among them, or 0.
func (s *State) diagonalKing(v *variant) uint64 {
	king := s.loneKingOnDiagonal(v)
	if king == 0 || (s.own|s.enemy)&v.longDiagonal != king || s.kings == king {
		return 0
	}
	return king
}

// loneKingOnDiagonal is the king that stands there against any three pieces, or 0.
func (s *State) loneKingOnDiagonal(v *variant) uint64 {
	kings := s.kings & v.longDiagonal
	switch {
	case kings == 0 || bits.OnesCount64(s.own|s.enemy) != 4:
		return 0
	case single(s.own):
		return s.own & kings
	case single(s.enemy):
		return s.enemy & kings
	}
	return 0
}

// Over implements [rules.State].
func (s *State) Over() bool {
	if s.counters == (counters{}) {
		return false
	}
	v := s.game.variant()
	return s.quiet >= v.quietLimit || s.diagonal >= diagonalLimit || s.ending > 0 && s.ending >= s.endingLimit(v)
}

// Reversible implements [rules.State].
func (s *State) Reversible() int { return int(s.quiet) }

// DrawCounter gives the plies that count toward a draw, and the number that draws. In an
// ending that has no more moves than kings alone have, those are the ending's, which a
// man's move does not clear. It is the only counter that can end the game, except in
// Russian and Brazilian positions of four pieces or more.
func (s *State) DrawCounter() (plies, limit int) {
	v := s.game.variant()
	if limit := s.endingLimit(v); limit != 0 && limit <= v.quietLimit {
		return int(s.ending), int(limit)
	}
	return int(s.quiet), int(v.quietLimit)
}

// drawRule names the rule that has drawn the game, or else the one for kings alone.
func (s *State) drawRule(v *variant) string {
	plies := v.quietLimit
	switch limit := s.endingLimit(v); {
	case s.diagonal >= diagonalLimit:
		return "long diagonal rule"
	case limit != 0 && s.ending >= limit:
		plies = limit
	}
	return moveRules[plies/2]
}

// moveRules names each limit in moves beforehand, since Outcome must not allocate.
var moveRules = func() (names [61]string) {
	for moves := range names {
		names[moves] = fmt.Sprintf("%d-move rule", moves)
	}
	return names
}()

// possibleCounters returns the nearest that the position can have to those that it has.
func (s *State) possibleCounters(v *variant) counters {
	possible := counters{quiet: s.quiet}
	if s.endingLimit(v) != 0 {
		possible.ending = max(s.ending, s.quiet)
	}
	if s.diagonalKing(v) != 0 {
		possible.diagonal = s.diagonal
	}
	return possible
}
