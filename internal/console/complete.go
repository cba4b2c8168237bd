package console

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kingmaker/kingmaker/games"
)

// Suggest has the shell complete a flag with some words. Without it, --game is completed
// with games, --bot with bots, any other text with files, and a number with nothing.
func Suggest(cmd *cobra.Command, flag string, words ...string) {
	SuggestBy(cmd, flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// SuggestBy is Suggest for words that depend on what has been typed.
func SuggestBy(cmd *cobra.Command, flag string, words cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, words); err != nil {
		panic(err) // the name is a constant
	}
}

func suggestDefaults(root *cobra.Command, catalog games.Catalog) {
	var names []string
	for _, d := range catalog {
		names = append(names, d.Rules.Name())
	}
	for _, cmd := range Commands(root) {
		if cmd.ValidateArgs(nil) == nil && cmd.ValidateArgs([]string{""}) != nil && cmd.ValidArgsFunction == nil {
			cmd.ValidArgsFunction = cobra.NoFileCompletions // it takes no arguments
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			switch _, done := cmd.GetFlagCompletionFunc(flag.Name); {
			case done:
			case flag.Name == "game":
				Suggest(cmd, flag.Name, names...)
			case flag.Name == "bot":
				SuggestBy(cmd, flag.Name, Bots())
			case !strings.HasPrefix(flag.Value.Type(), "string"):
				Suggest(cmd, flag.Name)
			}
		})
	}
}

// Bots completes a bot's spec: its name or one of others, then its options, then a model's path.
func Bots(others ...string) cobra.CompletionFunc {
	const limits = "depth nodes time "
	bots := []struct{ name, options string }{
		{"search", limits + "pace hash threads model tables"}, {"policy", "model"}, {"classic", limits + "pace hash threads"},
		{"greedy", ""}, {"random", ""}, {"first", ""}, {"uci", limits + "cmd timeout"},
	}
	return func(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
		name, _, hasOptions := strings.Cut(typed, ":")
		if !hasOptions {
			for _, bot := range bots {
				words = append(words, bot.name)
			}
			return append(words, others...), cobra.ShellCompDirectiveNoFileComp
		}
		head := typed[:max(len(name), strings.LastIndex(typed, ","))+1]
		if path, isPath := strings.CutPrefix(typed[len(head):], "model="); isPath {
			found, _ := filepath.Glob(path + "*") // a bad pattern finds nothing
			for _, file := range found {
				words = append(words, head+"model="+file)
			}
		}
		for _, bot := range bots {
			for key := range strings.FieldsSeq(bot.options + " noise") {
				if word := head + key + "="; bot.name == name && len(word) > len(typed) {
					words = append(words, word)
				}
			}
		}
		return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
}
