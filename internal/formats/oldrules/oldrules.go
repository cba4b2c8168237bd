// Package oldrules serves the readers of stored games whose rules have since been corrected.
//
// A position says which rules it is played under, in its text and in its packing. Only a game
// that was stored before the correction lacks that mark, so its reader tries the old rules
// where today's do not account for it. From then on the game is like any other that begins
// at a given position.
package oldrules

import "github.com/kingmaker/kingmaker/rules"

// A corrected game can still be played as in the first release. The mark does not enter a
// position's hash.
type corrected interface {
	UnderOldRules(s rules.State) rules.State
}

// Start returns a copy of start from which play follows the old rules, or nil if the
// game's rules have never changed.
func Start(game rules.Game, start rules.State) rules.State {
	if c, ok := game.(corrected); ok {
		return c.UnderOldRules(start)
	}
	return nil
}
