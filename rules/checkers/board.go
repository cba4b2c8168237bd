package checkers

// A bitboard has bit n-1 for square n. Squares run in rows of four from Black's
// side, the top, where the even rows begin in the second column.
const (
	evenRows  uint32 = 0x0f0f0f0f
	oddRows   uint32 = 0xf0f0f0f0
	leftEdge  uint32 = 0x10101010
	rightEdge uint32 = 0x08080808
	topRow    uint32 = 0x0000000f
	bottomRow uint32 = 0xf0000000
)

// The directions, as seen with Black at the top. Opposites differ in bit 1.
const (
	downLeft = iota
	downRight
	upRight
	upLeft
)

func toDownLeft(b uint32) uint32  { return b&evenRows<<4 | b&(oddRows&^leftEdge)<<3 }
func toDownRight(b uint32) uint32 { return b&(evenRows&^rightEdge)<<5 | b&oddRows<<4 }
func toUpRight(b uint32) uint32   { return b&(evenRows&^rightEdge)>>3 | b&oddRows>>4 }
func toUpLeft(b uint32) uint32    { return b&evenRows>>4 | b&(oddRows&^leftEdge)>>5 }

// neighbours holds, by square and direction, the adjacent square as a bitboard
// that is empty off the board. landings holds the square beyond that one.
var neighbours, landings = func() (near, far [32][4]uint32) {
	for direction, shift := range []func(uint32) uint32{toDownLeft, toDownRight, toUpRight, toUpLeft} {
		for square := range 32 {
			near[square][direction] = shift(1 << square)
			far[square][direction] = shift(shift(1 << square))
		}
	}
	return near, far
}()

// crowningRow is where the men of a seat become kings.
func crowningRow(seat uint8) uint32 {
	if seat == Black {
		return bottomRow
	}
	return topRow
}
