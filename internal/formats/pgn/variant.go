package pgn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/rules"
)

// neutralVariants are values of a Variant tag that suit any game.
var neutralVariants = []string{"", "?", "standard", "normal", "from position", "fromposition"}

// checkVariant refuses tags that name another game, and reports whether they
// name this one.
func checkVariant(tags Tags, game rules.Game) (named bool, err error) {
	notation := rules.NotationOf(game)
	for _, name := range [...]string{"GameType", "Variant", notation.Tag} {
		value := tags.Get(name)
		if slices.Contains(neutralVariants, strings.ToLower(value)) {
			continue
		}
		if name == "GameType" { // a description of the board may follow the number
			value, _, _ = strings.Cut(value, ",")
		}
		named = true
		if strings.EqualFold(value, notation.Value) ||
			slices.Contains(notation.Aliases, strings.ToLower(value)) || specFits(value, game) {
			continue
		}
		if notation.Relative != nil {
			if other := notation.Relative(value, nil); other != "" {
				return false, fmt.Errorf("%s %.40q is %s, not %s", name, value, other, game.Name())
			}
		}
		return false, fmt.Errorf("%s %.40q is another game than %s", name, value, game.Name())
	}
	return named, nil
}

// specFits reports whether text is the game's spec, perhaps without some options.
func specFits(text string, game rules.Game) bool {
	name, options, err := spec.Parse(strings.ToLower(text))
	ownName, own, _ := spec.Parse(strings.ToLower(game.Name()))
	for key, value := range options {
		if own[key] != value {
			return false
		}
	}
	return err == nil && strings.ReplaceAll(name, " ", "-") == ownName
}
