package balance

import (
	"fmt"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/stats"
)

// slight is an edge that people would hardly notice.
const slight = 0.05

// Finding says in a sentence or two what some results of one game show. They are those of
// stronger and stronger bots.
func Finding(results []*Result) string {
	game := results[0].Game.Rules.Name()
	telling := slices.DeleteFunc(slices.Clone(results), (*Result).TooAlike)
	if len(telling) == 0 {
		last := results[len(results)-1]
		return fmt.Sprintf("The games of %s were too alike to tell: only %d of %d differed.", game, last.Different(), last.Games)
	}
	weakest, strongest := telling[0], telling[len(telling)-1]
	// Of several bots and seats, one would often stand out by chance.
	comparisons := len(telling)
	if seats := len(weakest.Seats); seats > 2 {
		comparisons *= seats
	}
	for _, r := range slices.Backward(telling) {
		seat, plain := r.outlier(stats.Among(comparisons))
		if !plain {
			continue
		}
		name, verb, direction := r.Seats[seat], "favours", 1.0
		score, _ := r.Score(seat)
		if score < 0.5 {
			verb, direction = "disfavours", -1
		}
		if math.Abs(score-0.5) < slight {
			verb = "slightly " + verb
		}
		found := fmt.Sprintf("%s %s %s, who scores %s with %s.", game, verb, name, r.describe(seat), r.Bot)
		switch trend := direction * change(weakest, strongest, seat); {
		case r != strongest && direction*change(r, strongest, seat) < 0:
			return fmt.Sprintf("%s %s %s only among weaker bots: the score goes from %s to %s with skill.", game, verb, name, r.describe(seat), strongest.describe(seat))
		case r != strongest:
			return found + fmt.Sprintf(" The strongest bot's %s fits that too.", strongest.describe(seat))
		case trend > 0:
			return found + fmt.Sprintf(" The edge grows with skill, from %s.", weakest.describe(seat))
		case trend < 0:
			return found + fmt.Sprintf(" The edge shrinks with skill, from %s.", weakest.describe(seat))
		}
		return found
	}
	return noEdge(game, strongest)
}

// noEdge is the finding where no seat stands out. That shows a fair game only if the intervals are narrow.
func noEdge(game string, strongest *Result) string {
	score := fmt.Sprintf("%s scores %s with %s.", strongest.Seats[0], strongest.describe(0), strongest.Bot)
	found := game + " shows no edge for any seat: " + score
	for seat := range strongest.Seats {
		if mean, margin := strongest.Score(seat); math.Abs(mean-0.5) > margin || math.Abs(mean-0.5)+margin > 2*slight {
			found = game + " shows no clear edge, but it takes more games to rule one out: " + score
		}
	}
	if drawn := float64(strongest.Draws) / float64(strongest.Games); drawn >= 0.5 {
		found += fmt.Sprintf(" But %s of those games are drawn.", display.Percent(drawn, 0))
	}
	return found
}

// outlier is the seat whose score is furthest from even, or of two the better. It is plain if the
// gap is more than so many margins.
func (r *Result) outlier(margins float64) (seat int, plain bool) {
	furthest := 0.0
	for other := range r.Seats {
		score, margin := r.Score(other)
		if gap := math.Abs(score-0.5) / margin; gap > furthest && (score > 0.5 || len(r.Seats) > 2) {
			seat, furthest = other, gap
		}
	}
	return seat, furthest > margins
}

// change is how a seat's score differs between two results, or 0 if chance explains it.
func change(from, to *Result, seat int) float64 {
	a, marginA := from.Score(seat)
	b, marginB := to.Score(seat)
	if math.Abs(b-a) <= math.Hypot(marginA, marginB) {
		return 0
	}
	return b - a
}

func (r *Result) describe(seat int) string { return display.GiveOrTake(r.Score(seat)) }
