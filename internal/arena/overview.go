package arena

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/rules"
)

// An Overview is how some games went, whoever played them. The zero value has none.
type Overview struct {
	// Draws counts the games in which no seat came first alone.
	Draws int
	// Lengths counts the games by their plies, and Endings by their reasons.
	Lengths map[int]int
	Endings map[string]int

	openings []openingScores
}

// openingScores sums up each seat's scores in the games of one opening, which are not independent.
type openingScores struct {
	opening, games int
	sums           [rules.MaxSeats]float64
}

// Add counts a game. Those of one opening come together.
func (o *Overview) Add(opening int, record *rules.Record, outcome rules.Outcome) {
	if o.openings == nil {
		o.Lengths, o.Endings = map[int]int{}, map[string]int{}
	}
	if o.openings == nil || o.openings[len(o.openings)-1].opening != opening {
		o.openings = append(o.openings, openingScores{opening: opening})
	}
	last, seats := &o.openings[len(o.openings)-1], len(record.Game().Seats())
	last.games++
	drawn := true
	for seat := range seats {
		last.sums[seat] += float64(outcome.Scores[seat])
		drawn = drawn && firstPlace(outcome, seat, seats) < 1
	}
	if drawn {
		o.Draws++
	}
	o.Lengths[len(record.Moves())]++
	o.Endings[cmp.Or(outcome.Reason, "other")]++
}

// Seat has one score for each opening: the mean of what the seat scored in its games.
func (o Overview) Seat(seat int) (scores stats.Scores) {
	for _, opening := range o.openings {
		scores.Add(opening.sums[seat] / float64(opening.games))
	}
	return scores
}

// Plies is the mean length.
func (o Overview) Plies() float64 {
	plies, games := 0, 0
	for length, count := range o.Lengths {
		plies, games = plies+length*count, games+count
	}
	return float64(plies) / float64(max(games, 1))
}

// Reasons lists the endings, the commonest first.
func (o Overview) Reasons() []string {
	return slices.SortedFunc(maps.Keys(o.Endings), func(a, b string) int { return cmp.Or(o.Endings[b]-o.Endings[a], cmp.Compare(a, b)) })
}
