package arena

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// A Rating is a player's Elo above the average of all, with the margin of its 95%
// interval.
type Rating struct{ Elo, Margin float64 }

// Ratings fits a rating to each player from all the pairings at once: those under
// which every player's expected points are the points that it scored. The margins
// come from each pairing's own, and so allow for draws and paired openings.
func (s Standings) Ratings() []Rating {
	players := len(s.Efforts)
	if players == 0 {
		return nil
	}
	strengths := mat.NewVecDense(players, nil) // in natural units
	var inverse *mat.SymDense
	for range 200 {
		var surplus *mat.VecDense
		var step mat.VecDense
		surplus, inverse = s.linearize(strengths)
		step.MulVec(inverse, surplus)
		// Newton's method overshoots where the logistic curve is flat.
		size := mat.Norm(&step, math.Inf(1))
		strengths.AddScaledVec(strengths, 1/max(1, 2*size), &step)
		if size < 1e-10 {
			break
		}
	}
	var covariance mat.Dense
	covariance.Product(inverse, s.scatter(), inverse)
	ratings := make([]Rating, players)
	for i := range ratings {
		ratings[i] = Rating{eloScale * strengths.AtVec(i), eloScale * z95 * math.Sqrt(covariance.At(i, i))}
	}
	return ratings
}

// linearize returns each player's points above those expected, and the inverse of
// the rate at which the expected points change with the strengths.
func (s Standings) linearize(strengths *mat.VecDense) (surplus *mat.VecDense, inverse *mat.SymDense) {
	players := strengths.Len()
	surplus, inverse = mat.NewVecDense(players, nil), mat.NewSymDense(players, nil)
	rate := mat.NewSymDense(players, nil)
	for _, pairing := range s.Pairings {
		weight, score, _ := pairing.evidence()
		sides := pairing.sides(players)
		expected := logistic(mat.Dot(sides, strengths))
		surplus.AddScaledVec(surplus, weight*(score-expected), sides)
		rate.SymRankOne(rate, weight*expected*(1-expected), sides)
	}
	// Results fix only the differences. This term holds the sum at 0.
	ones := mat.NewVecDense(players, nil)
	for i := range players {
		ones.SetVec(i, 1)
	}
	rate.SymRankOne(rate, mat.Trace(rate)/float64(players*players), ones)
	var factors mat.Cholesky
	if factors.Factorize(rate) { // as it does whenever pairings link all the players
		_ = factors.InverseTo(inverse) // the error only warns of lost digits
	}
	return surplus, inverse
}

// scatter is the covariance of the players' points.
func (s Standings) scatter() *mat.SymDense {
	covariance := mat.NewSymDense(len(s.Efforts), nil)
	for _, pairing := range s.Pairings {
		_, _, variance := pairing.evidence()
		covariance.SymRankOne(covariance, variance, pairing.sides(len(s.Efforts)))
	}
	return covariance
}

// evidence is a pairing's games, A's score and the variance of A's points. They
// are read back from Elo, so that a perfect score has the same finite worth here.
func (p *Pairing) evidence() (weight, score, variance float64) {
	elo, margin := p.Elo()
	weight, score = max(float64(p.Games), 1e-3), logistic(elo/eloScale)
	deviation := weight * score * (1 - score) * margin / (z95 * eloScale)
	return weight, score, deviation * deviation
}

// sides has 1 for A and −1 for B.
func (p *Pairing) sides(players int) *mat.VecDense {
	v := mat.NewVecDense(players, nil)
	v.SetVec(p.A, 1)
	v.SetVec(p.B, -1)
	return v
}

const (
	z95      = 1.959963984540054
	eloScale = 400 / math.Ln10
)

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
