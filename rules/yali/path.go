package yali

import (
	"math/bits"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// Path lists the holes that a legal move visits, both ends included, and none for
// a pass. It is a shortest path, of those that earn the move's bonus.
func (s *State) Path(m rules.Move) []Hole {
	if m == Pass {
		return nil
	}
	from, to := Ends(m)
	route := []int{from}
	if from >= firstLanePlace {
		for place := from - 2; place > to; place -= 2 {
			route = append(route, place)
		}
	} else if chain := s.shortestChain(from, to, s.advanced && JumpsOpponent(m)); chain != nil {
		route = chain[:len(chain)-1]
	}
	var path []Hole
	for _, place := range append(route, to) {
		path = append(path, holeOf(s.Seat(), place))
	}
	return path
}

// shortestChain returns the places of a chain of jumps, or nil if there is none.
// There are few enough to try them all, shortest first.
func (s *State) shortestChain(from, to int, overOpponent bool) []int {
	own, opposing, empty := s.board()
	all := jumpsOver(own|opposing, empty)
	type chain struct {
		places []int
		earned bool
	}
	for queue := []chain{{places: []int{from}}}; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		last := c.places[len(c.places)-1]
		if last == to && (c.earned || !overOpponent) {
			return c.places
		}
		for rest := all.forward(1<<last) | all.sideways(1<<last); rest != 0; rest &= rest - 1 {
			if next := bits.TrailingZeros64(rest); !slices.Contains(c.places, next) {
				queue = append(queue, chain{append(slices.Clone(c.places), next), c.earned || opposing>>((last+next)/2)&1 != 0})
			}
		}
	}
	return nil
}
