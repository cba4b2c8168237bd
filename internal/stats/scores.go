package stats

import "math"

// Scores sums up independent scores from 0 to 1. The zero value has none.
type Scores struct{ count, sum, squares float64 }

// Add counts a score.
func (s *Scores) Add(score float64) {
	s.count, s.sum, s.squares = s.count+1, s.sum+score, s.squares+score*score
}

// Count is how many there are.
func (s Scores) Count() int { return int(s.count) }

// Mean is ½ if there are none.
func (s Scores) Mean() float64 {
	if s.count == 0 {
		return 0.5
	}
	return s.sum / s.count
}

// Margin is that of the mean's 95% interval. It allows for two more wins and two more losses, as
// Agresti and Coull do for a share, and so holds for few scores, and near 0 and 1.
func (s Scores) Margin() float64 {
	count := s.count + 4
	mean := (s.sum + 2) / count
	return z95*math.Sqrt(((s.squares+2)/count-mean*mean)/count) + math.Abs(mean-s.Mean())/2
}

// Worth returns the same scores, as if there were only so many.
func (s Scores) Worth(count int) Scores {
	share := float64(count) / max(s.count, 1)
	return Scores{float64(count), share * s.sum, share * s.squares}
}

// Among is the factor by which a margin must grow, to hold as often for the most striking of some comparisons.
func Among(comparisons int) float64 {
	return math.Sqrt2 * math.Erfinv(1-0.05/float64(max(comparisons, 1))) / z95
}
