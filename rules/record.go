package rules

import (
	"errors"
	"fmt"
	"slices"
)

// A Record is one game: a start and the moves since. It refuses illegal moves
// and decides the endings that a position alone cannot, repetition and the move
// cap. The states and slices that it returns are its own: they must not be
// changed, and last until the record next changes.
type Record struct {
	// Cap, if positive, ends the game after that many plies.
	Cap int

	game       Game
	seats      int
	start, now State
	moves      []Move
	hashes     []uint64
	legal      []Move
	outcome    Outcome
	ended      bool
}

// NewRecord begins a game from a copy of start, or from the game's own start if
// that is nil.
func NewRecord(game Game, start State) *Record {
	r := &Record{game: game, seats: len(game.Seats()), start: game.Start(), now: game.Start()}
	if start != nil {
		r.start.CopyFrom(start)
	}
	r.Rewind(0)
	return r
}

// Game is the game that is being played.
func (r *Record) Game() Game { return r.game }

// Start is the position before the first move.
func (r *Record) Start() State { return r.start }

// State is the position after the last move.
func (r *Record) State() State { return r.now }

// Moves lists the moves played.
func (r *Record) Moves() []Move { return r.moves }

// Hashes lists the hash of every position, from the start to the present one.
func (r *Record) Hashes() []uint64 { return r.hashes }

// Legal lists the moves of the present position. After a draw by rule it may
// list some, since players can fail to claim one and go on.
func (r *Record) Legal() []Move { return r.legal }

// Outcome is the result, if the game has ended.
func (r *Record) Outcome() (outcome Outcome, ended bool) {
	if r.ended {
		return r.outcome, true
	}
	if r.Ended() {
		outcome = r.now.Outcome()
		outcome.Reason = "move cap"
	}
	return outcome, r.Ended()
}

// Ended is the second result of Outcome, and quicker.
func (r *Record) Ended() bool { return r.ended || r.Cap > 0 && len(r.moves) >= r.Cap }

// Play adds a move, which must be among the legal ones.
func (r *Record) Play(m Move) error {
	if len(r.legal) == 0 {
		return errors.New("the game is over")
	}
	legal := false
	for _, listed := range r.legal { // with no early exit to mispredict
		if listed == m {
			legal = true
		}
	}
	if !legal {
		return fmt.Errorf("move %#x is not legal in %s", uint32(m), r.game.FormatPosition(r.now))
	}
	r.moves = append(r.moves, m)
	r.now.Play(r.now, m)
	r.hashes = append(r.hashes, r.now.Hash())
	r.judge()
	return nil
}

// Rewind takes back all but the first plies moves.
func (r *Record) Rewind(plies int) {
	r.moves = r.moves[:max(0, min(plies, len(r.moves)))]
	r.now.CopyFrom(r.start)
	r.hashes = append(r.hashes[:0], r.now.Hash())
	for _, m := range r.moves {
		r.now.Play(r.now, m)
		r.hashes = append(r.hashes, r.now.Hash())
	}
	r.judge()
}

// Narrow leaves legal only the moves listed, until the next move or rewind, so that
// a bot chooses among them. If none of them is legal it does nothing.
func (r *Record) Narrow(moves []Move) {
	listed := func(m Move) bool { return slices.Contains(moves, m) }
	if slices.ContainsFunc(r.legal, listed) {
		r.legal = slices.DeleteFunc(r.legal, func(m Move) bool { return !listed(m) })
	}
}

// Clone returns an independent copy, in which the moves that [Record.Narrow] left out are legal again.
func (r *Record) Clone() *Record {
	c := NewRecord(r.game, r.start)
	c.Cap, c.moves = r.Cap, slices.Clone(r.moves)
	c.Rewind(len(c.moves))
	return c
}

func (r *Record) judge() {
	r.legal = r.now.AppendMoves(r.legal[:0])
	r.ended = true
	switch {
	case len(r.legal) == 0 || r.now.Over():
		r.outcome = r.now.Outcome()
	case r.thirdOccurrence():
		r.outcome = Draw(r.seats, "repetition")
	default:
		r.ended = false
	}
}

// thirdOccurrence reports whether the present position has stood twice before.
func (r *Record) thirdOccurrence() bool {
	const fewestPlies = 4 // since every move changes the position
	reversible := r.now.Reversible()
	if reversible < fewestPlies {
		return false
	}
	last, before := len(r.hashes)-1, 0
	for _, hash := range r.hashes[max(0, last-reversible):last] {
		if hash == r.hashes[last] {
			before++
		}
	}
	return before >= 2
}
