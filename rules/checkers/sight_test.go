package checkers

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

// prey is the pieces that the first hop of a seat's capture could take.
func prey(s State, seat int) (squares uint32) {
	s.seat = uint8(seat)
	for _, m := range s.AppendMoves(nil) {
		if captures(m) > 0 {
			squares |= neighbours[origin(m)][m>>directionShift&3]
		}
	}
	return squares
}

// safeSteps tries each step of a seat, whether or not it has a capture to make.
func safeSteps(s State, seat int) (squares uint32) {
	s.seat = uint8(seat)
	down, up := s.movers()
	for from := range 32 {
		for direction, movers := range []uint32{down, down, up, up} {
			if to := neighbours[from][direction]; movers>>from&1 != 0 && to&s.empty() != 0 {
				var after State
				after.Play(&s, steps[direction][from])
				squares |= to &^ prey(after, seat^1)
			}
		}
	}
	return squares
}

func TestSightAgreesWithPlayingTheMoves(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	seenBy := func(seat int, squares uint32) uint64 {
		if seat == Black {
			squares = bits.Reverse32(squares)
		}
		return uint64(squares)
	}
	for range 200 {
		s := Game{}.Start().(*State)
		for moves := s.AppendMoves(nil); len(moves) > 0 && !s.Over(); moves = s.AppendMoves(nil) {
			own, other := s.Seat(), s.Seat()^1
			ownMen, ownKings := s.Pieces(own)
			otherMen, otherKings := s.Pieces(other)
			want := Sight{
				Men: seenBy(own, ownMen) | seenBy(own, otherMen)<<32, Kings: seenBy(own, ownKings) | seenBy(own, otherKings)<<32,
				Safe: seenBy(own, safeSteps(*s, own)) | seenBy(other, safeSteps(*s, other))<<32, Threatened: uint32(seenBy(own, prey(*s, other))),
			}
			if got := s.Sight(); got != want {
				t.Fatalf("%s: got %x, want %x", Game{}.FormatPosition(s), got, want)
			}
			s.Play(s, moves[rng.IntN(len(moves))])
		}
	}
}
