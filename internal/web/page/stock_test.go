package page_test

import (
	"slices"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/games/pig"
	"github.com/kingmaker/kingmaker/internal/builtin/backgammon"
	bg "github.com/kingmaker/kingmaker/rules/backgammon"
)

func stockGames() games.Catalog {
	return slices.Concat(builtin.Catalog(), pig.Catalog(), games.Catalog{{Rules: bg.Game{}, Layout: backgammon.Layout()}})
}
