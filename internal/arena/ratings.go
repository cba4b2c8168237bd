package arena

import "github.com/kingmaker/kingmaker/internal/stats"

// Strengths fits the players' strengths to all the pairings at once.
func (s Standings) Strengths() stats.Strengths {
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
	strengths, all := s.Strengths(), make([]int, len(s.Efforts))
	for i := range all {
		all[i] = i
	}
	ratings := make([]stats.Estimate, len(all))
	for i := range ratings {
		ratings[i] = strengths.Lead([]int{i}, all)
	}
	return ratings
}
