// Package stats says what the results of games are worth: intervals, ratings and sequential tests.
//
// Games come in rounds: one opening, with a bot taking each seat in turn and its opponent all the
// others. With two seats a round is the engine tester's pair. The statistics count rounds, since
// the games of one are not independent.
//
// Suppose that N pairs have scores from 0 to 1, with mean μ and variance v. Elo is −400·log₁₀(1/μ − 1), and its
// interval comes from μ ± 1.96·√(v/N). Normalised Elo is (800/ln 10)·(μ − ½)/√(2v). Its interval comes from the
// likelihood, since v is uncertain too, and at a large lead it is lopsided.
//
// # Thin evidence
//
// An interval is never zero or infinite. With N rounds, their variance is taken to be at least
// 0.5/(N + 2). A perfect score is rated as if a quarter of a point had been dropped, though
// the true lead may be far larger. Where an interval reaches a score of 0 or 1, the margin is
// the distance to its other end, and short of a perfect score at least 400.
// A match of no games scores ½, with an Elo of 0 ± 1000.
package stats

import "math"

const (
	// z95 is half the width of a 95% interval, in standard errors.
	z95 = 1.959963984540054
	// eloScale turns the natural logarithm of the odds into Elo.
	eloScale = 400 / math.Ln10
	// unknownMargin stands for the endless interval of a match of no games.
	unknownMargin = 1000
)

// Rounds counts one bot's rounds against another by their score, in equal steps from none of the
// points to all. With two seats these are the pairs that gave 0, ½, 1, 1½ and 2 points. Its methods
// always return finite numbers.
type Rounds []int

// NewRounds has a count for every total: a game's score moves by half a place.
func NewRounds(seats int) Rounds { return make(Rounds, 2*(seats-1)*seats+1) }

// Add counts a round with a mean score from 0 to 1.
func (r Rounds) Add(score float64) { r[int(math.Round(score*float64(len(r)-1)))]++ }

// Score is the share of the points, from 0 to 1. Equal bots score ½ at any number
// of seats, and so does a match of no games.
func (r Rounds) Score() float64 {
	_, mean, _ := r.moments()
	return mean
}

// Elo is the difference in rating, with the margin of its 95% interval. A perfect
// score is rated as if a quarter of a point had been dropped.
func (r Rounds) Elo() (elo, margin float64) {
	rounds, mean, variance := r.moments()
	if rounds == 0 {
		return 0, unknownMargin
	}
	edge := 0.25 / (r.seats() * rounds)
	rate := func(score float64) float64 {
		score = min(max(score, edge), 1-edge)
		return eloScale * math.Log(score/(1-score))
	}
	reach := z95 * math.Sqrt(variance/rounds)
	elo, low, high := rate(mean), rate(mean-reach), rate(mean+reach)
	if mean-reach < edge || mean+reach > 1-edge {
		// The interval is open at one end, so the other must give the margin. The point or two that
		// were dropped may also be ten times the usual.
		margin = max(elo-low, high-elo)
		if mean > 0 && mean < 1 {
			margin = max(margin, eloScale*math.Log(10))
		}
		return elo, margin
	}
	return elo, (high - low) / 2
}

// NormalizedElo is the lead in standard deviations of a game, on a scale like Elo's. Unlike Elo,
// it does not shrink where draws are common: it says how many games it takes to tell the bots apart.
//
// Its 95% interval reaches from low to high. At a large lead the deviation is uncertain too, and the
// interval is longer on the far side. It stops at five times the lead, and some more.
func (r Rounds) NormalizedElo() (elo, low, high float64) {
	rounds, mean, variance := r.moments()
	if rounds == 0 {
		return 0, -unknownMargin, unknownMargin
	}
	elo = r.normalizer() * (mean - 0.5) / math.Sqrt(variance)
	limit := 4*math.Abs(elo) + 2*r.normalizer()
	return elo, elo - r.reach(elo, -1, limit), elo + r.reach(elo, 1, limit)
}

// Superiority is the likelihood, from 0 to 1, that the bot is the stronger.
func (r Rounds) Superiority() float64 {
	rounds, mean, variance := r.moments()
	return math.Erfc((0.5-mean)*math.Sqrt(rounds/(2*variance))) / 2
}

// normalizer is the normalised Elo of a lead of one standard deviation of a round.
func (r Rounds) normalizer() float64 { return 2 * eloScale / math.Sqrt(r.seats()) }

// seats is the inverse of NewRounds.
func (r Rounds) seats() float64 { return (1 + math.Sqrt(float64(2*len(r)-1))) / 2 }

// moments describes the scores of the rounds. Rounds that are few or all alike
// would claim a certainty that they have not earned, so the variance is at least
// what two more would bring, one won outright and one lost.
func (r Rounds) moments() (rounds, mean, variance float64) {
	steps := float64(len(r) - 1)
	for i, count := range r {
		rounds += float64(count)
		mean += float64(count * i)
	}
	if rounds == 0 {
		return 0, 0.5, 0.25
	}
	mean /= rounds * steps
	for i, count := range r {
		distance := float64(i)/steps - mean
		variance += float64(count) * distance * distance
	}
	return rounds, mean, max(variance/rounds, 0.5/(rounds+2))
}
