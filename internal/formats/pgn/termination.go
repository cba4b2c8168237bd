package pgn

import (
	"cmp"
	"slices"
	"strings"
)

// detailsTag says in words how a game ended, since Termination has only a few values.
const detailsTag = "TerminationDetails"

// terminations are the values that PGN allows.
var terminations = []string{"abandoned", "adjudication", "death", "emergency", "normal", "rules infraction", "time forfeit", "unterminated"}

// setTermination writes how the game ended. A standard value in its Termination tag stays.
func (g *Game) setTermination(tags *Tags) {
	given := tags.Get("Termination")
	reason := cmp.Or(tags.Get(detailsTag), given)
	if g.Outcome != nil {
		reason = cmp.Or(g.Outcome.Reason, reason)
	}
	if reason == "" {
		return
	}
	standard := strings.ToLower(given)
	if !slices.Contains(terminations, standard) {
		standard = termination(strings.ToLower(reason), g.Outcome != nil)
	}
	tags.Set("Termination", standard)
	if !strings.EqualFold(reason, standard) {
		tags.Set(detailsTag, reason)
	}
}

// termination is the standard's value for a reason in lower case.
func termination(reason string, finished bool) string {
	says := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(reason, word) })
	}
	switch {
	case slices.Contains(terminations, reason):
		return reason
	case !finished:
		return "unterminated"
	case reason == "time" || says("on time", "out of time", "timeout", "time forfeit"):
		return "time forfeit"
	case says("adjudicat", "move cap", "endgame table"):
		return "adjudication"
	case says("abandon", "disconnect"):
		return "abandoned"
	case says("forfeit", "illegal"):
		return "rules infraction"
	}
	return "normal"
}

// reason is how the tags say that a game ended, or else what its board shows.
func (t Tags) reason(board string) string {
	given := t.Get("Termination")
	if strings.EqualFold(given, "normal") {
		given = cmp.Or(board, given)
	}
	return cmp.Or(t.Get(detailsTag), given, board)
}
