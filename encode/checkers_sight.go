package encode

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules/checkers"
)

// A sight is a checkers board as the mover sees it, with its own side at the bottom: when
// Black moves, bit n-1 stands for square 33−n.
type sight struct {
	// men and kings hold the mover's in their low half, and the opponent's in the high.
	men, kings uint64
	// safe holds the squares that a side can step to without being open to capture
	// there. The opponent's, in the high half, are as the opponent sees the board.
	safe uint64
	// threatened is the mover's pieces that could be jumped if it could pass.
	threatened uint32
}

// These shift two boards at once, with nothing spilling from one into the other.
const (
	twice             uint64 = 1<<32 | 1
	fromEven, fromOdd        = twice * 0x0f0f0f0f, twice * 0xf0f0f0f0
	notLeft, notRight        = ^(twice * 0x10101010), ^(twice * 0x08080808)
	notTop, notBottom        = ^(twice * 0x0000000f), ^(twice * 0xf0000000)
	lowHalf, highHalf uint64 = 1<<32 - 1, 1<<64 - 1<<32
)

func bothDownLeft(b uint64) uint64  { return b&fromEven<<4 | b&(fromOdd&notLeft&notBottom)<<3 }
func bothDownRight(b uint64) uint64 { return b&(fromEven&notRight)<<5 | b&(fromOdd&notBottom)<<4 }
func bothUpRight(b uint64) uint64   { return b&(fromEven&notRight&notTop)>>3 | b&fromOdd>>4 }
func bothUpLeft(b uint64) uint64    { return b&(fromEven&notTop)>>4 | b&(fromOdd&notLeft)>>5 }

// sightOf looks at the position from the mover's side.
func sightOf(s *checkers.State) sight {
	whiteMen, whiteKings := s.Pieces(checkers.White)
	blackMen, blackKings := s.Pieces(checkers.Black)
	// Each word is the board twice: as the mover sees it, then as the opponent does.
	white, black, crowned := uint64(whiteMen|whiteKings), uint64(blackMen|blackKings), uint64(whiteKings|blackKings)
	turned, turn := bits.Reverse64(black|white<<32), 32*(s.Seat()&1^checkers.White)
	own := bits.RotateLeft64(white|turned&highHalf, turn)
	enemy := bits.RotateLeft64(black|turned<<32, turn)
	kings := bits.RotateLeft64(crowned|bits.Reverse64(crowned), turn)
	empty, ownKings, enemyKings := ^(own | enemy), own&kings, enemy&kings

	// A piece that steps toward an attacker leaves it a landing square. On the other
	// diagonal there must be one already.
	hitDownLeft, hitDownRight := bothDownLeft(enemy), bothDownRight(enemy)
	hitUpRight, hitUpLeft := bothUpRight(enemyKings), bothUpLeft(enemyKings)
	rising := hitDownLeft&bothUpRight(empty) | hitUpRight&bothDownLeft(empty)
	falling := hitDownRight&bothUpLeft(empty) | hitUpLeft&bothDownRight(empty)
	safe := (bothUpRight(own)&^hitDownLeft|bothDownLeft(ownKings)&^hitUpRight)&^falling |
		(bothUpLeft(own)&^hitDownRight|bothDownRight(ownKings)&^hitUpLeft)&^rising
	return sight{
		men: (own^ownKings)&lowHalf | (enemy^enemyKings)<<32, kings: ownKings&lowHalf | enemyKings<<32,
		safe: safe & empty, threatened: uint32(own & (rising | falling)),
	}
}
