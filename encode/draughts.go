package encode

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

// Draughts encodes a game of the draughts family with the mover at the bottom.
//
// Its features are seven planes: own men, the opponent's men, own kings and the
// opponent's kings; the squares that the mover can step to without being open to a
// neighbour's capture there, and the same for the opponent; and the mover's pieces that a
// neighbour could jump if it could pass. On 8×8 squares a plane has 32 features, in
// reading order. On 10×10 it has 64, and is a bitboard of package draughts.
//
// Three counts hold what is hard to learn from the planes: the kings of each side, up to
// two; the mover's lead in pieces, from −3 to 3; and with no lead, whether the pieces on
// alternate rows are even or odd in number, which decides the opposition. They take ten
// features each, after the planes on 8×8 squares, and at the top of the first three on 10×10.
//
// The outputs are eight planes of the squares in reading order. A step is its start
// square in the plane of its direction, and for a king also its end in the fifth. A capture
// is its start, its end and its victims, in the last three.
//
// Its phases are the positions with no king, by the number of pieces; those with kings on
// one side; and those with kings on both.
func Draughts(game draughts.Game) Encoder {
	e := &draughtsEncoder{board: game.Board(), squares: bits.OnesCount64(game.Board())}
	if game.MenCaptureBackward() {
		e.backward = e.board
	}
	// An Italian board begins a column to the right, which moves its odd rows up a bit.
	e.oddRowShift = uint8(bits.TrailingZeros64(e.board>>5) + 1)
	// The fewest pieces of each phase that has no kings, but for the last.
	bounds := []int{17}
	if game.Size() == 10 {
		bounds = []int{29, 19}
	}
	e.phases = len(bounds) + 3
	for pieces := range e.phase[0] {
		for _, bound := range bounds {
			if pieces < bound {
				e.phase[0][pieces]++
			}
		}
		e.phase[1][pieces], e.phase[2][pieces] = uint8(e.phases-2), uint8(e.phases-1)
	}
	return e
}

type draughtsEncoder struct {
	board uint64
	// backward is where a man can capture backward: everywhere or nowhere.
	backward    uint64
	squares     int
	oddRowShift uint8
	phases      int
	phase       [3][64]uint8 // by the number of sides that have a king, and of pieces
}

const (
	// gridEvenRows are the top row of package draughts' grid, and every other one below it.
	gridEvenRows = 0x1f | 0x1f<<11 | 0x1f<<22 | 0x1f<<33 | 0x1f<<44
	gridBits     = 54
	countBits    = 10
)

func (e *draughtsEncoder) Shape() Shape {
	// A square holds a piece that may be threatened, or is safe for at most two sides.
	shape := Shape{Name: "draughts-1", Features: 7*32 + 2*countBits + 2, Active: 2*e.squares + 3, Outputs: 8 * e.squares}
	if e.squares > 32 {
		shape.Features = 6*64 + gridBits
	}
	return shape
}

func (e *draughtsEncoder) Features(set []uint64, state rules.State) {
	own, enemy, kings := state.(*draughts.State).View()
	empty := e.board &^ (own | enemy)
	ownKings, enemyKings := own&kings, enemy&kings

	// A piece that steps toward an attacker leaves it a landing square. On the other
	// diagonal there must be one already.
	behind := enemyKings | enemy&e.backward
	hitDownLeft, hitDownRight, hitUpRight, hitUpLeft := enemy<<5, enemy<<6, behind>>5, behind>>6
	rising, falling := hitDownLeft&(empty>>5)|hitUpRight&(empty<<5), hitDownRight&(empty>>6)|hitUpLeft&(empty<<6)
	threatened := own & (rising | falling)
	safe := empty & ((own>>5&^hitDownLeft|ownKings<<5&^hitUpRight)&^falling | (own>>6&^hitDownRight|ownKings<<6&^hitUpLeft)&^rising)

	behind = ownKings | own&e.backward
	hitDownLeft, hitDownRight, hitUpRight, hitUpLeft = behind<<5, behind<<6, own>>5, own>>6
	rising, falling = hitDownLeft&(empty>>5)|hitUpRight&(empty<<5), hitDownRight&(empty>>6)|hitUpLeft&(empty<<6)
	enemySafe := empty & ((enemyKings>>5&^hitDownLeft|enemy<<5&^hitUpRight)&^falling | (enemyKings>>6&^hitDownRight|enemy<<6&^hitUpLeft)&^rising)

	lead := bits.OnesCount64(own) - bits.OnesCount64(enemy)
	kingCount := uint64(1) << ((3*min(bits.OnesCount64(ownKings), 2) + min(bits.OnesCount64(enemyKings), 2)) & 15)
	leadCount := uint64(1) << ((3 + max(-3, min(lead, 3))) & 7)
	opposition := leadCount >> 3 & 1 << (bits.OnesCount64((own|enemy)&gridEvenRows) & 1)

	if e.squares > 32 {
		set[6], set[5], set[4], set[3] = threatened, enemySafe, safe, enemyKings
		set[2], set[1], set[0] = ownKings|opposition<<gridBits, enemy&^kings|leadCount<<gridBits, own&^kings|kingCount<<gridBits
		return
	}
	set[3] = e.narrow(threatened) | kingCount<<32 | leadCount<<(32+countBits) | opposition<<(32+2*countBits)
	set[2] = e.narrow(safe) | e.narrow(enemySafe)<<32
	set[1] = e.narrow(ownKings) | e.narrow(enemyKings)<<32
	set[0] = e.narrow(own&^kings) | e.narrow(enemy&^kings)<<32
}

// narrow closes the gaps in the bitboard of an 8×8 board, which saves two fifths of a
// network's size.
func (e *draughtsEncoder) narrow(b uint64) uint64 {
	const firstPairs = 0xff | 0xff<<22
	b = b&gridEvenRows | b&^gridEvenRows>>(e.oddRowShift&7)
	b = b&firstPairs | b&^firstPairs>>3
	return b&0xffff | b>>22<<16
}

func (e *draughtsEncoder) Phases() int { return e.phases }

func (e *draughtsEncoder) Phase(state rules.State) int {
	pieces, crownedSides := state.(*draughts.State).Material()
	return int(e.phase[crownedSides][pieces&63])
}

func (e *draughtsEncoder) AppendOutputs(buf []int32, state rules.State, m rules.Move) []int32 {
	const kingEnds, captureStarts, captureEnds, captureVictims = 4, 5, 6, 7
	s := state.(*draughts.State)
	from, to, victims := s.Squares(m)
	if victims != 0 {
		buf = append(buf, e.output(captureStarts, from), e.output(captureEnds, to))
		for ; victims != 0; victims &= victims - 1 {
			buf = append(buf, e.output(captureVictims, victims&-victims))
		}
		return buf
	}
	// The directions are up-right, up-left, down-left and down-right.
	start, end := bits.TrailingZeros64(from), bits.TrailingZeros64(to)
	rows := (2*end+1)/11 - (2*start+1)/11
	direction := 0
	if end-start == 6*rows {
		direction = 1
	}
	if rows > 0 {
		direction += 2
	}
	buf = append(buf, e.output(direction, from))
	if _, _, kings := s.View(); kings&from != 0 {
		buf = append(buf, e.output(kingEnds, to))
	}
	return buf
}

func (e *draughtsEncoder) output(plane int, square uint64) int32 {
	return int32(plane*e.squares + bits.OnesCount64(e.board&(square-1)))
}
