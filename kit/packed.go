package kit

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/kingmaker/kingmaker/internal/impossible"
)

// Datasets store a packed state, so this never changes. Every part follows the last:
//
//   - a byte for the mover, plus 8 if a roll is due;
//   - a byte for the plies that count towards a repetition;
//   - for each seat and, within it, each kind: a bit for each cell, from the low bit of the first
//     byte, in as few bytes as hold them;
//   - for each counter and, within it, each seat: two bytes, the low one first;
//   - in a game with piles, a byte for each cell.
const headBytes = 2

func (g *game) planeBytes() int { return (len(g.Board.spots) + 7) / 8 }

func (g *game) packedBytes() int {
	size := headBytes + g.seats*g.kinds*g.planeBytes() + 2*g.firstPile
	if g.piles {
		size += len(g.Board.spots)
	}
	return size
}

func (s *state) AppendPacked(buf []byte) []byte {
	buf = append(buf, s.turn(), s.reversible)
	for rest, size := s.planes, s.game.planeBytes(); len(rest) > 0; rest = rest[s.words:] {
		for i := range size {
			buf = append(buf, byte(rest[i/8]>>(i%8*8)))
		}
	}
	for _, count := range s.numbers[:s.game.firstPile] {
		buf = binary.LittleEndian.AppendUint16(buf, count)
	}
	for _, count := range s.numbers[s.game.firstPile:] {
		buf = append(buf, byte(count))
	}
	return buf
}

func (s *state) Unpack(packed []byte) error {
	p, g := (*Position)(s), s.game
	if len(packed) != g.packedBytes() {
		return fmt.Errorf("a packed position of %s has %d bytes, not %d", g.name, g.packedBytes(), len(packed))
	}
	p.clear()
	p.mover, p.rolling, p.reversible = packed[0]&^rollingBit, packed[0]&rollingBit != 0, packed[1]
	packed = packed[headBytes:]
	for plane := range g.seats * g.kinds {
		for i, eight := range packed[:g.planeBytes()] {
			for ; eight != 0; eight &= eight - 1 {
				cell := Cell(8*i + bits.TrailingZeros8(eight))
				if !p.IsEmpty(cell) {
					return errors.New("a piece has no cell of its own")
				}
				p.PutKind(cell, plane/g.kinds, plane%g.kinds)
			}
		}
		packed = packed[g.planeBytes():]
	}
	for i := range g.firstPile {
		p.setNumber(i, int(binary.LittleEndian.Uint16(packed[2*i:])))
	}
	for cell, count := range packed[2*g.firstPile:] {
		if int(count) > g.MaxPile || (count == 0) != p.IsEmpty(Cell(cell)) {
			return fmt.Errorf("the pile on %s cannot have %d pieces", p.spots[cell].Name, count)
		}
		p.setNumber(g.firstPile+cell, int(count))
	}
	return p.complete()
}

// clear empties a position, which can then be changed until complete is called.
func (p *Position) clear() {
	p.head, p.writable = head{added: -1}, true
	clear(p.planes)
	clear(p.pieces)
	clear(p.numbers)
}

// complete finishes a position that no move has made, or says why the game cannot have it.
func (p *Position) complete() error {
	p.writable = false
	switch g := p.game; {
	case p.Mover() >= g.seats:
		return fmt.Errorf("there is no seat %d to move", p.mover)
	case p.reversible > repetitionWindow || p.reversible > 0 && !g.Repetition:
		return fmt.Errorf("%d plies cannot count towards a repetition", p.reversible)
	case p.rolling && g.Die == 0:
		return errors.New("the game has no die to roll")
	case g.Gravity:
		for cell := range p.Shift(p.Empty(), Up).Minus(p.Empty()).All() {
			return impossible.Because("floating", "the piece on {cell} floats above an empty cell", p.spots[cell].Name)
		}
	}
	if check := p.game.Check; check != nil {
		if err := check(p); err != nil {
			return err
		}
	}
	p.judge()
	return nil
}
