package chess

import "github.com/kingmaker/kingmaker/rules"

// Notation implements [rules.Notated]: PGN, in which chess needs no tag.
func (Game) Notation() rules.Notation {
	return rules.Notation{
		Extension:  ".pgn",
		Aliases:    []string{"0"},
		MoveNumber: func(s rules.State) int { return int(s.(*State).number) },
	}
}
