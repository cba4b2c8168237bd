// Package play is the play command, for any catalog of games.
package play

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
)

// Main runs the command on the process's arguments, and returns its exit status.
func Main(catalog games.Catalog) int { return console.Main("play", catalog, program) }

func program(catalog games.Catalog) *cobra.Command {
	return console.Program(catalog, func(watched games.Catalog) *cobra.Command {
		root := gameCommand(watched)
		root.AddCommand(movesCommand(watched), positionCommand(watched), bestCommand(watched), perftCommand(watched))
		root.AddCommand(matchCommand(watched), balanceCommand(watched), engineCommand(watched), analyzeCommand(watched), webCommand(watched), publishCommand(watched))
		root.AddCommand(tablesCommand(catalog)) // it shows the building itself
		root.PersistentPreRunE = refuseEmpty
		return root
	})
}

// refuseEmpty catches a shell variable that was never set: --save "" must not play a game
// that is then lost.
func refuseEmpty(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" && flag.Value.String() == "" {
			err = console.Usagef("--%s is empty: give it a value, or leave it out", flag.Name)
		}
	})
	return err
}
