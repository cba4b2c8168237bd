// Package arena plays matches and tournaments among bots. Games come in rounds: one opening, with
// a bot taking each seat in turn and its opponent all the others. Package stats says what their
// results are worth.
//
// # Openings
//
// A built-in opening normally has at least four more random plies than there are seats. With two
// seats, a short search must find it quiet and within half a man of level, unless such
// positions are hard to find. In a game with no hand-written evaluation, that search only rules
// out quick wins. Of given openings, finished games are left out, and a broken one is an error
// unless its fault lies after the plies that are used. A game that is too small to have enough
// openings ends the match early, and so do bots that only repeat their games.
//
// # Ending games
//
// A move that cannot be taken back, such as a capture, starts the count of level moves for a
// draw again. A loss on time is not one of the three forfeits in a row that end a match.
//
// # Saved games
//
// A tournament's file is its only record. Beside the usual tags, each game has these:
//
//   - Round is the opening's number and the game of its round, as in 12.2.
//   - MatchPairing names the two bots, counted from 1.
//   - MatchEffort has each seat's moves, nodes and microseconds.
//   - MatchForfeit gives the reason for a forfeit.
//   - TimeControl is the clock. With time odds each seat has its own, as in WhiteTimeControl.
//
// The first game also has MatchGame, MatchSeed, MatchBot1, MatchModel1 and so on, which
// resuming compares. In a move's comment, +M5 is a mate in five plies, and book marks a move
// of the opening.
package arena

import (
	"context"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
)

// A Match is A against B. A [Tournament] of two does the same, with more options.
type Match struct {
	Game *games.Definition
	A, B players.Player
	// Games is rounded up to whole rounds.
	Games int
	// Seed decides the openings and the bots' random choices. Unless a bot is timed or
	// has several threads it decides the result too, whatever the number of workers.
	Seed uint64
	// Workers is the most games that are played at once; 0 means 1.
	Workers int
}

// Play returns A's result. After an error it is that of the rounds finished.
func (m Match) Play(ctx context.Context) (Result, error) {
	t := Tournament{Game: m.Game, Players: []players.Player{m.A, m.B}, Games: m.Games, Seed: m.Seed, Workers: m.Workers}
	standings, err := t.Play(ctx)
	if len(standings.Pairings) == 0 {
		return Result{}, err
	}
	return standings.Pairings[0].Result, err
}
