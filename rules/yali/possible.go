package yali

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/kingmaker/kingmaker/internal/impossible"
)

const (
	marbleCount     = 8
	edgeMarbleCount = 4
)

// complete works out the tilt of a position that comes from outside, and says why it
// is impossible, if it is.
func (s *State) complete() error {
	s.tilt = int16(rowSum(s.sides[Silver]) - rowSum(s.sides[Gold]))
	if err := s.checkMarbles(); err != nil {
		return err
	}
	return s.checkTurn()
}

func (s *State) checkMarbles() error {
	for seat, side := range s.sides {
		if count := bits.OnesCount64(side & boardPlaces); count != marbleCount {
			return impossible.Because("marbles", "{seat} has {count} marbles on the board, and a side has {limit}", seatNames[seat], count, marbleCount)
		}
		if count := bits.OnesCount64(side & lanePlaces); count != edgeMarbleCount {
			return impossible.Because("edge-marbles", "{seat} has {count} edge marbles, and a side has {limit}", seatNames[seat], count, edgeMarbleCount)
		}
	}
	if shared := s.sides[Silver] & turned(s.sides[Gold]); shared != 0 {
		return fmt.Errorf("%v holds two marbles", holeOf(Silver, bits.TrailingZeros64(shared)))
	}
	if arrived(s.sides[Silver]) && arrived(s.sides[Gold]) {
		return impossible.Because("both-won", "both sides have won")
	}
	return nil
}

func (s *State) checkTurn() error {
	side, mover := s.sides[s.seat], seatNames[s.seat]
	switch {
	case s.sideways > sidewaysLimit:
		return fmt.Errorf("%d sideways moves in a row, and the limit is %d", s.sideways, sidewaysLimit)
	case s.passes > passLimit:
		return fmt.Errorf("%d passes, and the game ends after %d", s.passes, passLimit)
	case s.bonus && (s.sideways > 0 || s.passes > 0):
		return errors.New("a bonus follows a forward move, not a sideways move or a pass")
	case s.bonus && s.Over():
		return errors.New("there is no bonus once the game is won")
	case s.bonus && !hasEdgeMove(side):
		return fmt.Errorf("%s has a bonus, but no edge marble that can move", mover)
	case s.bonus && !s.advanced && side&farRow == 0:
		return fmt.Errorf("%s has a bonus, but no marble on the far row to earn it", mover)
	case !s.bonus && s.passes == 0 && !s.Over() && s.moverIsUp():
		return impossible.Because("tilt", "{seat} is to move, but {other}'s end is down (row sums {count} to {more})",
			mover, seatNames[s.seat^1], rowSum(side), rowSum(s.sides[s.seat^1]))
	}
	return nil
}
