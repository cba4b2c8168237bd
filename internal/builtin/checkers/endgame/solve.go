package endgame

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// A solver solves one group at a time. It first tries each position's irreversible
// moves, and then takes kings' moves back from those that are decided, the nearest
// first. Whatever is left is a draw.
type solver struct {
	values  []byte
	ruleOff bool

	// The group has a block for each side to move, and nodes holds one after the other.
	men      [2]position
	sections [2]*section
	nodes    []node
	// decided lists positions by their distance, up to farthest.
	decided  [math.MaxInt8 + 1][]placing
	farthest int

	state, child      checkers.State
	moves             []rules.Move
	kings, enemyKings []uint32
}

// A node is a position while it is being solved.
type node struct {
	value value
	// open counts the kings' moves that are not known to lose, and one more if an
	// irreversible move does not. At 0 no king's move can change the value.
	open uint8
	// resists is the distance of the slowest loss by an irreversible move.
	resists uint8
}

// A placing is a position of the group, with its place among the nodes.
type placing struct {
	kings, enemyKings uint32
	node              int32
}

// solve writes a group's values, and returns how many there are.
func (s *solver) solve(g group) int {
	s.men[0] = position{men: g.men, enemyMen: g.enemyMen}
	s.men[1] = s.men[0].turned()
	m := s.men[0].material()
	m.kings, m.enemyKings = int(g.kings), int(g.enemyKings)
	s.sections = [2]*section{&sections[m.key()], &sections[m.turned().key()]}
	block := s.sections[0].block
	s.nodes, s.farthest = slices.Grow(s.nodes[:0], 2*block), 0
	s.begin(s.men[0], m)
	s.begin(s.men[1], m.turned())

	for plies := 0; plies <= s.farthest; plies++ {
		if plies < quietLimit || s.ruleOff {
			for _, at := range s.decided[plies] {
				s.retract(at, plies)
			}
		}
		s.decided[plies] = s.decided[plies][:0]
	}

	for side, men := range s.men {
		values := s.values[s.sections[side].blockOf(men):]
		for i, n := range s.nodes[side*block:][:block] {
			values[i] = byte(n.value)
		}
	}
	if m == m.turned() && s.men[0] == s.men[1] {
		return block
	}
	return 2 * block
}

// begin adds the nodes of one side to move.
func (s *solver) begin(p position, m material) {
	free := ^(p.men | p.enemyMen)
	s.kings = appendSets(s.kings[:0], 0, free, m.kings)
	for _, p.kings = range s.kings {
		s.enemyKings = appendSets(s.enemyKings[:0], 0, free&^p.kings, m.enemyKings)
		for _, p.enemyKings = range s.enemyKings {
			n := s.survey(p)
			if s.nodes = append(s.nodes, n); n.value != draw {
				s.decide(p, len(s.nodes)-1, n.value)
			}
		}
	}
}

// survey judges a position by its irreversible moves alone.
func (s *solver) survey(p position) (n node) {
	p.setUp(&s.state)
	s.moves = s.state.AppendMoves(s.moves[:0])
	var escape uint8
	for _, m := range s.moves {
		if s.child.Play(&s.state, m); s.child.Reversible() > 0 {
			n.open++
			continue
		}
		after, plies := lookUp(s.values, positionOf(&s.child)), 1
		if s.ruleOff {
			plies += after.plies()
		}
		switch {
		case after > draw:
			n.resists = max(n.resists, uint8(plies))
			continue
		case after < draw && plies == 1:
			return node{value: win(plies)}
		case after < draw && (n.value == draw || plies < n.value.plies()):
			n.value = win(plies)
		}
		escape = 1
	}
	switch {
	case n.open > 0:
		n.open += escape
	case escape == 0:
		n.value = loss(int(n.resists))
	}
	return n
}

func (s *solver) decide(p position, index int, v value) {
	s.nodes[index].value = v
	plies := v.plies()
	s.decided[plies] = append(s.decided[plies], placing{p.kings, p.enemyKings, int32(index)})
	s.farthest = max(s.farthest, plies)
}

// retract passes a position's value on to those from which a king's move leads to it.
func (s *solver) retract(at placing, plies int) {
	v := s.nodes[at.node].value
	if v.plies() != plies {
		return // a quicker win has been found since
	}
	side, first := 0, 0
	if block := s.sections[0].block; int(at.node) < block {
		side, first = 1, block
	}
	p := s.men[side]
	kings := bits.Reverse32(at.enemyKings)
	p.enemyKings = bits.Reverse32(at.kings)
	free := ^(p.men | p.enemyMen | kings | p.enemyKings)
	for rest := kings; rest != 0; rest &= rest - 1 {
		for from := kingSteps[bits.TrailingZeros32(rest)&31] & free; from != 0; from &= from - 1 {
			p.kings = kings ^ rest&-rest | from&-from
			index := first + s.sections[side].within(p)
			switch n := &s.nodes[index]; {
			case n.open == 0: // which includes those where a capture is due
			case v < draw:
				if n.open = 0; n.value == draw || n.value.plies() > plies+1 {
					s.decide(p, index, win(plies+1))
				}
			default:
				if n.open--; n.open == 0 {
					s.decide(p, index, loss(max(plies+1, int(n.resists))))
				}
			}
		}
	}
}

// setUp makes s the position, with Black to move and the draw counter at 0.
func (p position) setUp(s *checkers.State) {
	var packed [14]byte
	binary.LittleEndian.PutUint32(packed[:], p.men|p.kings)
	binary.LittleEndian.PutUint32(packed[4:], p.enemyMen|p.enemyKings)
	binary.LittleEndian.PutUint32(packed[8:], p.kings|p.enemyKings)
	if err := s.Unpack(packed[:]); err != nil {
		panic(err) // each piece has a square of its own, and no man is on its last row
	}
}

// kingSteps holds where a king can step from each square, and so where it came from.
var kingSteps = func() (steps [32]uint32) {
	var alone, after checkers.State
	for square := range steps {
		position{kings: 1 << square, enemyKings: 1 << (square ^ 16)}.setUp(&alone) // four rows away
		for _, m := range alone.AppendMoves(nil) {
			after.Play(&alone, m)
			_, king := after.Pieces(checkers.Black)
			steps[square] |= king
		}
	}
	return steps
}()
