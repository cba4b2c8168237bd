// Package rules defines what a board game is: an immutable [Game], a mutable
// [State] and a [Record] of play. Each sub-package but rulestest holds a game, or a family of them.
//
// What a game may offer beyond these is a small interface of its own, such as [Gainer],
// which the bots look for.
//
// The commands look for four more methods, which few games need:
//
//   - A game's FormatCoordinates(s State, m Move) string writes moves for UCI in place of
//     FormatMove. ParseMove must read them too.
//   - A game's FormatForPGN(s State, m Move) string does so for files, where a move such as 1-1
//     or 6/4(2) would read as a result or a variation.
//   - A state's BoardString() string is a second notation, which play position prints.
//   - A game's UnderOldRules(s State) State is for a game whose rules have been corrected. It
//     returns a copy of s that is played by the old ones, with the same hash. A stored game
//     that today's rules cannot account for is read from there.
package rules

import (
	"fmt"
	"strings"
)

// MaxSeats is the most players that a game can have.
const MaxSeats = 6

// A Move is a game's own packing of one move, and means something only in the
// position that it came from. Datasets store it, so a game never changes its
// packing. The search keys its move statistics on the low 14 bits, which should
// therefore say what moved where.
type Move uint32

// A Game is the fixed part of a board game: its seats, its start and its
// notation. It is safe for concurrent use.
type Game interface {
	// Name is the game's spec with every option spelled out, such as "checkers"
	// or "yali:rules=basic". Datasets and models carry it.
	Name() string
	// Seats names the players. Seat 0 moves first from the start.
	Seats() []string
	// Start returns a new state at the starting position.
	Start() State
	// ParsePosition reads a position, and refuses an impossible one.
	ParsePosition(text string) (State, error)
	// FormatPosition writes a position on one line, for ParsePosition.
	FormatPosition(s State) string
	// ParseMove reads a legal move of s. Where the text fits several, the error
	// is an [*AmbiguousError].
	ParseMove(s State, text string) (Move, error)
	// FormatMove writes a legal move of s as one word, for ParseMove.
	FormatMove(s State, m Move) string
}

// A State is a position with its draw counters. No method allocates, other than
// to grow the caller's buffer or to report an error. Arguments of type State
// belong to the receiver's game.
//
// A game has ended when Over says so or when there is no move; a pass is a move.
type State interface {
	// Seat is the player to move. Turns need not alternate.
	Seat() int
	// AppendMoves appends the legal moves, always in the same order.
	AppendMoves(buf []Move) []Move
	// Play makes the receiver the position after the legal move m in from,
	// which may be the receiver itself.
	Play(from State, m Move)
	// CopyFrom makes the receiver equal to other.
	CopyFrom(other State)
	// Over reports an ending that shows without listing moves: a goal reached,
	// or a draw by counter or material. After such a draw AppendMoves may still
	// give moves, as perft expects.
	Over() bool
	// Outcome is the result of a game that stops here. For a position that is
	// still in play, it is how a game that is cut short gets scored.
	Outcome() Outcome
	// Hash identifies the position and its mover, but not its draw counters.
	// All its 64 bits must be well mixed.
	Hash() uint64
	// Reversible counts the plies since a move that cannot be taken back. It is
	// always 0 in a game where repetition does not draw.
	Reversible() int
	// AppendPacked appends the whole state, in as many bytes as every other
	// state of the game. Datasets store it, so a game never changes its packing.
	AppendPacked(buf []byte) []byte
	// Unpack reads what AppendPacked wrote, into a state that the game has made. It
	// refuses bytes that would make another method misbehave, and the receiver is then
	// only to be overwritten.
	Unpack(packed []byte) error
}

// Gainer is a [State] that can tell what a move wins at once. The greedy bot
// plays the highest gain, and the search tries high gains first.
type Gainer interface {
	// Gain is 0 for an ordinary move, and at most 1000 either way.
	Gain(m Move) int
}

// Forcer is a [State] in which the mover can be under compulsion: a capture to
// make, a check to answer, no move at all. The search plays such positions out
// instead of evaluating them, and the value network does not learn them.
type Forcer interface {
	// Forced reports whether the mover is under compulsion.
	Forced() bool
}

// Noisy is a [State] with optional moves that upset an evaluation, such as
// captures in chess. The search tries them before it trusts one.
type Noisy interface {
	// AppendNoisy appends those that are worth trying, the most promising
	// first. It is not called in a forced position.
	AppendNoisy(buf []Move) []Move
}

// Staged is a [State] of a game like chess, with many moves of which a few capture or
// check. It lets the search list moves in stages, as it needs them, and try those that give
// material away last.
type Staged interface {
	Gainer
	Noisy
	// Allows reports whether m, which may be any number, is a legal move.
	Allows(m Move) bool
	// AppendCaptures appends the legal moves that win something at once, and AppendQuiets
	// the others.
	AppendCaptures(buf []Move) []Move
	AppendQuiets(buf []Move) []Move
	// Wins reports whether the exchange that the legal move m begins yields at least some
	// gain, which may be negative. A pawn or a man is a gain of 10.
	Wins(m Move, gain int) bool
	// Checks reports whether the legal move m gives check. It may overlook rare cases.
	Checks(m Move) bool
}

// Threatened is a [Staged] state that can tell which men are attacked. The search keeps a quiet move's
// history apart by the attacks that it leaves and enters, and tries first those that flee a lesser man.
type Threatened interface {
	// AppendDangers appends the danger of each of some legal moves.
	AppendDangers(buf []Danger, moves []Move) []Danger
}

// A Danger says what attacks the square that a man leaves, and the one that it enters.
type Danger uint8

// A square is attacked by any of the opponent's men, or by one that is worth less than the man that moves.
const (
	LeavesAttack Danger = 1 << iota
	EntersAttack
	LeavesLesser
	EntersLesser
)

// Cyclic is a [State] that cannot tell which moves can be taken back. Its Reversible says only how
// far back to look for a repetition, and nothing of whether the game makes progress.
type Cyclic interface {
	Cyclic()
}

// Structured is a [State] with a part that changes slowly, such as the pawns in chess. The
// search learns how far its evaluation errs for each structure that it meets.
type Structured interface {
	// Structure is a hash of that part. The search learns from each 16 bits of it separately,
	// so they may also be the hashes of four different parts.
	Structure() uint64
}

// ManRemover is a [State] whose sides have pawns or men to lose. The search finds out
// what a network thinks one is worth, to show its scores in hundredths of that.
type ManRemover interface {
	// RemoveMan takes one of the mover's pawns or men off the board, chosen by any number
	// that is not negative. It returns false, and changes nothing, if that cannot be done.
	RemoveMan(which int) bool
}

// Passer is a [State] in which a move is nearly always better than none. The search
// looks no further at a position that would be good enough even after a pass.
type Passer interface {
	// Pass makes the receiver the position from with the other seat to move, as after an
	// irreversible move. It returns false where having to move may be a burden, and the
	// receiver is then of no use. It is not called in a forced position.
	Pass(from State) bool
}

// Staller is a [State] with moves that achieve nothing but to keep the turn. A search
// is drawn to them, since they push trouble past its horizon, so it charges for each.
type Staller interface {
	// Stalls reports whether the legal move m is such a move.
	Stalls(m Move) bool
}

// Racer is a [State] of a game whose seats finish one after another, and whose gains
// are progress toward the finish. The search keeps such a seat from shuffling.
type Racer interface {
	Gainer
	// ScoreRange gives the lowest and the highest score that a seat can still end with.
	// They are equal once it has finished.
	ScoreRange(seat int) (lowest, highest float32)
}

// MatingMaterial is a [State] of a game for two in which a side can be left with too little to win.
// If its opponent then runs out of time, the game is a draw.
type MatingMaterial interface {
	// CanMate is false only if no series of legal moves would let the seat win.
	CanMate(seat int) bool
}

// An Outcome is how a game ended.
type Outcome struct {
	// Scores run from 0 for the last place to 1 for the first, evenly spaced.
	// Seats that tie share their places, so a draw is 0.5 each.
	Scores [MaxSeats]float32
	// Reason is a short phrase in lower case, such as "repetition".
	Reason string
}

// Win is the outcome of a two-seat game that seat has won.
func Win(seat int, reason string) Outcome {
	o := Outcome{Reason: reason}
	o.Scores[seat] = 1
	return o
}

// Draw is the outcome of a game in which all seats tie.
func Draw(seats int, reason string) Outcome {
	o := Outcome{Reason: reason}
	for seat := range seats {
		o.Scores[seat] = 0.5
	}
	return o
}

// An AmbiguousError says that a move's text fits more than one legal move.
type AmbiguousError struct {
	Text     string
	Moves    []Move   // the moves that fit
	Readings []string // the same, written in full
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("move %.60q is ambiguous: it could be %s", e.Text, strings.Join(e.Readings, " or "))
}
