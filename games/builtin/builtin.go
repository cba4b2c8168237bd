// Package builtin has the games that come with Kingmaker. A program for a game of your own
// does not need it.
package builtin

import (
	"slices"
	"strconv"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/fourinarow"
	"github.com/kingmaker/kingmaker/games/gomoku"
	"github.com/kingmaker/kingmaker/games/hex"
	"github.com/kingmaker/kingmaker/games/othello"
	"github.com/kingmaker/kingmaker/games/pig"
	"github.com/kingmaker/kingmaker/internal/builtin/backgammon"
	"github.com/kingmaker/kingmaker/internal/builtin/checkers"
	"github.com/kingmaker/kingmaker/internal/builtin/chess"
	"github.com/kingmaker/kingmaker/internal/builtin/chinesecheckers"
	"github.com/kingmaker/kingmaker/internal/builtin/draughts"
	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/internal/builtin/yali"
	"github.com/kingmaker/kingmaker/rules"
	backgammonrules "github.com/kingmaker/kingmaker/rules/backgammon"
	checkersrules "github.com/kingmaker/kingmaker/rules/checkers"
	chessrules "github.com/kingmaker/kingmaker/rules/chess"
	starrules "github.com/kingmaker/kingmaker/rules/chinesecheckers"
	draughtsrules "github.com/kingmaker/kingmaker/rules/draughts"
	yalirules "github.com/kingmaker/kingmaker/rules/yali"
)

// Catalog returns the games that come with Kingmaker. Each call makes new definitions,
// which the caller may change.
func Catalog() games.Catalog {
	return slices.Concat(
		checkersGames(), chineseCheckersGames(), chessGames(), yaliGames(), draughtsGames(),
		kitGames(), backgammonGames(),
	)
}

// kitGames have nothing but their rules and their models.
func kitGames() games.Catalog {
	folders := map[string]string{
		"four-in-a-row": "four-in-a-row", "othello": "othello", "gomoku": "gomoku", "pig": "pig",
		"hex:size=9,swap=true": "hex", "hex:size=9,swap=false": "hex-no-swap",
	}
	catalog := slices.Concat(fourinarow.Catalog(), othello.Catalog(), hex.Catalog(), gomoku.Catalog(), pig.Catalog())
	for _, d := range catalog {
		if folder, ships := folders[d.Rules.Name()]; ships {
			d.Models = shippedModels(folder)
		}
	}
	return catalog
}

// The games below are not on the kit. Each has its parts in its folder under internal/builtin.

func checkersGames() games.Catalog {
	game := checkersrules.Game{}
	return games.Catalog{{
		Rules:    game,
		Aliases:  []string{"american", "english", "checkers:rules=american", "checkers:rules=english", "draughts:rules=american", "draughts:rules=english"},
		Encoder:  encode.Checkers(),
		Classic:  lookahead(game, checkers.Evaluate),
		Layout:   checkers.Layout(),
		Board:    checkers.Draw,
		Tune:     checkers.Tune,
		Models:   shippedModels("checkers"),
		Endgames: endgame.NewCache(endgame.Checkers(), endgame.UserDir()),
	}}
}

func chineseCheckersGames() (catalog games.Catalog) {
	for players := 2; players <= rules.MaxSeats; players++ {
		game, err := starrules.New(players)
		if err != nil {
			panic(err) // the number is in range
		}
		encoders := []encode.Encoder{encode.ChineseCheckers(game), encode.ChineseCheckersReach(game)}
		if players > 2 { // where the search is too shallow to find the hops by itself
			slices.Reverse(encoders)
		}
		catalog = append(catalog, &games.Definition{
			Rules:   game,
			Encoder: encoders[0], OtherEncoders: encoders[1:],
			Classic: func(options *games.Options) bots.Factory { return chinesecheckers.Classic(game, options) },
			Layout:  chinesecheckers.Layout(game),
			Board:   chinesecheckers.Drawing(game),
			MoveCap: chinesecheckers.MoveCap(players),
			Models:  shippedModels("chinese-checkers-" + strconv.Itoa(players)),
		})
	}
	return catalog
}

func chessGames() games.Catalog {
	game := chessrules.Game{}
	return games.Catalog{{
		Rules:         game,
		Encoder:       encode.ChessActivity(),
		OtherEncoders: []encode.Encoder{encode.Chess()},
		Classic:       lookahead(game, chess.Evaluate),
		Layout:        chess.Layout(),
		Board:         chess.Draw,
		Tune:          chess.Tune,
		Models:        shippedModels("chess"),
	}}
}

func yaliGames() (catalog games.Catalog) {
	for _, name := range []string{"basic", "advanced"} {
		game := yalirules.Game{Advanced: name == "advanced"}
		catalog = append(catalog, &games.Definition{
			Rules:   game,
			Encoder: encode.YALi(),
			// The bot takes noise itself, since its edge moves are never random.
			Classic: func(options *games.Options) bots.Factory { return yali.Classic(options.Probability("noise", 0.25)) },
			Layout:  yali.Layout(game),
			Board:   yali.Draw,
			Models:  shippedModels("yali-" + name),
		})
	}
	return catalog
}

func draughtsGames() (catalog games.Catalog) {
	for _, game := range draughtsrules.Games() {
		catalog = append(catalog, &games.Definition{
			Rules:    game,
			Aliases:  draughts.Aliases(game),
			Encoder:  encode.Draughts(game),
			Layout:   draughts.Layout(game),
			Board:    draughts.Drawing(game),
			Classic:  lookahead(game, draughts.Evaluation(game)),
			Models:   shippedModels("draughts-" + game.Rules()),
			Endgames: endgame.NewCache(endgame.Draughts(game), endgame.UserDir()),
		})
	}
	return catalog
}

func backgammonGames() games.Catalog {
	game := backgammonrules.Game{}
	return games.Catalog{{
		Rules:   game,
		Encoder: encode.Backgammon(),
		Layout:  backgammon.Layout(),
		Board:   backgammon.Draw,
		MoveCap: 2000, // which only two bots reach that hit whatever they can
		Classic: lookahead(game, backgammon.Evaluate),
		Models:  shippedModels("backgammon"),
	}}
}

func lookahead(game rules.Game, evaluate func(rules.State) int) func(*games.Options) bots.Factory {
	return func(options *games.Options) bots.Factory { return bots.Lookahead(game, evaluate, options.Search()) }
}
