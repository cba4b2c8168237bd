package pgn

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/rules"
)

// checkVariant refuses tags that name another game, and reports whether they
// name this one.
func checkVariant(tags Tags, game rules.Game) (named bool, err error) {
	notation := rules.NotationOf(game)
	for _, name := range [...]string{"GameType", "Variant", notation.Tag} {
		value := tags.Get(name)
		if value == "" || value == "?" {
			continue
		}
		if name == "GameType" { // a description of the board may follow the number
			value, _, _ = strings.Cut(value, ",")
		}
		if named = true; strings.EqualFold(value, notation.Value) ||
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

// identify picks the game that entries belong to: by their tags, then by how many
// of their moves are legal, then by the file's extension, then the catalog's first.
func identify(entries []*Entry, path string, candidates []rules.Game) int {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
	evidence := func(game rules.Game) []int {
		var tagged, plies, ending int
		for _, e := range entries {
			// A value such as "Standard" suits several games, and so proves nothing.
			value := cmp.Or(e.Tags.Get("GameType"), e.Tags.Get("Variant"))
			if named, _ := checkVariant(e.Tags, game); named && !slices.Contains(rules.NotationOf(game).Aliases, strings.ToLower(value)) {
				tagged++
			}
			var g Game
			if _ = e.play(&g, game); g.Record != nil { // moves before a fault count too
				plies += 1 + len(g.Record.Moves())
			}
		}
		if Extension(game) == extension {
			ending++
			if _, own := game.(rules.Notated); own { // the others borrow it, and need their tag
				ending++
			}
		}
		return []int{tagged, plies, ending}
	}
	best, most := 0, evidence(candidates[0])
	for i, game := range candidates[1:] {
		if own := evidence(game); slices.Compare(own, most) > 0 {
			best, most = i+1, own
		}
	}
	return best
}
