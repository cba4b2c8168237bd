package games

import (
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/builtin/checkers/endgame"
	"github.com/kingmaker/kingmaker/internal/classic"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func checkersCatalog() Catalog {
	game := checkers.Game{}
	return Catalog{{
		Rules:   game,
		Encoder: encode.Checkers(),
		Classic: func(options *Options) bots.Factory { return bots.Lookahead(game, classic.Checkers, options.Search()) },
		Board:   checkersBoard,
		Models:  shippedModels("checkers"),

		Endgames: endgame.NewCache(endgame.UserDir()),
	}}
}
