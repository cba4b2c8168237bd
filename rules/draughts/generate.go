package draughts

import "github.com/kingmaker/kingmaker/rules"

func (s *State) empty(v *variant) uint64 { return v.board &^ (s.own | s.enemy) }

// movers returns the mover's pieces that may step down the board, and up it.
func (s *State) movers() (down, up uint64) {
	isWhite := -uint64(s.colour)
	return s.own & (s.kings | ^isWhite), s.own & (s.kings | isWhite)
}

func (s *State) canStep(empty uint64) bool {
	down, up := s.movers()
	return (down<<5|down<<6|up>>5|up>>6)&empty != 0
}

// jumpers returns the mover's pieces that can capture.
func (s *State) jumpers(v *variant, empty uint64) uint64 {
	// The opponent's pieces that can be jumped down to the left, down to the right, and so on.
	downLeft, downRight := s.enemy&(empty>>5), s.enemy&(empty>>6)
	upRight, upLeft := s.enemy&(empty<<5), s.enemy&(empty<<6)
	down, up := downLeft>>5|downRight>>6, upRight<<5|upLeft<<6
	if v.menCaptureBackward {
		found := s.own & (down | up)
		if kings := s.own & s.kings; kings != 0 && v.kingsFly {
			found |= kings & (slide(downLeft, empty, -5)>>5 | slide(downRight, empty, -6)>>6 |
				slide(upRight, empty, 5)<<5 | slide(upLeft, empty, 6)<<6)
		}
		return found
	}
	if v.menSpareKings {
		down &= s.kings | downLeft&^s.kings>>5 | downRight&^s.kings>>6
		up &= s.kings | upRight&^s.kings<<5 | upLeft&^s.kings<<6
	}
	mayDown, mayUp := s.movers()
	return mayDown&down | mayUp&up
}

// AppendMoves implements [rules.State].
func (s *State) AppendMoves(buf []rules.Move) []rules.Move {
	v := s.game.variant()
	empty := s.empty(v)
	if jumpers := s.jumpers(v, empty); jumpers != 0 {
		buf = s.appendCaptures(buf, v, jumpers, nil)
		if !v.optionalCaptures {
			return buf
		}
	}
	men := s.own &^ s.kings
	left, right, direction := men&(empty<<6), men&(empty<<5), [2]int{-6, -5}
	if s.colour == black {
		left, right, direction = men&(empty>>6), men&(empty>>5), [2]int{6, 5}
	}
	buf = appendSteps(buf, left, direction[0])
	buf = appendSteps(buf, right, direction[1])
	for kings := s.own & s.kings; kings != 0; kings &= kings - 1 {
		from := lowest(kings)
		ends := (bit(from)>>6 | bit(from)>>5 | bit(from)<<5 | bit(from)<<6) & empty
		if v.kingsFly {
			ends = flights(from, empty)
		}
		for ; ends != 0; ends &= ends - 1 {
			buf = append(buf, rules.Move(from|lowest(ends)<<toShift))
		}
	}
	return buf
}

func appendSteps(buf []rules.Move, from uint64, direction int) []rules.Move {
	for ; from != 0; from &= from - 1 {
		buf = append(buf, rules.Move(lowest(from)*(1+1<<toShift)+direction<<toShift))
	}
	return buf
}

// AppendNoisy implements [rules.Noisy]: the captures, where they are optional.
func (s *State) AppendNoisy(buf []rules.Move) []rules.Move {
	if v := s.game.variant(); v.optionalCaptures {
		return s.appendCaptures(buf, v, s.jumpers(v, s.empty(v)), nil)
	}
	return buf
}

// Forced implements [rules.Forcer]: the mover must capture, or cannot move.
func (s *State) Forced() bool {
	v := s.game.variant()
	empty := s.empty(v)
	if s.jumpers(v, empty) != 0 {
		return !v.optionalCaptures
	}
	return !s.canStep(empty)
}
