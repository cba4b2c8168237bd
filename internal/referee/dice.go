package referee

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// Dice give a number from 0 up to 1 for a roll: the roll-th of a seat's turn-th turn.
type Dice func(seat, turn, roll int) float64

// SeededDice depend on the seed alone. Each turn of each seat has dice of its own, so two games
// of one seed have the same luck, however their moves differ.
func SeededDice(diceSeed uint64) Dice {
	return func(seat, turn, roll int) float64 {
		return uniform(seed.Derive(diceSeed, uint64(seat), uint64(turn), uint64(roll)))
	}
}

// SystemDice come from the system's generator, and so nobody can foresee them.
func SystemDice(_, _, _ int) float64 {
	var bits [8]byte
	_, _ = cryptorand.Read(bits[:]) // it never fails
	return uniform(binary.LittleEndian.Uint64(bits[:]))
}

func uniform(bits uint64) float64 { return float64(bits>>11) / (1 << 53) }

// A rollCount numbers the rolls. A turn lasts until another seat rolls.
type rollCount struct {
	seat, inTurn int
	turns        [rules.MaxSeats]int
}

// Rolling reports whether a roll is due.
func (r *Referee) Rolling() bool { return r.chance && !r.Ended() && rules.Rolling(r.Record.State()) }

// Roll plays a roll, if one is due. It takes no time from any clock.
func (r *Referee) Roll() (m rules.Move, rolled bool) {
	if !r.Rolling() {
		return 0, false
	}
	c, seat := &r.rolls, r.Mover()
	if seat != c.seat {
		c.turns[c.seat]++
		c.seat, c.inTurn = seat, 0
	}
	m = rules.Roll(r.Record.State(), r.Record.Legal(), r.Dice(seat, c.turns[seat], c.inTurn))
	c.inTurn++
	_ = r.Record.Play(m) // it is one of the legal moves
	r.beginTurn()
	return m, true
}

// RetakenTag marks a saved game in which a roll has been taken back.
const RetakenTag = "RollsRetaken"

// RolledSince reports whether a record has a roll after its first plies. To take such moves back would
// let a player roll again, or choose anew with a roll known.
func RolledSince(record *rules.Record, plies int) bool {
	s := record.Game().Start()
	s.CopyFrom(record.Start())
	for ply, m := range record.Moves() {
		if ply >= plies && rules.Rolling(s) {
			return true
		}
		s.Play(s, m)
	}
	return false
}

// PlayRandom opens a game with so many random choices, and the rolls that come before each.
func PlayRandom(record *rules.Record, choices int, rng *rand.Rand) {
	for choices > 0 && !record.Ended() {
		legal := record.Legal()
		if rules.Rolling(record.State()) {
			_ = record.Play(rules.Roll(record.State(), legal, rng.Float64()))
		} else {
			_ = record.Play(legal[rng.IntN(len(legal))])
			choices--
		}
	}
}
