package arena

import (
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/rules"
)

// A Result is one bot's record against another.
type Result struct {
	// With more than two seats a win is first place alone, a draw is a shared
	// first place, and any other place is a loss.
	Games, Wins, Draws, Losses int
	// Firsts counts first places, each divided among the seats that share it.
	Firsts float64
	stats.Rounds
}

// add counts a round, in which the bot took seat i in game i.
func (r *Result) add(round []game) {
	points := 0.0
	for seat, g := range round {
		points += float64(g.outcome.Scores[seat])
		share := firstPlace(g.outcome, seat, len(round))
		r.Games++
		r.Firsts += share
		switch share {
		case 1:
			r.Wins++
		case 0:
			r.Losses++
		default:
			r.Draws++
		}
	}
	r.Add(points / float64(len(round)))
}

// firstPlace is a seat's share of the first place.
func firstPlace(o rules.Outcome, seat, seats int) float64 {
	sharing := 0.0
	for _, score := range o.Scores[:seats] {
		if score > o.Scores[seat] {
			return 0
		}
		if score == o.Scores[seat] {
			sharing++
		}
	}
	return 1 / sharing
}

// FirstPlaces is the share of the first places, from 0 to 1.
func (r Result) FirstPlaces() float64 { return r.Firsts / float64(max(r.Games, 1)) }
