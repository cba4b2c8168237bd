package yali

import (
	"math/bits"
	"strconv"
)

// The size of the board, without its lanes.
const (
	Columns = 4
	Rows    = 12
)

// A place is a hole as its owner counts it: 4·row + column on the board, with
// column 0 on their left, and 48 + row in their lane. A bitboard has a bit for each.
const (
	firstLanePlace = Columns * Rows
	places         = firstLanePlace + Rows

	boardPlaces uint64 = 1<<firstLanePlace - 1
	lanePlaces  uint64 = 1<<places - 1 - boardPlaces
	homeRows    uint64 = 0x0000000000ff
	goalRows    uint64 = 0xff0000000000
	farRow      uint64 = 0xf00000000000
	endRows            = homeRows | goalRows
	leftColumn  uint64 = 0x111111111111
	rightColumn uint64 = 0x888888888888
	leftHalf    uint64 = 0x333333333333
	rightHalf   uint64 = 0xcccccccccccc
)

// turned gives the opponent's view of a side's marbles, without its lane.
func turned(side uint64) uint64 { return bits.Reverse64(side) >> (64 - firstLanePlace) }

func rowOf(place int) int {
	if place >= firstLanePlace {
		return place - firstLanePlace
	}
	return place / Columns
}

// rowSum adds up the row numbers of a side's marbles and edge marbles.
func rowSum(side uint64) (sum int) {
	for ; side != 0; side &= side - 1 {
		sum += rowOf(bits.TrailingZeros64(side))
	}
	return sum
}

// A Hole is named as Silver sees it, as in the notation.
type Hole struct {
	// File is 1–4 on the board, or [SilverLane] or [GoldLane].
	File int
	// Rank is 1–12, from Silver's end.
	Rank int
}

// The files of the lanes. Each player has their own on the left.
const (
	SilverLane = 0
	GoldLane   = Columns + 1
)

const fileLetters = "sabcdg"

// String is the hole's name, such as "b3" or "s10".
func (h Hole) String() string { return string(fileLetters[h.File]) + strconv.Itoa(h.Rank) }

// seenBy turns the board half round for Gold, which is its own inverse.
func (h Hole) seenBy(seat int) Hole {
	if seat == Gold {
		return Hole{GoldLane - h.File, Rows + 1 - h.Rank}
	}
	return h
}

func holeOf(seat, place int) Hole {
	h := Hole{SilverLane, rowOf(place) + 1}
	if place < firstLanePlace {
		h.File = place%Columns + 1
	}
	return h.seenBy(seat)
}

// bit is the hole in a seat's bitboards: empty where that seat can never stand.
func (h Hole) bit(seat int) uint64 {
	h = h.seenBy(seat)
	switch {
	case h.Rank < 1 || h.Rank > Rows || h.File < SilverLane || h.File >= GoldLane:
		return 0
	case h.File == SilverLane:
		return 1 << (firstLanePlace + h.Rank - 1)
	}
	return 1 << (Columns*(h.Rank-1) + h.File - 1)
}
