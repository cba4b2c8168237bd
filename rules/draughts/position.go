package draughts

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/internal/pdn"
)

const (
	// counterFields are the letters of the FEN fields for quiet, ending and diagonal.
	counterFields = "hed"

	packedSize   = 24
	counterShift = 56
	colourShift  = 55
)

// ParsePosition reads PDN FEN. On an 8×8 board a square may also have a name such as c3.
// A man on its crowning row is read as the king that it must be.
func (g Game) ParsePosition(text string) (rules.State, error) {
	v := g.variant()
	example := fmt.Sprintf("PDN FEN, such as W:W21,22,K30:B1-%d", v.mostPieces())
	fen, err := pdn.ParseFEN(strings.Trim(text, " \t\r\n\""), g.parseSquare, counterFields, example)
	if err == nil {
		err = fen.Check(v.mostPieces())
	}
	if err != nil {
		return nil, fmt.Errorf("position %.100q: %w", text, err)
	}
	onGrid := func(numbered uint64) uint64 { return remap(numbered<<1, v.bits[:]) }
	s := &State{own: onGrid(fen.Pieces[fen.Mover]), enemy: onGrid(fen.Pieces[fen.Mover^1]), game: g, colour: uint8(fen.Mover)}
	s.kings = onGrid(fen.Kings) | s.mustBeKings(v)
	s.counters = counters{quiet: fen.Counters['h'], ending: fen.Counters['e'], diagonal: fen.Counters['d']}
	s.counters = s.possibleCounters(v)
	return s, nil
}

// FormatPosition writes PDN FEN, with an H field for the plies of kings alone.
// Two more fields follow where H does not tell enough: E for the plies that an
// ending has lasted, and D for those of a lone king on the long diagonal.
func (g Game) FormatPosition(state rules.State) string {
	s := state.(*State)
	numbered := func(b uint64) uint64 { return remap(b, g.variant().numbers[:]) >> 1 }
	fen := pdn.FEN{Mover: int(s.colour), Kings: numbered(s.kings), Counters: map[byte]uint8{'h': s.quiet, 'd': s.diagonal}}
	fen.Pieces[s.colour], fen.Pieces[s.colour^1] = numbered(s.own), numbered(s.enemy)
	if s.ending > s.quiet {
		fen.Counters['e'] = s.ending
	}
	return fen.Format(counterFields)
}

// remap moves each bit of a set to the place that a table gives for it.
func remap(set uint64, places []uint8) (moved uint64) {
	for ; set != 0; set &= set - 1 {
		moved |= 1 << places[lowest(set)]
	}
	return moved
}

// mustBeKings returns the pieces that stand on their crowning rows.
func (s *State) mustBeKings(v *variant) uint64 {
	return s.own&v.crowning[s.colour&1] | s.enemy&v.crowning[s.colour&1^1]
}

// AppendPacked implements [rules.State]: three little-endian words, with the bitboards of
// the mover, the opponent and all kings. Their top bytes count the plies of the FEN fields
// H, E and D, and bit 55 of the last is set when White moves.
func (s *State) AppendPacked(buf []byte) []byte {
	buf = binary.LittleEndian.AppendUint64(buf, s.own|uint64(s.quiet)<<counterShift)
	buf = binary.LittleEndian.AppendUint64(buf, s.enemy|uint64(s.ending)<<counterShift)
	return binary.LittleEndian.AppendUint64(buf, s.kings|uint64(s.colour)<<colourShift|uint64(s.diagonal)<<counterShift)
}

// Unpack implements [rules.State].
func (s *State) Unpack(packed []byte) error {
	if len(packed) != packedSize {
		return fmt.Errorf("a packed draughts position has %d bytes, not %d", packedSize, len(packed))
	}
	const bitboard = 1<<counterShift - 1
	v, last := s.game.variant(), binary.LittleEndian.Uint64(packed[16:])
	s.own, s.enemy = binary.LittleEndian.Uint64(packed)&bitboard, binary.LittleEndian.Uint64(packed[8:])&bitboard
	s.kings, s.colour = last&(1<<colourShift-1), uint8(last>>colourShift&1)
	s.counters = counters{quiet: packed[7], ending: packed[15], diagonal: packed[23]}
	if s.diagonal != 0 && s.loneKingOnDiagonal(v) != s.diagonalKing(v) {
		s.diagonal = 0 // older datasets count these plies too
	}
	pieces := s.own | s.enemy
	if s.own&s.enemy|pieces&^v.board|s.kings&^pieces|s.mustBeKings(v)&^s.kings != 0 || s.enemy == 0 ||
		max(bits.OnesCount64(s.own), bits.OnesCount64(s.enemy)) > v.mostPieces() ||
		s.counters != (counters{}) && s.counters != s.possibleCounters(v) {
		return errors.New("the bytes are no packed draughts position")
	}
	return nil
}
