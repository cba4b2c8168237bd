package arena

import "github.com/kingmaker/kingmaker/internal/stats"

// Scale fits the players' strengths to all the pairings at once.
func (s Standings) Scale() stats.Scale {
	var matches []stats.Match
	for _, p := range s.Pairings {
		if p.Games > 0 {
			matches = append(matches, stats.NewMatch(p.A, p.B, p.Rounds))
		}
	}
	return stats.Fit(matches, stats.Vague(len(s.Efforts)))
}

// Ratings gives each player's Elo above the average of all.
func (s Standings) Ratings() []stats.Estimate {
	scale, all := s.Scale(), make([]int, len(s.Efforts))
	for i := range all {
		all[i] = i
	}
	ratings := make([]stats.Estimate, len(all))
	for i := range ratings {
		ratings[i] = scale.Lead([]int{i}, all)
	}
	return ratings
}
