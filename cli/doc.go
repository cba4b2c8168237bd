// Package cli holds the two command trees, in the sub-packages train and play.
// Both are built from a catalog of games, so that a user's own game gets every
// command.
package cli
