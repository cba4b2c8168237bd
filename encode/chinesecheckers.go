package encode

import (
	"math/bits"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

// The features of one plane, by where each group begins.
const (
	chinesePlace  = cc.Holes // 5, one for each place of a seat that has finished
	chineseRear   = 128      // 17, one for each row that its rearmost man can be in
	chineseAhead  = chineseRear + 17
	chineseBehind = chineseAhead + chineseLead
	chineseUsed   = chineseBehind + chineseLead
	chinesePlane  = 192

	chineseLead = 16 // the longest lead that is told apart, in steps
)

// ChineseCheckers encodes Chinese Checkers with a plane of 192 features for each
// player, the mover's first. A plane has the player's men as that player sees them,
// and then either the place in which they finished, or the row of their rearmost
// man and one feature for each step, up to 16, that they are ahead of the mover or
// behind.
//
// With four or five players, the seat that moves so many turns after the mover
// is not always so many corners away. Each pairing of the two has its own plane,
// so that a feature always means one hole of the mover's board and one output of
// the value network.
//
// For the policy network the men fold into 242 inputs: the holes of the mover's
// board with an own man, and with anyone else's. A move is the outputs origin and
// 121 + destination, as the mover sees them, and a pass is output 242.
func ChineseCheckers(game cc.Game) Encoder {
	e := &chineseEncoder{game: game, players: len(game.Seats())}
	var pairings [][2]int
	for turns := range e.players {
		for mover := range e.players {
			corners := (game.Corner((mover+turns)%e.players) - game.Corner(mover) + cc.Corners) % cc.Corners
			pairing := [2]int{turns, corners}
			if !slices.Contains(pairings, pairing) {
				pairings, e.corners = append(pairings, pairing), append(e.corners, corners)
			}
			e.planes[mover][(mover+turns)%e.players] = slices.Index(pairings, pairing)
		}
	}
	for h := range cc.Hole(cc.Holes) {
		row, _ := h.Grid()
		e.rear[h] = 1 << row
	}
	for i := range e.lead {
		lead := int(int8(i))
		e.lead[i] = thermometer(lead, chineseLead)<<(chineseAhead-chineseRear) | thermometer(-lead, chineseLead)<<(chineseBehind-chineseRear)
	}
	return e
}

type chineseEncoder struct {
	game    cc.Game
	players int
	planes  [rules.MaxSeats][rules.MaxSeats]int // by mover and seat
	corners []int                               // by plane, clockwise from the mover's
	// A plane's last word is made of these, by the hole of the rearmost man and by
	// the lead over the mover as a signed byte.
	rear, lead [256]uint64
}

func (e *chineseEncoder) Shape() Shape {
	return Shape{
		Name:     "chinese-checkers-1",
		Features: chinesePlane * len(e.corners),
		Active:   e.players*(cc.Men+1) + (e.players-1)*chineseLead,
		Outputs:  2*cc.Holes + 1,
	}
}

func (e *chineseEncoder) Features(set []uint64, state rules.State) {
	s := state.(*cc.State)
	if len(e.corners) > e.players {
		clear(set)
	}
	own := s.Remaining(s.Seat())
	for seat, plane := range e.planes[s.Seat()][:e.players] {
		words := (*[chinesePlane / 64]uint64)(set[chinesePlane/64*plane:])
		*(*cc.Army)(words[:2]) = s.Army(seat)
		if place := s.Place(seat); place != 0 {
			words[1], words[2] = words[1]|1<<(chinesePlace-64+place-1), 0
			continue
		}
		rearmost := bits.TrailingZeros64(words[0])
		if rearmost == 64 {
			rearmost += bits.TrailingZeros64(words[1])
		}
		words[2] = e.rear[uint8(rearmost)] | e.lead[uint8(own-s.Remaining(seat))]
	}
}

func (e *chineseEncoder) Fold(feature int) (int, float32) {
	plane, i := feature/chinesePlane, feature%chinesePlane
	switch {
	case i < cc.Holes:
		return cc.Holes*min(plane, 1) + int(cc.Hole(i).Turn(e.corners[plane])), 1
	case i < chineseUsed:
		return 2*cc.Holes + (chineseUsed-cc.Holes)*plane + i - cc.Holes, 1
	}
	return 0, 0 // padding, which never holds
}

func (e *chineseEncoder) AppendOutputs(buf []int32, s rules.State, m rules.Move) []int32 {
	if m == cc.Pass {
		return append(buf, 2*cc.Holes)
	}
	from, to := cc.Ends(m)
	corner := e.game.Corner(s.Seat())
	return append(buf, int32(from.Turn(-corner)), cc.Holes+int32(to.Turn(-corner)))
}
