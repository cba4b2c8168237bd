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
		// Greedy mates random in nine games of ten, which teaches the worth of material.
		// Games are longer and slower than in checkers, so fewer fill the same time.
		Tune:   func(s *Settings) { s.FirstGames, s.FirstBots = 6000, []string{"random", "greedy"} },
		Models: shippedModels("chess"),
	}}
}
