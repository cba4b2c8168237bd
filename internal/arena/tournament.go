package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/rules"
)

// A Tournament is a match between every two of its players, all on the same
// openings.
type Tournament struct {
	Game    *games.Definition
	Players []players.Player
	// Gauntlet plays only the first player's matches.
	Gauntlet bool
	// Games is the length of each match, rounded up to whole rounds. It is shorter where
	// the openings run out, the bots only repeat their games, or SPRT decides.
	Games int
	// Openings are played in order, each position once, and then continued by
	// random moves. Without any, balanced ones are made from the seed.
	Openings []*rules.Record
	// OpeningPlies, unless nil, takes the place of Openings: each has so many random plies, balanced
	// or not, and 0 plays from the start.
	OpeningPlies *int
	// Seed decides the openings and the bots' random choices. Unless a bot is
	// timed or has several threads it decides the results too, whatever the number
	// of workers.
	Seed uint64
	// Workers is the most games that are played at once; 0 means 1.
	Workers int
	// SPRT, unless nil, stops a match of two players as soon as it has a decision.
	SPRT *stats.SPRT
	// Clock is for every player that has none of its own. A move that overruns it by more than
	// TimeMargin loses the game.
	Clock        clock.Control
	TimeMargin   time.Duration
	Adjudication referee.Adjudication

	// File, unless empty, receives the games as PDN or PGN, a round at a time. If it
	// exists, the tournament goes on from the games in it, and may have more of them
	// but no other change. Overwrite starts afresh instead. The caller keeps other writers from it.
	File      string
	Overwrite bool
	// Progress, unless nil, is called before the first game and after every round,
	// by one goroutine at a time. It must not keep or change the standings.
	Progress func(Standings)
}

// Concurrency is how many games are played at once: Workers, but if a player is timed or
// has several threads, no more than leave a core for each thread that is thinking.
func (t Tournament) Concurrency() int {
	most := 1
	for _, player := range t.Players {
		most = max(most, player.Threads)
	}
	if most > 1 || t.Clock != (clock.Control{}) || slices.ContainsFunc(t.Players, players.Player.Timed) {
		return max(1, min(t.Workers, min(runtime.NumCPU(), runtime.GOMAXPROCS(0))/most))
	}
	return max(1, t.Workers)
}

// Play returns the standings. After an error they hold the rounds finished.
//
// A bot that fails or plays an illegal move forfeits that game. One that cannot
// start, or so forfeits three games in a row, ends the tournament with an error. Losses
// on time never do.
func (t Tournament) Play(ctx context.Context) (Standings, error) {
	if err := t.check(); err != nil {
		return Standings{}, err
	}
	s := &scheduler{Tournament: t, seats: len(t.Game.Rules.Seats()), openings: newOpeningList(t.Game, t.Openings, t.OpeningPlies, t.Seed), tally: newTally(t)}
	defer s.openings.close()
	if !s.openings.exact { // or they come round again as they are
		s.tally.given = s.openings.given
	}
	for _, player := range t.Players {
		release := player.KeepAlive()
		defer release()
	}
	var err error
	if t.File == "" {
		err = s.run(ctx)
		return s.tally.Standings, err
	}
	if s.archive, err = openArchive(ctx, t, s.tally); err != nil {
		return Standings{}, err
	}
	if err = s.run(ctx); err == nil {
		err = s.archive.add(nil) // a match of no games has a file too
	}
	return s.tally.Standings, cmp.Or(err, s.archive.close())
}

func (t Tournament) check() error {
	switch {
	case t.Game == nil || len(t.Game.Rules.Seats()) < 2:
		return errors.New("a match needs a game with two seats or more")
	case len(t.Players) < 2 || slices.ContainsFunc(t.Players, func(p players.Player) bool { return p.Factory == nil }):
		return errors.New("a match needs two players or more, each with a factory")
	case t.Games < 0:
		return fmt.Errorf("a match cannot have %d games", t.Games)
	case slices.ContainsFunc(t.Openings, func(r *rules.Record) bool { return r.Game().Name() != t.Game.Rules.Name() }):
		return fmt.Errorf("an opening is from another game than %s", t.Game.Rules.Name())
	case t.OpeningPlies != nil && (*t.OpeningPlies < 0 || len(t.Openings) > 0):
		return errors.New("random opening plies must be 0 or more, and do not go with given openings")
	case t.TimeMargin < 0:
		return errors.New("the margin of time cannot be negative")
	case t.SPRT == nil:
		return t.Adjudication.Check(t.Game.Rules)
	case len(t.Players) > 2:
		return errors.New("a sequential test is between two players")
	}
	return errors.Join(t.SPRT.Check(), t.Adjudication.Check(t.Game.Rules))
}
