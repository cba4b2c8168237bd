package checkers

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	quietLimit = 80 // plies without a capture or a man's move that draw the game
	packedSize = 14
)

// State implements [rules.State], [rules.Gainer], [rules.Forcer] and
// [rules.ManRemover]. Its zero value is no position, and is only to be overwritten.
type State struct {
	pieces [2]uint32 // by seat
	kings  uint32
	seat   uint8
	quiet  uint8 // plies since a capture or a man's move
}

// Pieces returns a seat's men and kings, with bit n-1 for square n.
func (s *State) Pieces(seat int) (men, kings uint32) {
	return s.pieces[seat] &^ s.kings, s.pieces[seat] & s.kings
}

// Seat implements [rules.State].
func (s *State) Seat() int { return int(s.seat) }

// CopyFrom implements [rules.State].
func (s *State) CopyFrom(other rules.State) { *s = *other.(*State) }

// Play implements [rules.State].
func (s *State) Play(from rules.State, m rules.Move) {
	before := from.(*State)
	seat, kings, quiet := before.seat&1, before.kings, min(before.quiet, 254)+1
	own, enemy := before.pieces[seat], before.pieces[seat^1]
	start, end := uint32(1)<<origin(m), uint32(1)<<destination(m)
	if kings&start != 0 {
		kings ^= start ^ end
	} else {
		kings |= end & crowningRow(seat)
		quiet = 0
	}
	if captures(m) != 0 {
		gone := taken(m)
		enemy, kings, quiet = enemy&^gone, kings&^gone, 0
	}
	s.pieces[seat], s.pieces[seat^1] = own^start^end, enemy
	s.kings, s.seat, s.quiet = kings, seat^1, quiet
}

// Over implements [rules.State].
func (s *State) Over() bool { return s.quiet >= quietLimit }

// Outcome implements [rules.State]. A block on the 80th quiet ply still wins.
func (s *State) Outcome() rules.Outcome {
	switch {
	case s.pieces[s.seat] == 0:
		return rules.Win(int(s.seat^1), "no pieces left")
	case s.jumpers() == 0 && !s.canStep():
		return rules.Win(int(s.seat^1), "no move left")
	}
	return rules.Draw(2, "forty-move rule")
}

// Hash implements [rules.State].
func (s *State) Hash() uint64 {
	h := (uint64(s.pieces[Black])<<32 | uint64(s.pieces[White])) * 0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	h = (h ^ h>>32 + (uint64(s.kings)<<1|uint64(s.seat))*0xc2b2ae3d27d4eb4f) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

// Reversible implements [rules.State].
func (s *State) Reversible() int { return int(s.quiet) }

// Forced implements [rules.Forcer]: the mover must capture, or cannot move.
func (s *State) Forced() bool { return s.jumpers() != 0 || !s.canStep() }

// Gain implements [rules.Gainer]: 10 for each man taken, 15 for each king, and 1
// for crowning, which so only breaks ties in material.
func (s *State) Gain(m rules.Move) int {
	crowns := int(^s.kings >> origin(m) & (crowningRow(s.seat) >> destination(m)) & 1)
	if captures(m) == 0 {
		return crowns
	}
	return 10*captures(m) + 5*bits.OnesCount32(taken(m)&s.kings) + crowns
}

// RemoveMan implements [rules.ManRemover].
func (s *State) RemoveMan(which int) bool {
	men, _ := s.Pieces(s.Seat())
	if bits.OnesCount32(men) < 2 {
		return false
	}
	for range which % bits.OnesCount32(men) {
		men &= men - 1
	}
	s.pieces[s.seat] ^= men & -men
	return true
}

// AppendPacked implements [rules.State]: the bitboards of Black, White and all
// kings, little-endian, then a byte each for the mover and the quiet plies.
func (s *State) AppendPacked(buf []byte) []byte {
	buf = binary.LittleEndian.AppendUint32(buf, s.pieces[Black])
	buf = binary.LittleEndian.AppendUint32(buf, s.pieces[White])
	buf = binary.LittleEndian.AppendUint32(buf, s.kings)
	return append(buf, s.seat, s.quiet)
}

// Unpack implements [rules.State].
func (s *State) Unpack(packed []byte) error {
	if len(packed) != packedSize {
		return fmt.Errorf("a packed checkers position has %d bytes, not %d", packedSize, len(packed))
	}
	black, white := binary.LittleEndian.Uint32(packed), binary.LittleEndian.Uint32(packed[4:])
	kings := binary.LittleEndian.Uint32(packed[8:])
	uncrowned := (black&crowningRow(Black) | white&crowningRow(White)) &^ kings
	justMoved := [2]uint32{Black: white, White: black}[packed[12]&1]
	if black&white|kings&^(black|white)|uncrowned != 0 || packed[12] > White || justMoved == 0 ||
		bits.OnesCount32(black) > maxPieces || bits.OnesCount32(white) > maxPieces {
		return errors.New("the bytes are no packed checkers position")
	}
	*s = State{pieces: [2]uint32{black, white}, kings: kings, seat: packed[12], quiet: packed[13]}
	return nil
}
