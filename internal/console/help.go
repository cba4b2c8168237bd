package console

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/players"
)

// helpWidth is where the description of a flag wraps.
const helpWidth = 100

func addHelp(root *cobra.Command, catalog games.Catalog) {
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", fmt.Sprintf(".FlagUsagesWrapped %d ", helpWidth)))
	var names []string
	for _, d := range catalog {
		if name := spec.Name(d.Rules.Name()); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, cmd := range Commands(root) {
		cmd.Example = examplesFor(catalog, cmd.Example)
		if flag := cmd.Flags().Lookup("workers"); flag != nil {
			flag.DefValue = "0" // which keeps this machine's count out of the help
		}
		if flag := cmd.Flags().Lookup("game"); flag != nil && flag.Usage == "" {
			flag.Usage = fmt.Sprintf("the `game`, as name[:key=value,…]: %s (default: that of the model or file given, or else %s)",
				strings.Join(names, ", "), names[0])
		}
	}
	helpCommand(root)
}

var (
	exampleGame     = regexp.MustCompile(`--game (\S+)`)
	examplePosition = regexp.MustCompile(`--position "([^"]*)"`)
	exampleClassic  = regexp.MustCompile(`\bclassic(:[\w=,.]+)?`)
)

// examplesFor leaves out the examples that name a game or a position that a program with
// its own games does not have. Where its game lacks an example's classic bot, playouts take that place.
func examplesFor(catalog games.Catalog, examples string) string {
	group := func(form *regexp.Regexp, line string) string {
		if found := form.FindStringSubmatch(line); found != nil {
			return found[1]
		}
		return ""
	}
	var kept []string
	for line := range strings.SplitSeq(examples, "\n") {
		d, err := catalog.Find(group(exampleGame, line))
		if position := group(examplePosition, line); err == nil && position != "" {
			_, err = d.Rules.ParsePosition(position)
		}
		if err != nil {
			continue
		}
		kept = append(kept, exampleClassic.ReplaceAllStringFunc(line, func(bot string) string {
			if _, err := players.Parse(d, bot); err == nil {
				return bot
			}
			return "mcts:model=none" + strings.Replace(strings.TrimPrefix(bot, players.Classic), ":", ",", 1)
		}))
	}
	return strings.Join(kept, "\n")
}

// helpCommand changes cobra's own command, to which an unknown topic is no error.
func helpCommand(root *cobra.Command) {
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
