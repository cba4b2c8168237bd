package games

import (
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/classic"
	"github.com/kingmaker/kingmaker/rules/chess"
)

func chessCatalog() Catalog {
	game := chess.Game{}
	return Catalog{{
		Rules:   game,
		Encoder: encode.Chess(),
		Classic: func(options *Options) bots.Factory { return bots.Lookahead(game, classic.Chess, options.Search()) },
		Board:   chessBoard,
		Models:  shippedModels("chess"),
	}}
}
