package chinesecheckers

import (
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// homeDistance is the sum of [Hole.Distance] over the goal corner.
	homeDistance = 20
	// goalShift brings the goal corner to the low bits of an army's second word.
	goalShift = Holes - Men - 64
	// pastMiddle is the first hole beyond the middle row.
	pastMiddle = 65
)

// State implements [rules.State] and [rules.Racer]. Its zero value is no position, and
// is only to be overwritten by Play or CopyFrom.
type State struct {
	men      [rules.MaxSeats]Army // as each seat sees them
	occupied bitboard
	key      uint64                // of the men
	distance [rules.MaxSeats]uint8 // summed over a seat's men
	places   [rules.MaxSeats]uint8 // from 1, or 0 while a seat is racing
	finished uint8
	seat     uint8
	game     Game
	oldRules bool // see [Game.UnderOldRules]
}

// Army returns a seat's men as that seat sees them, with its own corner at the
// bottom. Man h stands on hole h.Turn(c) of the board, where c is that corner.
func (s *State) Army(seat int) Army { return s.men[seat] }

// At tells whose man stands on a hole.
func (s *State) At(h Hole) (seat int, occupied bool) {
	for seat := range s.game.players() {
		if s.men[seat].Has(h.Turn(-s.game.Corner(seat))) {
			return seat, true
		}
	}
	return 0, false
}

// Remaining is the distance that a seat has yet to go: the single steps that would
// bring its men home on an empty board. It is 120 at the start.
func (s *State) Remaining(seat int) int { return int(s.distance[seat]) - homeDistance }

// Place is 1 for the seat that finished first, 2 for the next and so on, and 0 for
// one that has not finished.
func (s *State) Place(seat int) int { return int(s.places[seat]) }

// Seat implements [rules.State]. At the end it is the one seat that is left.
func (s *State) Seat() int { return int(s.seat) }

// CopyFrom implements [rules.State].
func (s *State) CopyFrom(other rules.State) { *s = *other.(*State) }

// put adds a man on an empty hole.
func (s *State) put(seat int, h Hole) {
	seen := h.Turn(-s.game.Corner(seat))
	s.men[seat].flip(seen)
	s.occupied.flip(star.cells[h])
	s.key ^= star.keys[seat][h]
	s.distance[seat] += star.distance[seen]
}

// Play implements [rules.State].
func (s *State) Play(from rules.State, m rules.Move) {
	*s = *from.(*State)
	if m != Pass {
		s.Rehearse(m)
		_, to := Ends(m)
		if corner := star.cornerOf[to]; s.GoalFilled(s.Seat()) || corner != Corners && s.full(int(corner)) {
			s.awardPlaces()
		}
	}
	for {
		s.seat++
		if int(s.seat) == s.game.players() {
			s.seat = 0
		}
		if s.places[s.seat] == 0 {
			return
		}
	}
}

// Rehearse moves a man as the legal move m does, but keeps the turn and awards no
// place, for a bot that plans as if nobody else moved. m must not be [Pass]. The state
// may then be one that no game reaches, so rehearse on a copy, and ask
// [State.GoalFilled] and not [State.Place] whether the plan wins.
func (s *State) Rehearse(m rules.Move) {
	from, to := Ends(m)
	seat := int(s.seat)
	view := &star.turned[Corners-s.game.Corner(seat)]
	s.men[seat].flip(view[from])
	s.men[seat].flip(view[to])
	s.occupied.flip(star.cells[from])
	s.occupied.flip(star.cells[to])
	s.key ^= star.keys[seat][from] ^ star.keys[seat][to]
	s.distance[seat] += star.distance[view[to]] - star.distance[view[from]]
}

func (s *State) full(corner int) bool {
	c, o := &star.corners[corner], &s.occupied
	return c[0]&^o[0]|c[1]&^o[1]|c[2]&^o[2]|c[3]&^o[3] == 0
}

func (s *State) hasManInGoal(seat int) bool { return s.men[seat][1]>>goalShift != 0 }

func (s *State) goalFull(seat int) bool { return s.full((s.game.Corner(seat) + Corners/2) % Corners) }

// GoalFilled reports whether a seat's men stand so that it finishes: its goal is full and
// holds one of them, and the rest are past the middle row.
func (s *State) GoalFilled(seat int) bool {
	men := &s.men[seat]
	crossed := men[0] == 0 && men[1]%(1<<(pastMiddle-64)) == 0
	return (crossed || s.oldRules) && s.hasManInGoal(seat) && s.goalFull(seat)
}

// awardPlaces gives a place to each seat that the last move has finished, beginning with
// the mover. The last seat gets none, since the game has ended.
func (s *State) awardPlaces() {
	for i := range s.game.players() {
		if seat := (s.Seat() + i) % s.game.players(); s.places[seat] == 0 && !s.Over() && s.GoalFilled(seat) {
			s.finish(seat)
		}
	}
	s.oldRules = s.oldRules && !s.Over() // a final position is the same under either
}

func (s *State) finish(seat int) {
	s.finished++
	s.places[seat] = s.finished
}

// Over implements [rules.State].
func (s *State) Over() bool { return s.finished > s.game.extra }

// Outcome implements [rules.State].
func (s *State) Outcome() rules.Outcome {
	outcome := rules.Outcome{Reason: "remaining distance"}
	if s.Over() {
		outcome.Reason = "goal filled"
	}
	players := s.game.players()
	for seat := range players {
		halves := -1 // two for each seat beaten and one for each tie, its own aside
		for other := range players {
			if lead := s.standing(other) - s.standing(seat); lead > 0 {
				halves += 2
			} else if lead == 0 {
				halves++
			}
		}
		outcome.Scores[seat] = float32(halves) / float32(2*(players-1))
	}
	return outcome
}

// standing is lower for a seat that is further ahead.
func (s *State) standing(seat int) int {
	if s.places[seat] != 0 {
		return s.Place(seat)
	}
	return rules.MaxSeats + s.Remaining(seat)
}

// ScoreRange gives the lowest and the highest score that a seat can still end with.
// They are equal once its place is settled.
func (s *State) ScoreRange(seat int) (lowest, highest float32) {
	players := s.game.players()
	if place := s.Place(seat); place != 0 {
		score := float32(players-place) / float32(players-1)
		return score, score
	}
	return 0, float32(players-1-int(s.finished)) / float32(players-1)
}

// Hash implements [rules.State].
func (s *State) Hash() uint64 {
	p := &s.places
	rest := uint64(s.seat) | uint64(p[0])<<3 | uint64(p[1])<<6 | uint64(p[2])<<9 |
		uint64(p[3])<<12 | uint64(p[4])<<15 | uint64(p[5])<<18
	return s.key ^ rest*0x9e3779b97f4a7c15
}

// Reversible implements [rules.State]. Repetition does not draw.
func (s *State) Reversible() int { return 0 }

// Gain implements [rules.Gainer]: the steps by which a move nears the tip of the
// mover's goal, negative for a retreat.
func (s *State) Gain(m rules.Move) int {
	from, to := Ends(m) // the same for a pass
	view := &star.turned[Corners-s.game.Corner(int(s.seat))]
	return view[from].Distance() - view[to].Distance()
}
