package encode

import (
	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

const (
	// reachWords is the size of one block of features.
	reachWords = 2
	// reachRanks is how many of a player's longest hops are told, in 16 features each.
	reachRanks = 4
)

// ChineseCheckersReach is [ChineseCheckers] with the hops that are open to the player
// who has just moved, which is what a search asks about. A small network can hardly
// learn to follow a chain of hops from the men alone.
//
// After the planes comes a block of 128 features for each seat but the mover's, in the
// order of play, and only that of the last seat still racing is filled. Its first half has
// 16 features for each of the four men that can gain most by hopping, of which the one
// for its gain holds. In the second half every man has one feature: 8 × half its distance
// from the tip of its goal + half its gain, each half at most 7. The policy network sees none of them.
func ChineseCheckersReach(game cc.Game) Encoder {
	planes := ChineseCheckers(game).(*chineseEncoder)
	return &reachEncoder{planes, planes.Shape().Words()}
}

type reachEncoder struct {
	*chineseEncoder
	planeWords int
}

func (e *reachEncoder) Shape() Shape {
	shape := e.chineseEncoder.Shape()
	shape.Name = "chinese-checkers-2"
	shape.Features += 64 * reachWords * (e.players - 1)
	shape.Active += reachRanks + cc.Men
	return shape
}

func (e *reachEncoder) Features(set []uint64, state rules.State) {
	s, blocks := state.(*cc.State), set[e.planeWords:]
	e.chineseEncoder.Features(set, s)
	clear(blocks)
	for turns := e.players - 1; turns > 0; turns-- {
		if seat := (s.Seat() + turns) % e.players; s.Place(seat) == 0 {
			block := blocks[reachWords*(turns-1):]
			block[0], block[1] = reachFeatures(s, seat)
			return
		}
	}
}

func reachFeatures(s *cc.State, seat int) (longest, men uint64) {
	var reaches [cc.Men]cc.Reach
	s.Reaches(seat, &reaches)
	// Each of these has as many bits set, from the lowest up, as that man gains.
	var first, second, third, fourth uint64
	for i := range reaches {
		gain := uint(min(reaches[i].Gain, 15)) % 16
		men |= 1 << ((8*min(uint(reaches[i].Distance)/2, 7) + gain/2) % 64)
		steps := uint64(1)<<gain - 1
		first, second, third, fourth = first|steps, second|first&steps, third|second&steps, fourth|third&steps
	}
	return (first + 1) | (second+1)<<16 | (third+1)<<32 | (fourth+1)<<48, men
}

func (e *reachEncoder) Fold(feature int) (int, float32) {
	if feature >= 64*e.planeWords {
		return 0, 0
	}
	return e.chineseEncoder.Fold(feature)
}
