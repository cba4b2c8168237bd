package rules

// A Notation is what sets one game's files apart in the family of PGN and PDN.
// In all of them the seats name the players' tags, and 1-0 is a win for seat 0.
type Notation struct {
	// Extension ends the files' names, such as ".pdn". Files with that ending are written
	// by the rules of PDN 3.0, and all others in PGN's export format.
	Extension string
	// Tag and Value say which game a file holds. With no Tag nothing is written,
	// as for chess in PGN.
	Tag, Value string
	// Aliases are the other values of a Variant or GameType tag that mean this
	// game, in lower case.
	Aliases []string
	// TwoPoints writes the results as 2-0, 1-1 and 0-2, as international draughts does.
	// Both spellings are always read.
	TwoPoints bool
	// MoveNumber, unless nil, is the number of a set-up position's next move.
	MoveNumber func(s State) int
	// Relative, unless nil, names the related game that a refused one belongs to,
	// or returns "". It is given either the value of a Variant or GameType tag, or
	// the moves of a game from the start that has no such tag.
	Relative func(value string, moves []string) string
}

// Notated is a [Game] with a file format of its own.
type Notated interface {
	// Notation is always the same.
	Notation() Notation
}

// NotationOf returns a game's own notation, or else PGN-style text with the
// game's name in a Variant tag.
func NotationOf(game Game) Notation {
	if notated, ok := game.(Notated); ok {
		return notated.Notation()
	}
	return Notation{Extension: ".pgn", Tag: "Variant", Value: game.Name()}
}
