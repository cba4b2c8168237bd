package players

import (
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/nn"
)

// Game finds the game that gameSpec names, or where that is empty the game of the first model that
// some bots name. Its error is a [*spec.Error].
func Game(catalog games.Catalog, gameSpec string, botSpecs ...string) (*games.Definition, error) {
	for _, text := range botSpecs {
		// A bad model is left for Load to report.
		if path := namedModel(text); gameSpec == "" && path != "" {
			if net, err := nn.Load(path); err == nil {
				gameSpec = net.Game
			}
		}
	}
	d, err := catalog.Find(gameSpec)
	if err != nil {
		return nil, &spec.Error{Err: err}
	}
	return d, nil
}

// NamesModel reports whether a bot's spec names a model, which then says what the game is.
func NamesModel(botSpec string) bool { return namedModel(botSpec) != "" }

// namedModel finds a spec's model file before its game is known, and so before it can be parsed whole.
func namedModel(botSpec string) string {
	kind, values, _ := spec.Parse(botSpec) // Parse reports a bad one
	switch path := values["model"]; {
	case path == "", kind == MCTS && path == NoModel:
		return ""
	case kind == Search:
		return nn.ValueKind.File(path)
	default:
		return nn.PolicyKind.File(path)
	}
}
