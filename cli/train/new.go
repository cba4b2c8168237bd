package train

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/scaffold"
)

func newCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a game of your own",
		Long: `Write a Go module with a working game, its test, and its own train and play commands.
The game is named after the folder, and all its rules are in the one file ` + scaffold.GameFile + `.

The module is built with Go and with Kingmaker's source, which its go.mod points to.`,
		Example: `  train new mygame
  train new ../pente --like gomoku`,
		Args: cobra.ExactArgs(1),
	}
	originals := scaffold.Originals()
	like := cmd.Flags().String("like", scaffold.Usual, "the `game` to begin as a copy of: "+strings.Join(originals, ", "))
	console.Suggest(cmd, "like", originals...)
	source := console.PathFlag(cmd, "source", "the `folder` of a clone of Kingmaker (default: the one that this program was built from)")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		dir, original := args[0], *like
		if d, err := catalog.Find(original); err == nil && original != "" {
			original = spec.Name(d.Rules.Name())
		}
		switch {
		case dir == "":
			return console.Usagef("the folder's name is empty")
		case !slices.Contains(originals, original):
			return console.Usagef("--like is %q, and must be a game on the kit: %s", *like, strings.Join(originals, ", "))
		case *source == "":
			if *source, err = scaffold.FindSource(cmd.Context()); err != nil {
				return err
			}
		}
		if err := scaffold.Write(dir, original, *source); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), `Wrote the game %s, a copy of %s. Its rules are in %s: change them, and then run

  cd %s
  go run ./cmd/train                    # check the rules, and teach a bot for two minutes
  go run ./cmd/play web --models runs   # play that bot in the browser
`, scaffold.Name(dir), original, filepath.Join(dir, scaffold.GameFile), console.ShellWord(dir))
		return err
	}
	return cmd
}
