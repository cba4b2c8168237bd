// Package play is the play command, for any catalog of games.
package play

import (
	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
)

// Main runs the command on the process's arguments, and returns its exit status.
func Main(catalog games.Catalog) int {
	tables := tablesCommand(catalog)
	var root *cobra.Command
	catalog = console.WatchTables(catalog, func() *cobra.Command { return root })
	root = gameCommand(catalog)
	root.AddCommand(movesCommand(catalog))
	root.AddCommand(positionCommand(catalog))
	root.AddCommand(bestCommand(catalog))
	root.AddCommand(perftCommand(catalog))
	root.AddCommand(matchCommand(catalog))
	root.AddCommand(engineCommand(catalog))
	root.AddCommand(analyzeCommand(catalog))
	root.AddCommand(tables)
	root.AddCommand(webCommand(catalog))
	return console.Run(root)
}
