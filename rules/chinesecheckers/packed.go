package chinesecheckers

import (
	"errors"
	"fmt"

	"github.com/kingmaker/kingmaker/internal/impossible"
)

const (
	packedSeat = Men + 1
	// packedOldRules is added to the mover of a position under the old rules.
	packedOldRules = 128
)

// AppendPacked implements [rules.State]: for each seat its ten holes, rising and as
// it sees them, and its place or 0; then the mover, plus 128 under the old rules.
func (s *State) AppendPacked(buf []byte) []byte {
	for seat := range s.game.players() {
		for h := range s.men[seat].All() {
			buf = append(buf, byte(h))
		}
		buf = append(buf, s.places[seat])
	}
	if s.oldRules {
		return append(buf, s.seat+packedOldRules)
	}
	return append(buf, s.seat)
}

// Unpack implements [rules.State].
func (s *State) Unpack(packed []byte) error {
	players := s.game.players()
	if size := packedSeat*players + 1; len(packed) != size {
		return fmt.Errorf("a packed position of %s has %d bytes, not %d", s.game.Name(), size, len(packed))
	}
	mover := packed[len(packed)-1]
	read := State{game: s.game, seat: mover % packedOldRules, oldRules: mover >= packedOldRules}
	for seat := range players {
		if !read.unpackArmy(seat, (*[Men]byte)(packed[packedSeat*seat:])) {
			return errors.New("a packed position has a man off the board, or two on one hole")
		}
		read.places[seat] = packed[packedSeat*seat+Men]
		if read.places[seat] != 0 {
			read.finished++
		}
	}
	if err := read.checkPlaces(); err != nil {
		return fmt.Errorf("in a packed position, %w", err)
	}
	*s = read
	return nil
}

// unpackArmy does what ten calls of put would, without their branches and stores:
// training unpacks every sample. It reports whether the holes exist and were empty.
func (s *State) unpackArmy(seat int, holes *[Men]byte) bool {
	onBoard, keys := &star.turned[s.game.Corner(seat)], &star.keys[seat]
	var low, high, key, taken uint64
	var distance, last uint8
	for _, seen := range holes {
		h, bit, isHigh := onBoard[seen], uint64(1)<<(seen%64), -uint64(seen/64&1)
		low, high = low|bit&^isHigh, high|bit&isHigh
		key, distance, last = key^keys[h], distance+star.distance[seen], max(last, seen)
		taken |= s.occupied.bit(star.cells[h])
		s.occupied.flip(star.cells[h])
	}
	s.men[seat], s.key, s.distance[seat] = Army{low, high}, s.key^key, distance
	return last < Holes && taken == 0
}

// checkPlaces reports why the mover and the finishing order do not fit the men. It does not
// ask that a finished seat be past the middle row, so that old datasets stay valid.
func (s *State) checkPlaces() error {
	players := s.game.players()
	switch {
	case int(s.seat) >= players:
		return fmt.Errorf("seat %d is to move, and there are only %d", s.seat+1, players)
	case int(s.finished) == players:
		return errors.New("every player has finished, though the game ends when one is left")
	case s.places[s.seat] != 0:
		return fmt.Errorf("%s is to move, but has finished", s.game.Seats()[s.seat])
	}
	var taken [256]bool
	for seat, place := range s.places[:players] {
		switch {
		case place == 0 && !s.Over() && s.GoalFilled(seat):
			return impossible.Because("home", "{seat} has filled the goal, but is not listed as finished", s.game.Seats()[seat])
		case place == 0:
			continue
		case !s.hasManInGoal(seat):
			return fmt.Errorf("%s is listed as finished, but has no man in the goal", s.game.Seats()[seat])
		case players == 2 && !s.goalFull(seat):
			return fmt.Errorf("%s is listed as finished, but the goal is not full", s.game.Seats()[seat])
		case place > s.finished || taken[place]:
			return errors.New("the finishing places skip or repeat one")
		}
		taken[place] = true
	}
	return nil
}
