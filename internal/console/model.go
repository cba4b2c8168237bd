package console

import "github.com/kingmaker/kingmaker/internal/formats/spec"

// NamesModel reports whether a bot's spec names a model, which then says what the game is.
func NamesModel(botSpec string) bool {
	name, options, _ := spec.Parse(botSpec) // a bad spec is reported when its bot is made
	return options["model"] != "" && (name != "mcts" || options["model"] != "none")
}
