package selfplay

import (
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// agreedPlies is how many searches in a row must agree on the result.
	agreedPlies = 4
	// A game is drawn after stalePlies without progress, with scores within
	// drawMargin of even.
	stalePlies = 16
	drawMargin = 0.15
)

// An adjudicator ends a two-seat game early, once the searches agree how it will end.
type adjudicator struct {
	winScore float32
	verdict  float32 // seat 0's result
	agreed   int
}

// note takes the choice that is about to be played in s, and reports whether the
// game can end after it.
func (a *adjudicator) note(s rules.State, choice bots.Choice) bool {
	if choice.Depth == 0 {
		return false
	}
	score, verdict := choice.Score, float32(0.5)
	if s.Seat() == 1 {
		score = 1 - score
	}
	switch {
	case score >= a.winScore:
		verdict = 1
	case score <= 1-a.winScore:
		verdict = 0
	case max(score-0.5, 0.5-score) > drawMargin || s.Reversible() < stalePlies-agreedPlies:
		a.agreed = 0
		return false
	}
	if verdict != a.verdict {
		a.verdict, a.agreed = verdict, 0
	}
	a.agreed++
	return a.agreed >= agreedPlies
}

func (a *adjudicator) outcome() rules.Outcome {
	return rules.Outcome{Scores: [rules.MaxSeats]float32{a.verdict, 1 - a.verdict}, Reason: "adjudication"}
}

// lookUp gives the result of a position that the tables hold: any, or only a draw.
func lookUp(tables rules.Tables, s rules.State, winsToo bool) (outcome rules.Outcome, known bool) {
	const reason = "endgame tables"
	if tables == nil {
		return outcome, false
	}
	switch result, _, found := tables.Probe(s); {
	case !found:
		return outcome, false
	case result > 0:
		return rules.Win(s.Seat(), reason), winsToo
	case result < 0:
		return rules.Win(1-s.Seat(), reason), winsToo
	}
	return rules.Draw(2, reason), true
}
