package pgn

import "github.com/kingmaker/kingmaker/rules"

// UnderOldRules returns a copy of start from which play follows the rules of the first
// release, or nil if the game's moves have never been corrected.
//
// A position says which rules it is played under, in its text and in its packing, but not in its
// hash. Only a game that was stored before the correction lacks that mark, so its reader tries the
// old rules where today's do not account for it. From then on the game is like any other that
// begins at a given position.
func UnderOldRules(game rules.Game, start rules.State) rules.State {
	if corrected, ok := game.(interface {
		UnderOldRules(s rules.State) rules.State
	}); ok {
		return corrected.UnderOldRules(start)
	}
	return nil
}
