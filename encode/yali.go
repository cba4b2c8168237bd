package encode

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// YALi encodes both sets of rules. Each side's holes are numbered from its own
// end, as [yali.State.Marbles] has them. A thermometer is a run of features of
// which the first n hold for a count of n.
//
//	  0–59   the mover's marbles and edge marbles
//	 60      a bonus is pending
//	 61–63   thermometer: sideways moves in a row
//	 64–123  the opponent's marbles and edge marbles
//	124      a pass since the last forward move
//	128–139  thermometer: rows by which the mover's end is down
//	140–143  the same, up
//	144–151  thermometer: rows by which the mover's edge marbles have come farther
//	152–159  the same, the opponent's
//	160–175  the rows that the mover's marbles have still to go, if 1 to 16
//	176–191  the same, the opponent's
//
// A move is two of 122 outputs: the hole that it leaves, and 61 plus the hole that
// it reaches. Both are 60 for a pass.
func YALi() Encoder { return yaliEncoder{} }

type yaliEncoder struct{}

const (
	yaliLane  = yali.Columns * yali.Rows // the first hole of a lane
	yaliHoles = yaliLane + yali.Rows
)

func (yaliEncoder) Shape() Shape {
	const marbles, counters, tilt, lanes, toGo = 24, 4, 12, 8, 2
	return Shape{Name: "yali-1", Features: 192, Active: marbles + counters + tilt + lanes + toGo, Outputs: 2 * (yaliHoles + 1)}
}

func (yaliEncoder) Features(set []uint64, state rules.State) {
	s := state.(*yali.State)
	own, opposing, down := s.Marbles(s.Seat()), s.Marbles(s.Seat()^1), s.Tilt()
	if s.Seat() == yali.Silver {
		down = -down
	}
	set[0] = own | thermometer(s.Sideways(), 3)<<(yaliHoles+1)
	if s.Bonus() {
		set[0] |= 1 << yaliHoles
	}
	set[1] = opposing | thermometer(s.Passes(), 1)<<yaliHoles

	ownToGo, opposingToGo := yaliRowsToGo(own), yaliRowsToGo(opposing)
	laneLead := down - (ownToGo - opposingToGo) // what the board leaves unexplained of the tilt
	set[2] = thermometer(down, 12) | thermometer(-down, 4)<<12 |
		thermometer(laneLead, 8)<<16 | thermometer(-laneLead, 8)<<24 |
		yaliOneOf16(ownToGo)<<32 | yaliOneOf16(opposingToGo)<<48
}

func yaliOneOf16(count int) uint64 { return uint64(1) << count >> 1 & 0xffff }

// yaliRowsToGo is how far a side's eight marbles are from filling rows 10 and 11.
// Each mask holds the rows whose number has one bit set.
func yaliRowsToGo(side uint64) int {
	const goal = 4*10 + 4*11
	return goal - bits.OnesCount64(side&0xf0f0f0f0f0f0) - 2*bits.OnesCount64(side&0xff00ff00ff00) -
		4*bits.OnesCount64(side&0x0000ffff0000) - 8*bits.OnesCount64(side&0xffff00000000)
}

func (yaliEncoder) AppendOutputs(buf []int32, _ rules.State, m rules.Move) []int32 {
	from, to := yali.Ends(m)
	return append(buf, int32(from), int32(yaliHoles+1+to))
}
