// Package train is the train command, for any catalog of games.
package train

import (
	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
)

// Main runs the command on the process's arguments, and returns its exit status.
func Main(catalog games.Catalog) int {
	root := &cobra.Command{Use: "train"}
	root.AddCommand(selfplayCommand(catalog), fitCommand(catalog))
	root.AddCommand(importCommand(catalog), exportCommand(catalog))
	return console.Run(root)
}
