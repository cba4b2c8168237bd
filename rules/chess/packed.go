package chess

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const packedSize = 39

// AppendPacked implements [rules.State], in little-endian: the bitboard of Black's
// men; three bitboards with bits 0, 1 and 2 of each square's [Piece]; a byte each
// for the mover, the castling rights (K, Q, k, q from bit 0) and the en passant
// square or 0; then two bytes each for the quiet plies and the move's number.
func (s *State) AppendPacked(buf []byte) []byte {
	ones, twos, fours := s.planes()
	for _, set := range [...]uint64{s.sides[Black], ones, twos, fours} {
		buf = binary.LittleEndian.AppendUint64(buf, set)
	}
	buf = append(buf, s.seat, s.castling, s.passed)
	buf = binary.LittleEndian.AppendUint16(buf, s.quiet)
	return binary.LittleEndian.AppendUint16(buf, s.number)
}

// Unpack implements [rules.State].
func (s *State) Unpack(packed []byte) error {
	if len(packed) != packedSize {
		return fmt.Errorf("a packed chess position has %d bytes, not %d", packedSize, len(packed))
	}
	le := binary.LittleEndian
	black, ones, twos, fours := le.Uint64(packed), le.Uint64(packed[8:]), le.Uint64(packed[16:]), le.Uint64(packed[24:])
	occupied := ones | twos | fours
	read := State{
		kinds: [8]uint64{
			Pawn: ones &^ (twos | fours), Knight: twos &^ (ones | fours), Bishop: ones & twos,
			Rook: fours &^ (ones | twos), Queen: ones & fours, King: twos & fours,
		},
		sides: [2]uint64{White: occupied &^ black, Black: black},
		seat:  packed[32], castling: packed[33], passed: packed[34],
		quiet: le.Uint16(packed[35:]), number: le.Uint16(packed[37:]),
	}
	if black&^occupied != 0 || ones&twos&fours != 0 || read.seat > Black || read.castling > allRights || read.passed > 63 || read.number == 0 {
		return errors.New("the bytes are no packed chess position")
	}
	if err := read.complete(); err != nil {
		return fmt.Errorf("the packed chess position is impossible: %w", err)
	}
	*s = read
	return nil
}
