package endgame

import (
	"math"
	"math/bits"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// A solver solves one group at a time. It first tries each position's irreversible
// moves, and then takes kings' moves back from those that are decided, the nearest
// first. Whatever is left is a draw.
type solver struct {
	*Game
	values  []byte
	reach   *[64]uint64
	ruleOff bool

	// The group has a block for each side to move, and nodes holds one after the other.
	men    [2]position
	blocks [2]*section
	nodes  []node
	// limit is the plies that draw the game.
	limit int
	// decided lists positions by their distance, up to farthest.
	decided  [math.MaxInt8 + 1][]placing
	farthest int

	state, child      rules.State
	moves             []rules.Move
	kings, enemyKings []uint64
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
	kings, enemyKings uint64
	node              int32
}

// solve writes a group's values, and returns how many there are.
func (s *solver) solve(g group) int {
	s.men[0] = position{men: g.men, enemyMen: g.enemyMen}
	s.men[1] = s.turned(s.men[0])
	m := s.men[0].material()
	m.kings, m.enemyKings = int(g.kings), int(g.enemyKings)
	s.blocks = [2]*section{&s.sections[m.key()], &s.sections[m.turned().key()]}
	block := s.blocks[0].block
	s.nodes, s.farthest = slices.Grow(s.nodes[:0], 2*block), 0
	s.limit = s.limitOf(s.men[0], m)
	s.begin(s.men[0], m)
	s.begin(s.men[1], m.turned())

	for plies := 0; plies <= s.farthest; plies++ {
		if plies < s.limit {
			for _, at := range s.decided[plies] {
				s.retract(at, plies)
			}
		}
		s.decided[plies] = s.decided[plies][:0]
	}

	for side, men := range s.men {
		values := s.values[s.blockOf(s.blocks[side], men):]
		for i, n := range s.nodes[side*block:][:block] {
			values[i] = byte(n.value)
		}
	}
	if m == m.turned() && s.men[0] == s.men[1] {
		return block
	}
	return 2 * block
}

// limitOf gives the plies that draw the game with some men and kings, wherever those stand.
func (s *solver) limitOf(p position, m material) int {
	if s.ruleOff {
		return math.MaxInt8 - 1
	}
	for i := range m.kings + m.enemyKings {
		free := s.board &^ (p.men | p.enemyMen | p.kings | p.enemyKings)
		if i < m.kings {
			p.kings |= free & -free
		} else {
			p.enemyKings |= free & -free
		}
	}
	s.states.setUp(s.state, p)
	_, limit := s.states.drawCounter(s.state)
	return limit
}

// begin adds the nodes of one side to move.
func (s *solver) begin(p position, m material) {
	free := s.board &^ (p.men | p.enemyMen)
	s.kings = appendSets(s.kings[:0], 0, free, m.kings)
	for _, p.kings = range s.kings {
		s.enemyKings = appendSets(s.enemyKings[:0], 0, free&^p.kings, m.enemyKings)
		for _, p.enemyKings = range s.enemyKings {
			n := s.survey(p)
			s.nodes = append(s.nodes, n)
			if n.value != draw {
				s.decide(p, len(s.nodes)-1, n.value)
			}
		}
	}
}

// survey judges a position by its irreversible moves alone.
func (s *solver) survey(p position) (n node) {
	s.states.setUp(s.state, p)
	s.moves = s.state.AppendMoves(s.moves[:0])
	var escape uint8
	for _, m := range s.moves {
		s.child.Play(s.state, m)
		if s.child.Reversible() > 0 {
			n.open++
			continue
		}
		after, plies := s.afterIrreversible()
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
	case len(s.moves) == 0:
		n.value = s.noMove
	case escape == 0:
		n.value = loss(int(n.resists))
	}
	return n
}

// afterIrreversible gives the value of the child, and the distance by way of it. That runs
// on into the child's own where the move has not cleared the draw counter.
func (s *solver) afterIrreversible() (after value, plies int) {
	p, _ := s.states.position(s.child, most)
	after = s.lookUp(s.values, p)
	if after == draw {
		return draw, 0
	}
	if counted, _ := s.states.drawCounter(s.child); counted == 0 && !s.ruleOff {
		return after, 1
	}
	plies = 1 + after.plies()
	if plies > s.limit {
		return draw, 0
	}
	return after, plies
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
	if block := s.blocks[0].block; int(at.node) < block {
		side, first = 1, block
	}
	p := s.men[side]
	kings := s.turn(at.enemyKings)
	p.enemyKings = s.turn(at.kings)
	free := ^(p.men | p.enemyMen | kings | p.enemyKings)
	for rest := kings; rest != 0; rest &= rest - 1 {
		to, reach := rest&-rest, s.reach[bits.TrailingZeros64(rest)&63]
		for sources := reach & free; sources != 0; sources &= sources - 1 {
			from := sources & -sources
			// A flying king has passed the squares that lie between the two and in reach of both.
			if reach&s.reach[bits.TrailingZeros64(from)&63]&((from-1)^(to-1))&^free != 0 {
				continue
			}
			p.kings = kings ^ to | from
			index := first + s.within(s.blocks[side], p)
			switch n := &s.nodes[index]; {
			case n.open == 0: // which includes those where a capture is due
			case v < draw:
				n.open = 0
				if n.value == draw || n.value.plies() > plies+1 {
					s.decide(p, index, win(plies+1))
				}
			default:
				n.open--
				if n.open == 0 {
					s.decide(p, index, loss(max(plies+1, int(n.resists))))
				}
			}
		}
	}
}
