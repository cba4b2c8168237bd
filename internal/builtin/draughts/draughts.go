// Package draughts holds what the games of the draughts family have beyond their rules
// and their encoder.
package draughts

import "github.com/kingmaker/kingmaker/rules/draughts"

// Aliases are the specs that people try first for a rule set.
func Aliases(game draughts.Game) []string {
	return []string{game.Rules(), game.Rules() + "-draughts", game.Rules() + "-checkers", "checkers:rules=" + game.Rules()}
}
