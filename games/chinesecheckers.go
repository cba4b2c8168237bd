package games

import (
	"strconv"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/classic"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

// chineseTurnCap is each player's share of the move cap. The greedy bot is home in
// about 60 turns, and the classic one in 40.
const chineseTurnCap = 120

func chineseCheckersCatalog() Catalog {
	var catalog Catalog
	for players := 2; players <= rules.MaxSeats; players++ {
		game, err := chinesecheckers.New(players)
		if err != nil {
			panic(err) // the number is in range
		}
		catalog = append(catalog, &Definition{
			Rules:   game,
			Encoder: encode.ChineseCheckers(game),
			Classic: func(options *Options) bots.Factory { return chineseClassic(game, options) },
			Board:   func(s rules.State, view View) string { return chineseBoard(game, s, view) },
			MoveCap: chineseTurnCap * players,
			Tune:    func(s *Settings) { chineseTune(s, players) },
			Models:  shippedModels("chinese-checkers-" + strconv.Itoa(players)),
		})
	}
	return catalog
}

func chineseClassic(game chinesecheckers.Game, options *Options) bots.Factory {
	style := classic.ChineseStyle(options.Choice("style", string(classic.Lookahead),
		string(classic.Farthest), string(classic.Rear), string(classic.Varied), string(classic.Disuse)))
	turns := 1
	if style == classic.Lookahead {
		turns = options.Int("turns", 2, 1, classic.ChineseMaxTurns)
	}
	return classic.ChineseCheckers(game, style, turns)
}

func chineseTune(s *Settings, players int) {
	// Random play never finishes, so generation 0 is greedy, with noise for variety.
	s.FirstBots = []string{"greedy:noise=0.05", "greedy:noise=0.15"}
	s.FirstGames = 4000 / players

	// A turn has some sixty moves, so the teacher looks one ply ahead. A sample has
	// so many features that learning it costs nearly as much as playing it.
	s.ValueHidden, s.Games, s.GameGrowth, s.MaxGames = 128, 1200/players, 24/players, 6000/players
	s.Nodes, s.NodeGrowth, s.MaxNodes = 1, 0, 1
	s.Reuse, s.PolicyReuse, s.PolicyBatch, s.Rate, s.PolicyRate = 2, 0.5, 1024, 0.005, 0.005
	s.OpeningPlies, s.LongOpeningPlies = 3*players, 10*players

	// A discount pays whoever is behind for dragging the game out.
	s.Discount = 1
	if players == 2 {
		s.Discount = 0.999
	}
}
