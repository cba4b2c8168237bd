package draughts

import (
	"math/bits"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// longestCapture is more jumps than any capture has, and a power of two.
const longestCapture = 32

// A capturer follows every route of every capture in one position.
type capturer struct {
	s *State
	v *variant
	// The captures of the best rank so far are in moves, from first on.
	moves       []rules.Move
	first, best int
	// routes, unless nil, collects every route, whatever its rank.
	routes *[]rankedRoute

	// The rest is about the piece that is capturing.
	from  int
	empty uint64 // includes its start square
	// down and up are the pieces that it may jump each way, if it does not fly.
	down, up uint64
	// takesOff is where it begins to fly.
	takesOff uint64
	jumps    [longestCapture]struct{ over, to uint8 }
}

func (s *State) appendCaptures(buf []rules.Move, v *variant, jumpers uint64, routes *[]rankedRoute) []rules.Move {
	var c capturer
	c.s, c.v, c.moves, c.first, c.routes = s, v, buf, len(buf), routes
	if v.crownsInPassing {
		c.takesOff = v.crowning[s.colour&1]
	}
	for ; jumpers != 0; jumpers &= jumpers - 1 {
		c.from = lowest(jumpers)
		c.empty = s.empty(v) | bit(c.from)
		king := s.kings&bit(c.from) != 0
		if king && v.kingsFly {
			c.fly(c.from, 0, s.enemy)
			continue
		}
		prey := s.enemy
		if v.menSpareKings && !king {
			prey &^= s.kings
		}
		c.down, c.up = prey, prey
		if !v.menCaptureBackward && !king {
			isWhite := -uint64(s.colour)
			c.down, c.up = prey&^isWhite, prey&isWhite
		}
		c.jump(c.from, 0, s.enemy, c.landings(c.from, s.enemy))
	}
	return c.moves
}

// landings gives the squares that a piece can reach by jumping a neighbour, with some of
// the opponent's pieces left. A man that captures only forward has none on the far row.
func (c *capturer) landings(at int, left uint64) uint64 {
	here := bit(at)
	down, up := c.down&left, c.up&left
	return (here<<5&down<<5 | here<<6&down<<6 | here>>5&up>>5 | here>>6&up>>6) & c.empty
}

// jump goes on with a capture that has made n jumps, to each of some landing squares.
func (c *capturer) jump(at, n int, left, landings uint64) {
	for ; landings != 0; landings &= landings - 1 {
		to := lowest(landings)
		over := (at + to) >> 1
		rest := left &^ bit(over)
		c.note(n, over, to)
		goesOn := false
		if c.takesOff&bit(to) != 0 {
			goesOn = c.fly(to, n+1, rest)
		} else if next := c.landings(to, rest); next != 0 {
			c.jump(to, n+1, rest, next)
			goesOn = true
		}
		if !goesOn {
			c.finish(to, n+1, rest)
		}
	}
}

// fly is jump for a flying king. It reports whether there was a victim, and leaves it to
// the caller to finish if not, since another landing square may have one.
func (c *capturer) fly(at, n int, left uint64) (found bool) {
	for i, direction := range &directions {
		ray := rays[at&63][i]
		if ray&left == 0 {
			continue
		}
		over := lowest(ray &^ c.empty)
		if direction < 0 {
			over = bits.Len64(ray&^c.empty) - 1
		}
		if left>>(over&63)&(c.empty>>((over+direction)&63))&1 == 0 {
			continue
		}
		found = true
		goesOn := false
		for to := over + direction; c.empty&bit(to) != 0; to += direction {
			c.note(n, over, to)
			goesOn = c.fly(to, n+1, left&^bit(over)) || goesOn
		}
		for to := over + direction; !goesOn && c.empty&bit(to) != 0; to += direction {
			c.note(n, over, to)
			c.finish(to, n+1, left&^bit(over))
		}
	}
	return found
}

func (c *capturer) note(n, over, to int) {
	jump := &c.jumps[n&(longestCapture-1)]
	jump.over, jump.to = uint8(over), uint8(to)
}

// finish lists a capture that has ended, unless a better one is known.
func (c *capturer) finish(at, n int, left uint64) {
	rank := 0
	switch c.v.priority {
	case anyCapture:
	case mostPieces:
		rank = n << piecesShift
	case mostPiecesThenKings:
		rank = c.italianRank(n)
	}
	if rank < c.best && c.routes == nil {
		return
	}
	m := c.s.packCapture(c.v, c.from, at, c.s.enemy&^left)
	if c.routes != nil {
		*c.routes = append(*c.routes, c.route(m, n, rank))
	}
	switch {
	case rank > c.best:
		c.best, c.moves = rank, c.moves[:c.first]
		c.moves = append(c.moves, m)
	case rank == c.best && (n == 1 || !slices.Contains(c.moves[c.first:], m)):
		c.moves = append(c.moves, m)
	}
}

// Only the captures of the highest rank may be made. These are its parts, the weightiest
// first. Below them is a bit for each victim that is a king, the earliest highest.
const (
	piecesShift = 17
	byKingShift = 16
	kingsShift  = 12
)

// italianRank is the rank of the capture of n jumps where kings count too.
func (c *capturer) italianRank(n int) int {
	var kings, order int
	for _, jump := range c.jumps[:n] {
		king := int(c.s.kings >> (jump.over & 63) & 1)
		kings, order = kings+king, order<<1|king
	}
	return n<<piecesShift | int(c.s.kings>>(c.from&63)&1)<<byKingShift | kings<<kingsShift | order
}
