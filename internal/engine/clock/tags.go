package clock

import (
	"iter"
	"slices"
	"strings"
)

// Tags gives the names and values of the PGN tags for the controls of a game's seats: none if nobody has a
// clock, TimeControl if all have the same, and otherwise one for each seat, such as WhiteTimeControl.
func Tags(seats []string, controls []Control) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		if !slices.ContainsFunc(controls, func(c Control) bool { return c != controls[0] }) {
			if controls[0] != (Control{}) {
				yield("TimeControl", controls[0].String())
			}
			return
		}
		for seat, control := range controls {
			if !yield(strings.Map(tagLetter, seats[seat])+"TimeControl", control.String()) {
				return
			}
		}
	}
}

func tagLetter(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
		return r
	}
	return -1
}
