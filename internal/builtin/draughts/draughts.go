// Package draughts holds what the games of the draughts family have beyond their rules
// and their encoder.
package draughts

import "github.com/kingmaker/kingmaker/rules/draughts"

// Aliases are the specs that people try first for a rule set.
func Aliases(game draughts.Game) []string {
	return []string{game.Rules(), game.Rules() + "-draughts", game.Rules() + "-checkers", "checkers:rules=" + game.Rules()}
}

// Settings are the training settings that differ from the defaults, by their keys.
func Settings(game draughts.Game) map[string]any {
	if game.Size() == 8 {
		return map[string]any{}
	}
	// Games are twice as long as on the small board.
	return map[string]any{"first_games": 8000, "games": 500, "opening_plies": 16, "long_opening_plies": 70, "policy_reuse": 1}
}
