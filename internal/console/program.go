package console

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
)

// Program builds a command tree on a catalog, and adds what both programs have:
// --version, the commands help and completion, and news of endgame tables being built.
func Program(catalog games.Catalog, build func(games.Catalog) *cobra.Command) (root *cobra.Command) {
	root = build(watchTables(catalog, func() *cobra.Command { return root }))
	root.AddCommand(completionCommand(root))
	for _, cmd := range root.Commands() {
		explainArgs(cmd)
	}
	versionFlag(root)
	addHelp(root)
	suggestDefaults(root, catalog)
	return root
}

// Commands lists a command and all those under it.
func Commands(root *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{root}
	for _, sub := range root.Commands() {
		all = append(all, Commands(sub)...)
	}
	return all
}

// explainArgs rewords a wrong number of arguments, which is all that Args may check.
func explainArgs(cmd *cobra.Command) {
	check := cmd.Args
	if check == nil {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		for n := len(args); n >= 0; n-- {
			switch {
			case check(cmd, args[:n]) != nil:
			case n == len(args):
				return nil
			default:
				return fmt.Errorf("%q is one argument too many: write %s, with quotes round a value that has spaces", args[n], cmd.UseLine())
			}
		}
		return fmt.Errorf("an argument is missing: write %s", cmd.UseLine())
	}
}

// addHelp changes cobra's own command, to which an unknown topic is no error.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Use, help.Short, help.Long = "help [COMMAND]", "Describe a command and its flags", ""
	help.Example = "  " + root.Name() + " help completion"
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, rest, err := root.Find(topic)
		if err == nil && len(rest) > 0 {
			return fmt.Errorf("there is no command %q", strings.Join(topic, " "))
		}
		return err
	}
}
