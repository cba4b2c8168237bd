package games

import (
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/classic"
	"github.com/kingmaker/kingmaker/rules/yali"
)

func yaliCatalog() Catalog {
	return Catalog{
		yaliDefinition(yali.Game{}, "yali-basic"),
		yaliDefinition(yali.Game{Advanced: true}, "yali-advanced"),
	}
}

// yaliDefinition has no move cap, since the rules end every game.
func yaliDefinition(game yali.Game, models string) *Definition {
	return &Definition{
		Rules:   game,
		Encoder: encode.YALi(),
		// The bot takes noise itself, since its edge moves are never random.
		Classic: func(options *Options) bots.Factory { return classic.YALi(options.Probability("noise", 0.25)) },
		Board:   yaliBoard,
		Tune: func(s *Settings) {
			s.FirstBots = []string{"random", "greedy"}
			// Games are long, and have many moves to choose from.
			s.FirstGames, s.Games, s.Nodes, s.NodeGrowth = 1500, 300, 40, 1
			s.ValueHidden, s.GameGrowth, s.MaxGames = 128, 5, 1500
			s.PolicyReuse, s.PolicyBatch, s.Rate, s.PolicyRate = 1, 1024, 0.005, 0.005
		},
		Models: shippedModels(models),
	}
}
