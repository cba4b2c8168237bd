package console

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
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
				SuggestBy(cmd, flag.Name, Bots(catalog))
			case !strings.HasPrefix(flag.Value.Type(), "string"):
				Suggest(cmd, flag.Name)
			}
		})
	}
}

// Bots completes a bot's spec: its name or one of others, then its options, then a model's path.
// The names are those of the game that --game gives.
func Bots(catalog games.Catalog, others ...string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
		gameSpec, _ := cmd.Flags().GetString("game")
		d, err := catalog.Find(gameSpec)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		name, _, hasOptions := strings.Cut(typed, ":")
		if !hasOptions || !slices.Contains(players.Kinds(d), name) {
			return append(players.Kinds(d), others...), cobra.ShellCompDirectiveNoFileComp
		}
		head := typed[:max(len(name), strings.LastIndex(typed, ","))+1]
		if key, path, hasValue := strings.Cut(typed[len(head):], "="); hasValue && (key == "model" || key == "book") {
			found, _ := filepath.Glob(path + "*") // a bad pattern finds nothing
			for _, file := range found {
				words = append(words, head+key+"="+file)
			}
		}
		for _, key := range players.Keys(d, name) {
			if word := head + key + "="; len(word) > len(typed) && !strings.Contains(key, ".") {
				words = append(words, word)
			}
		}
		return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
}
