package arena

import (
	"math"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	// z95 is half the width of a 95% interval, in standard errors.
	z95 = 1.959963984540054
	// eloScale turns the natural logarithm of the odds into Elo.
	eloScale = 400 / math.Ln10
	// unknownMargin stands for the endless interval of a match of no games.
	unknownMargin = 1000
)

// A Result is one bot's record against another. Its methods always return finite
// numbers.
type Result struct {
	// With more than two seats a win is first place alone, a draw is a shared
	// first place, and any other place is a loss.
	Games, Wins, Draws, Losses int
	// Firsts counts first places, each divided among the seats that share it.
	Firsts float64
	// Rounds counts the rounds by their score, in equal steps from none of the
	// points to all. With two seats these are the pairs that gave 0, ½, 1, 1½
	// and 2 points.
	Rounds []int
}

// newResult has a count for every total: a game's score moves by half a place.
func newResult(seats int) Result {
	return Result{Rounds: make([]int, 2*(seats-1)*seats+1)}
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
	r.Rounds[int(math.Round(points/float64(len(round))*float64(len(r.Rounds)-1)))]++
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

// Score is the share of the points, from 0 to 1. Equal bots score ½ at any number
// of seats, and so does a match of no games.
func (r Result) Score() float64 {
	_, mean, _ := r.moments()
	return mean
}

// FirstPlaces is the share of the first places, from 0 to 1.
func (r Result) FirstPlaces() float64 { return r.Firsts / float64(max(r.Games, 1)) }

// Elo is the difference in rating, with the margin of its 95% interval. A perfect
// score is rated as if a quarter of a point had been dropped.
func (r Result) Elo() (elo, margin float64) {
	rounds, mean, variance := r.moments()
	if rounds == 0 {
		return 0, unknownMargin
	}
	edge := 0.25 / max(float64(r.Games), 2*rounds)
	rate := func(score float64) float64 {
		score = min(max(score, edge), 1-edge)
		return eloScale * math.Log(score/(1-score))
	}
	reach := z95 * math.Sqrt(variance/rounds)
	elo, low, high := rate(mean), rate(mean-reach), rate(mean+reach)
	if mean-reach < edge || mean+reach > 1-edge {
		// The interval is open at one end, so the other must give the margin.
		return elo, max(elo-low, high-elo)
	}
	return elo, (high - low) / 2
}

// NormalizedElo is the lead in standard deviations of a game, on a scale like
// Elo's, with the margin of its 95% interval. Unlike Elo, it does not shrink where
// draws are common: it says how many games it takes to tell the bots apart.
func (r Result) NormalizedElo() (elo, margin float64) {
	rounds, mean, variance := r.moments()
	if rounds == 0 {
		return 0, unknownMargin
	}
	return r.normalizer() * (mean - 0.5) / math.Sqrt(variance), r.normalizer() * z95 / math.Sqrt(rounds)
}

// Superiority is the likelihood, from 0 to 1, that the bot is the stronger.
func (r Result) Superiority() float64 {
	rounds, mean, variance := r.moments()
	return math.Erfc((0.5-mean)*math.Sqrt(rounds/(2*variance))) / 2
}

// normalizer is the normalised Elo of a lead of one standard deviation of a round.
func (r Result) normalizer() float64 {
	seats := (1 + math.Sqrt(float64(2*len(r.Rounds)-1))) / 2 // the inverse of newResult
	return 2 * eloScale / math.Sqrt(seats)
}

// moments describes the scores of the rounds. Rounds that are few or all alike
// would claim a certainty that they have not earned, so the variance is at least
// what two more would bring, one won outright and one lost.
func (r Result) moments() (rounds, mean, variance float64) {
	steps := float64(len(r.Rounds) - 1)
	for i, count := range r.Rounds {
		rounds += float64(count)
		mean += float64(count * i)
	}
	if rounds == 0 {
		return 0, 0.5, 0.25
	}
	mean /= rounds * steps
	for i, count := range r.Rounds {
		distance := float64(i)/steps - mean
		variance += float64(count) * distance * distance
	}
	return rounds, mean, max(variance/rounds, 0.5/(rounds+2))
}
