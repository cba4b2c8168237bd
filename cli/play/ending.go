package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

// describeOutcome says who won and why, as in "Black wins, 1-0 (no move left)."
func describeOutcome(game rules.Game, outcome *rules.Outcome) string {
	names, scores := game.Seats(), outcome.Scores[:len(game.Seats())]
	order := make([]int, len(names))
	for seat := range order {
		order[seat] = seat
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	if slices.Min(scores) == slices.Max(scores) {
		return fmt.Sprintf("a draw, %s (%s).", pgn.Result(outcome, len(names)), outcome.Reason)
	}
	if len(names) == 2 {
		return fmt.Sprintf("%s wins, %s (%s).", names[order[0]], pgn.Result(outcome, 2), outcome.Reason)
	}
	var places []string
	place := 1
	for i, seat := range order {
		if i > 0 && scores[seat] < scores[order[i-1]] {
			place = i + 1
		}
		places = append(places, fmt.Sprintf("%d. %s", place, names[seat]))
	}
	return fmt.Sprintf("%s (%s).", strings.Join(places, ", "), outcome.Reason)
}
