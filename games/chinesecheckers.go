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
	s.FirstGames = 12000 / players
}
