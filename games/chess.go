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
		Tune: func(s *Settings) {
			// Greedy mates random in nine games of ten, which teaches the worth of material.
			s.FirstGames = 6000
			// Games are longer than in checkers, and samples wider and dearer to learn.
			s.Games, s.Nodes, s.NodeGrowth, s.MaxNodes = 300, 40, 3, 2000
			s.PolicyReuse, s.PolicyBatch, s.Rate, s.PolicyRate = 1, 1024, 0.005, 0.005
		},
		Models: shippedModels("chess"),
	}}
}
