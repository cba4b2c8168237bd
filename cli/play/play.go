// Package play is the play command, for any catalog of games.
package play

import (
	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
)

// Main runs the command on the process's arguments, and returns its exit status.
func Main(catalog games.Catalog) int { return console.Run(program(catalog)) }

func program(catalog games.Catalog) *cobra.Command {
	return console.Program(catalog, func(watched games.Catalog) *cobra.Command {
		root := gameCommand(watched)
		root.AddCommand(movesCommand(watched), positionCommand(watched), bestCommand(watched), perftCommand(watched))
		root.AddCommand(matchCommand(watched), engineCommand(watched), analyzeCommand(watched), webCommand(watched))
		root.AddCommand(tablesCommand(catalog)) // it shows the building itself
		return root
	})
}
