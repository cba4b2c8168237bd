// Package chinesecheckers holds what Chinese Checkers has beyond its rules and its encoder.
package chinesecheckers

import "maps"

// MoveCap gives each player 120 turns. The greedy bot is home in about 60, and the
// classic one in 40.
func MoveCap(players int) int { return 120 * players }

// Settings are the training settings that differ from the defaults, by their keys.
func Settings(players int) map[string]any {
	settings := map[string]any{
		// Random play never finishes, so generation 0 is greedy, with noise for variety.
		"first_bots": []string{"greedy:noise=0.05", "greedy:noise=0.15"}, "first_games": 4000 / players,
		// A turn has some sixty moves, so the teacher looks one ply ahead. A sample has
		// so many features that learning it costs nearly as much as playing it.
		"value_hidden": 128, "games": 1200 / players, "game_growth": 24 / players, "max_games": 6000 / players,
		"nodes": 1, "node_growth": 0, "max_nodes": 1,
		"reuse": 2, "policy_reuse": 0.5, "policy_batch": 1024, "rate": 0.005, "policy_rate": 0.005,
		"opening_plies": 3 * players, "long_opening_plies": 10 * players,
		"discount": 0.999,
	}
	if players > 2 {
		maps.Copy(settings, map[string]any{
			// A discount pays whoever is behind for dragging the game out.
			"discount": 1,
			// A result is mostly the luck of the other seats, so the search's scores count for more.
			"lambda": 0.5, "reuse": 4, "rate": 0.004, "policy_reuse": 0.25,
		})
	}
	return settings
}
