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
			s.FirstGames = 3000
			// There is much to learn from even the shallowest search, and samples are scarce
			// for so many weights, which therefore decay faster.
			s.Games, s.GameGrowth, s.MaxGames, s.Nodes, s.MaxNodes = 600, 10, 2000, 10, 2000
			s.ValueHidden, s.Lambda, s.Rate, s.WeightDecay = 128, 0.7, 0.008, 0.1
			s.PolicyReuse, s.PolicyBatch, s.PolicyRate = 1, 1024, 0.005
		},
		Models: shippedModels("chess"),
	}}
}
