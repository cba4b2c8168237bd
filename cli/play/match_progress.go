package play

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
)

// standingInterval is the time between lines on how a sequential test stands.
const standingInterval = 5 * time.Second

// matchProgress follows a tournament on standard error.
type matchProgress struct {
	cmd        *cobra.Command
	tournament *arena.Tournament
	bar        *console.Progress
	resumed    int // games from the file, which say nothing of the rate
	forfeits   int // those already told
	shown      time.Time
}

func (p *matchProgress) update(s arena.Standings) {
	t := p.tournament
	if p.bar == nil {
		p.resumed, p.forfeits, p.shown = s.Games(), len(s.Forfeits), time.Now()
		if p.resumed > 0 {
			console.Notef(p.cmd, "resuming after the %d games in %s", p.resumed, display.Printable(t.File))
		}
		p.bar = console.NewProgress(p.cmd, "match", int64(t.Games*len(s.Pairings)-p.resumed), "games")
	}
	for _, forfeit := range s.Forfeits[p.forfeits:] {
		p.bar.Notef("game %d: %s", forfeit.Game, display.Printable(t.Players[forfeit.Player].Name+" forfeits: "+forfeit.Reason))
	}
	p.forfeits = len(s.Forfeits)
	if t.SPRT == nil {
		p.bar.Set(int64(s.Games() - p.resumed))
	} else if time.Since(p.shown) >= standingInterval { // nobody knows how long a test has left
		result := s.Pairings[0].Result
		p.bar.Notef("match: %d games, Elo %s, LLR %.2f, bounds %s", result.Games, giveOrTake(result.Elo()), t.SPRT.LLR(result.Rounds), formatBounds(t.SPRT.Bounds()))
		p.shown = time.Now()
	}
}

func (p *matchProgress) close() {
	if p.bar != nil {
		p.bar.Close()
	}
}
