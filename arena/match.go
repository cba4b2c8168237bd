// Package arena plays matches and tournaments among bots, and says what their
// results are worth.
//
// Games come in rounds: one opening, with a bot taking each seat in turn and its
// opponent all the others. With two seats a round is the engine tester's pair. The
// statistics count rounds, since the games of one are not independent.
package arena

import (
	"context"

	"github.com/kingmaker/kingmaker/games"
)

// A Match is A against B. A [Tournament] of two does the same, with more options.
type Match struct {
	Game *games.Definition
	A, B games.Player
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
	t := Tournament{Game: m.Game, Players: []games.Player{m.A, m.B}, Games: m.Games, Seed: m.Seed, Workers: m.Workers}
	standings, err := t.Play(ctx)
	if len(standings.Pairings) == 0 {
		return Result{}, err
	}
	return standings.Pairings[0].Result, err
}
