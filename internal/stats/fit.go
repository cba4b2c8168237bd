package stats

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// usualDispersion stands in until a fit has measured it. Pairs of games with no draws have 0.5.
const usualDispersion = 0.4

// An Estimate is a difference in Elo, with the margin of its 95% interval.
type Estimate struct{ Elo, Margin float64 }

func (e Estimate) String() string { return fmt.Sprintf("%.0f ± %.0f Elo", e.Elo, e.Margin) }

// A Match is what the fit needs to know of player a against player b. It counts rounds,
// since the games of one opening are not independent.
type Match struct {
	a, b   int
	rounds float64
	// score is a's mean over the rounds, from 0 to 1, and variance is that of one round.
	score, variance float64
}

// NewMatch takes the rounds of a against b. A fit needs at least one.
func NewMatch(a, b int, counts Rounds) Match {
	m, squares := Match{a: a, b: b}, 0.0
	for i, count := range counts {
		score := float64(i) / float64(len(counts)-1)
		m.rounds += float64(count)
		m.score += float64(count) * score
		squares += float64(count) * score * score
	}
	m.score /= m.rounds
	m.variance = max(0, squares/m.rounds-m.score*m.score)
	return m
}

// MatchOfLead stands for a match of which only a's lead over b is known.
func MatchOfLead(a, b int, lead Estimate) Match {
	p, deviation := logistic(lead.Elo), lead.Margin/(z95*eloScale)
	rounds := usualDispersion / (deviation * deviation) / (p * (1 - p))
	return Match{a, b, rounds, p, usualDispersion * p * (1 - p)}
}

// Rounds is how many it has.
func (m Match) Rounds() int { return int(m.rounds) }

// Strengths are those of players in Elo, with their covariance. Only differences mean anything.
type Strengths struct {
	strengths  *mat.VecDense
	covariance *mat.SymDense

	precision   *mat.SymDense // of the prior
	dispersions []float64     // of the matches
	misfit      float64       // by which the covariance is to be multiplied
}

// Lead is the mean strength of some players above that of others.
func (s Strengths) Lead(of, over []int) Estimate {
	weights := mat.NewVecDense(s.strengths.Len(), nil)
	for _, i := range of {
		weights.SetVec(i, weights.AtVec(i)+1/float64(len(of)))
	}
	for _, i := range over {
		weights.SetVec(i, weights.AtVec(i)-1/float64(len(over)))
	}
	return Estimate{mat.Dot(weights, s.strengths), z95 * math.Sqrt(max(0, s.misfit*mat.Inner(weights, s.covariance, weights)))}
}

// Strength is that of one player.
func (s Strengths) Strength(player int) float64 { return s.strengths.AtVec(player) }

// expected is the score that they predict for a match. It stays short of 0 and 1, so
// that one upset cannot count for everything, unless the match was as one-sided as that.
func (s Strengths) expected(m Match) float64 {
	const edge, least = 1e-3, 1e-9
	lowest, highest := max(least, min(edge, m.score)), min(1-least, max(1-edge, m.score))
	return min(max(logistic(s.Strength(m.a)-s.Strength(m.b)), lowest), highest)
}

func logistic(elo float64) float64 { return 1 / (1 + math.Exp(-elo/eloScale)) }

// Fit finds the likeliest strengths under the Bradley-Terry model, given a normal prior with
// that covariance. Draws and paired openings make rounds vary less than single wins and
// losses would, by a factor, the dispersion, which a first fit serves to measure.
func Fit(matches []Match, prior *mat.SymDense) Strengths {
	dispersions := make([]float64, len(matches))
	s := Strengths{strengths: mat.NewVecDense(prior.SymmetricDim(), nil), precision: invert(prior), dispersions: dispersions}
	for i := range dispersions {
		dispersions[i] = usualDispersion
	}
	s.solve(matches)

	// A short match says little of its own dispersion, and borrows that of all.
	const borrowedRounds, usualRounds, oneSided = 30, 4, 0.9 * 0.1
	sum, rounds := usualRounds*usualDispersion, float64(usualRounds)
	weights := make([]float64, len(matches))
	for i, m := range matches {
		// A mean that is fitted to the rounds lies nearer to them than the true one, by its own variance.
		p := s.expected(m)
		own := m.rounds * (m.variance + (m.score-p)*(m.score-p)) / (p * (1 - p))
		counted := m.rounds - s.leverage(m, dispersions[i])
		// Where hardly a point is dropped, rounds that are all alike say little of the dispersion.
		weights[i] = min(1, p*(1-p)/oneSided)
		dispersions[i], sum, rounds = weights[i]*own, sum+weights[i]*own, rounds+weights[i]*counted
	}
	for i, m := range matches {
		dispersions[i] = (dispersions[i] + borrowedRounds*sum/rounds) / (weights[i]*m.rounds + borrowedRounds)
	}
	s.solve(matches)
	s.misfit = s.measureMisfit(matches)
	return s
}

// FitBest is Fit under whichever of some priors foretells the matches best.
func FitBest(matches []Match, priors ...*mat.SymDense) Strengths {
	fitted := Fit(matches, priors[0])
	dispersions := fitted.dispersions
	best := fitted.evidence(matches, dispersions)
	for _, prior := range priors[1:] {
		other := Fit(matches, prior)
		if evidence := other.evidence(matches, dispersions); evidence > best {
			fitted, best = other, evidence
		}
	}
	return fitted
}

// solve moves the strengths to the optimum by Newton's method, and sets their covariance.
func (s *Strengths) solve(matches []Match) {
	const mostSteps, longestStep, tolerance = 100, 150, 0.01
	players := s.strengths.Len()
	information, gradient := mat.NewSymDense(players, nil), mat.NewVecDense(players, nil)
	var factors mat.Cholesky
	for range mostSteps {
		information.CopySym(s.precision)
		gradient.MulVec(s.precision, s.strengths)
		gradient.ScaleVec(-1, gradient)
		for i, m := range matches {
			if m.a == m.b {
				continue
			}
			surplus := m.rounds * (m.score - logistic(s.strengths.AtVec(m.a)-s.strengths.AtVec(m.b))) / (s.dispersions[i] * eloScale)
			gradient.SetVec(m.a, gradient.AtVec(m.a)+surplus)
			gradient.SetVec(m.b, gradient.AtVec(m.b)-surplus)
			weight := s.information(m, s.dispersions[i])
			information.SetSym(m.a, m.a, information.At(m.a, m.a)+weight)
			information.SetSym(m.b, m.b, information.At(m.b, m.b)+weight)
			information.SetSym(m.a, m.b, information.At(m.a, m.b)-weight)
		}
		var step mat.VecDense
		factors.Factorize(information)          // which the prior makes positive definite
		_ = factors.SolveVecTo(&step, gradient) // the error only warns of lost digits
		size := mat.Norm(&step, math.Inf(1))
		s.strengths.AddScaledVec(s.strengths, min(1, longestStep/size), &step) // a long step overshoots where the curve is flat
		if size < tolerance {
			break
		}
	}
	s.covariance = invert(information)
}

// information is one over the variance of the gap that a match alone would give.
func (s Strengths) information(m Match, dispersion float64) float64 {
	p := logistic(s.Strength(m.a) - s.Strength(m.b))
	return m.rounds * p * (1 - p) / (dispersion * eloScale * eloScale)
}

// leverage is the share, from 0 to 1, that a match has in the fitted gap between its players.
func (s Strengths) leverage(m Match, dispersion float64) float64 {
	return s.information(m, dispersion) * (s.covariance.At(m.a, m.a) + s.covariance.At(m.b, m.b) - 2*s.covariance.At(m.a, m.b))
}

// measureMisfit is the factor, at least 1, by which the matches stray further from the scale than
// chance explains, as they do where A beats B, B beats C, and C holds A.
func (s Strengths) measureMisfit(matches []Match) float64 {
	squares, freedom := 1.0, 1.0 // which decide when there are no more matches than players
	for i, m := range matches {
		p := s.expected(m)
		squares += m.rounds * (m.score - p) * (m.score - p) / (s.dispersions[i] * p * (1 - p))
		freedom += 1 - s.leverage(m, s.dispersions[i])
	}
	return max(1, squares/freedom)
}

// evidence is the logarithm of how well the prior foretold the matches, by Laplace's
// approximation. It compares priors, given the same dispersions.
func (s Strengths) evidence(matches []Match, dispersions []float64) float64 {
	priorSize, _ := mat.LogDet(s.precision)
	size, _ := mat.LogDet(s.covariance)
	sum := (priorSize + size - mat.Inner(s.strengths, s.precision, s.strengths)) / 2
	for i, m := range matches {
		p := s.expected(m)
		sum += m.rounds * (m.score*math.Log(p) + (1-m.score)*math.Log(1-p)) / dispersions[i]
	}
	return sum
}

// invert takes a positive definite matrix.
func invert(m *mat.SymDense) *mat.SymDense {
	var factors mat.Cholesky
	var inverse mat.SymDense
	factors.Factorize(m)
	_ = factors.InverseTo(&inverse) // the error only warns of lost digits
	return &inverse
}

// Vague is a prior that only keeps a perfect score finite.
func Vague(players int) *mat.SymDense {
	const deviation = 1500
	prior := mat.NewSymDense(players, nil)
	for i := range players {
		prior.SetSym(i, i, deviation*deviation)
	}
	return prior
}
