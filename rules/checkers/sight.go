package checkers

import "math/bits"

// A Sight is the board as the mover sees it, with its own side at the bottom: when
// Black moves, bit n-1 stands for square 33−n.
type Sight struct {
	// Men and Kings hold the mover's in their low half, and the opponent's in the high.
	Men, Kings uint64
	// Safe holds the squares that a side can step to without being open to capture
	// there. The opponent's, in the high half, are as the opponent sees the board.
	Safe uint64
	// Threatened is the mover's pieces that could be jumped if it could pass.
	Threatened uint32
}

// These shift two boards at once, with nothing spilling from one into the other.
const (
	twice                    = 1<<32 | 1
	fromEven, fromOdd        = twice * uint64(evenRows), twice * uint64(oddRows)
	notLeft, notRight        = ^(twice * uint64(leftEdge)), ^(twice * uint64(rightEdge))
	notTop, notBottom        = ^(twice * uint64(topRow)), ^(twice * uint64(bottomRow))
	lowHalf, highHalf uint64 = 1<<32 - 1, 1<<64 - 1<<32
)

func bothDownLeft(b uint64) uint64  { return b&fromEven<<4 | b&(fromOdd&notLeft&notBottom)<<3 }
func bothDownRight(b uint64) uint64 { return b&(fromEven&notRight)<<5 | b&(fromOdd&notBottom)<<4 }
func bothUpRight(b uint64) uint64   { return b&(fromEven&notRight&notTop)>>3 | b&fromOdd>>4 }
func bothUpLeft(b uint64) uint64    { return b&(fromEven&notTop)>>4 | b&(fromOdd&notLeft)>>5 }

// Sight looks at the position from the mover's side.
func (s *State) Sight() Sight {
	// Each word is the board twice: as the mover sees it, then as the opponent does.
	white, black := uint64(s.pieces[White]), uint64(s.pieces[Black])
	turned, turn := bits.Reverse64(black|white<<32), 32*int(s.seat&1^White)
	own := bits.RotateLeft64(white|turned&highHalf, turn)
	enemy := bits.RotateLeft64(black|turned<<32, turn)
	kings := bits.RotateLeft64(uint64(s.kings)|bits.Reverse64(uint64(s.kings)), turn)
	empty, ownKings, enemyKings := ^(own | enemy), own&kings, enemy&kings

	// A piece that steps toward an attacker leaves it a landing square. On the other
	// diagonal there must be one already.
	hitDownLeft, hitDownRight := bothDownLeft(enemy), bothDownRight(enemy)
	hitUpRight, hitUpLeft := bothUpRight(enemyKings), bothUpLeft(enemyKings)
	rising := hitDownLeft&bothUpRight(empty) | hitUpRight&bothDownLeft(empty)
	falling := hitDownRight&bothUpLeft(empty) | hitUpLeft&bothDownRight(empty)
	safe := (bothUpRight(own)&^hitDownLeft|bothDownLeft(ownKings)&^hitUpRight)&^falling |
		(bothUpLeft(own)&^hitDownRight|bothDownRight(ownKings)&^hitUpLeft)&^rising
	return Sight{
		Men: (own^ownKings)&lowHalf | (enemy^enemyKings)<<32, Kings: ownKings&lowHalf | enemyKings<<32,
		Safe: safe & empty, Threatened: uint32(own & (rising | falling)),
	}
}
