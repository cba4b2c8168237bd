// Package chess holds what chess has beyond its rules and its encoders.
package chess

// Settings are the training settings that differ from the defaults, by their keys.
func Settings() map[string]any {
	return map[string]any{
		// Greedy mates random in nine games of ten, which teaches the worth of material.
		"first_games": 3000,
		// A teacher must see at least a move and its answer. Samples are then scarce for so
		// many weights, which therefore decay faster.
		"games": 600, "game_growth": 10, "max_games": 2000, "nodes": 100, "node_growth": 2, "max_nodes": 2000,
		"value_hidden": 128, "rate": 0.008, "weight_decay": 0.05,
		"policy_reuse": 0.2, "policy_batch": 1024, "policy_rate": 0.005,
	}
}
