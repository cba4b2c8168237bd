// Package chinesecheckers holds what Chinese Checkers has beyond its rules and its encoder.
package chinesecheckers

// MoveCap gives each player 120 turns. The greedy bot is home in about 60, and the
// classic one in 40.
func MoveCap(players int) int { return 120 * players }
