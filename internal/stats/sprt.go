package stats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// sprtLimit bounds the hypotheses, in normalised Elo.
const sprtLimit = 500

// An SPRT is a sequential test between two values of a bot's lead in normalised
// Elo.
type SPRT struct {
	Elo0, Elo1 float64
	// Alpha is the chance of accepting H1 when the lead is Elo0, and Beta that of accepting H0 when
	// it is Elo1. Zero means one in twenty.
	Alpha, Beta float64
}

// UsualError is the default chance of each kind of error.
const UsualError = 0.05

// Chances are Alpha and Beta, or their defaults.
func (s SPRT) Chances() (alpha, beta float64) {
	return cmp.Or(s.Alpha, UsualError), cmp.Or(s.Beta, UsualError)
}

// A Decision is where an [SPRT] stands.
type Decision string

// The decisions.
const (
	Undecided Decision = "undecided"
	AcceptH0  Decision = "H0" // the lead is Elo0 or less, rather than Elo1
	AcceptH1  Decision = "H1" // the lead is Elo1 or more, rather than Elo0
)

// Check reports hypotheses that cannot be tested.
func (s SPRT) Check() error {
	if alpha, beta := s.Chances(); !(alpha > 0 && beta > 0 && alpha < 0.5 && beta < 0.5) {
		return errors.New("the chances of error in a sequential test must lie between 0 and 0.5")
	}
	if -sprtLimit <= s.Elo0 && s.Elo0 < s.Elo1 && s.Elo1 <= sprtLimit {
		return nil
	}
	return fmt.Errorf("a sequential test needs two leads from %d to %d, the lower first", -sprtLimit, sprtLimit)
}

// Bounds are the values of the LLR that accept H0 and H1.
func (s SPRT) Bounds() (lower, upper float64) {
	alpha, beta := s.Chances()
	return -math.Log((1 - alpha) / beta), math.Log((1 - beta) / alpha)
}

// Decide judges a result.
func (s SPRT) Decide(r Rounds) Decision {
	lower, upper := s.Bounds()
	switch llr := s.LLR(r); {
	case llr >= upper:
		return AcceptH1
	case llr <= lower:
		return AcceptH0
	}
	return Undecided
}

// LLR is the logarithm of how much likelier a result is under Elo1 than under Elo0,
// with the chances of a round's scores set in each case to suit the result best.
func (s SPRT) LLR(r Rounds) float64 {
	if rounds, _, _ := r.moments(); rounds == 0 {
		return 0
	}
	return r.likelihoodAt(s.Elo1) - r.likelihoodAt(s.Elo0)
}
