// Package train is the train command, for any catalog of games.
package train

import (
	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
)

// Main runs the command on the process's arguments, and returns its exit status.
func Main(catalog games.Catalog) int { return console.Main("train", catalog, commandTree) }

func commandTree(catalog games.Catalog) *cobra.Command { return console.Program(catalog, commands) }

func commands(catalog games.Catalog) *cobra.Command {
	root := runCommand(catalog)
	root.AddCommand(selfplayCommand(catalog), fitCommand(catalog), inspectCommand(catalog), reportCommand(catalog))
	root.AddCommand(rateCommand(catalog), sweepCommand(catalog), newCommand(catalog))
	root.AddCommand(withWeights(importCommand(catalog), catalog), exportCommand(catalog), workerCommand(catalog))
	return root
}
