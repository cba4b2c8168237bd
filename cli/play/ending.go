package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

// An ending has no outcome where the game has been broken off without places.
type ending struct {
	outcome *rules.Outcome
	reason  string
}

// describe says who won and why, as in "Black wins, 1-0 (no move left)."
func (e *ending) describe(game rules.Game) string {
	if e.outcome == nil {
		return e.reason + "."
	}
	names, scores := game.Seats(), e.outcome.Scores[:len(game.Seats())]
	order := make([]int, len(names))
	for seat := range order {
		order[seat] = seat
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	if slices.Min(scores) == slices.Max(scores) {
		return fmt.Sprintf("a draw, %s (%s).", pgn.Result(e.outcome, len(names)), e.reason)
	}
	if len(names) == 2 {
		return fmt.Sprintf("%s wins, %s (%s).", names[order[0]], pgn.Result(e.outcome, 2), e.reason)
	}
	var places []string
	place := 1
	for i, seat := range order {
		if i > 0 && scores[seat] < scores[order[i-1]] {
			place = i + 1
		}
		places = append(places, fmt.Sprintf("%d. %s", place, names[seat]))
	}
	return fmt.Sprintf("%s (%s).", strings.Join(places, ", "), e.reason)
}
