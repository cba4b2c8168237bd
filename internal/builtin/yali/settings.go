// Package yali holds what YALi has beyond its rules and its encoder.
package yali

// Settings are the training settings that differ from the defaults, by their keys.
func Settings() map[string]any {
	return map[string]any{
		// Games are long, and have many moves to choose from.
		"first_games": 1500, "games": 300, "game_growth": 5, "max_games": 1500, "nodes": 40, "value_hidden": 128,
		"policy_reuse": 1, "policy_batch": 1024, "rate": 0.005, "policy_rate": 0.005,
	}
}
