package console

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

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
	root.SetFlagErrorFunc(explainValue)
	addHelp(root, catalog)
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

// explainValue says what a flag takes, where pflag would name the function that failed.
func explainValue(_ *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		want, known := map[string]string{
			"uint64": "a whole number, 0 or more", "int": "a whole number", "float64": "a number",
			"bool": "true or false", "duration": "a time with its unit, such as 30s or 10m",
		}[bad.GetFlag().Value.Type()]
		if _, explains := bad.GetFlag().Value.(*count); known && !explains {
			return fmt.Errorf("--%s is %q, and must be %s", bad.GetFlag().Name, bad.GetValue(), want)
		}
	}
	return err
}
