package roster

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// mostNodes is the search of the highest level, and of the runs.
const mostNodes = 2_000_000

// A level is a search of some nodes, with the chance of a careless move instead.
// BenchmarkLevels measures that they are in order.
type level struct {
	name     string
	nodes    int
	careless float64
}

var levels = [...]level{
	{"beginner", 1, 0.6},
	{"casual", 30, 0.3},
	{"club", 400, 0.05},
	{"expert", 10_000, 0},
	{"master", mostNodes, 0},
}

func levelBots(d *games.Definition) (list []*Bot) {
	var shared Bot // so that the levels load each network once
	if ships(d, nn.PolicyKind) {
		shared.setPolicy(d, "")
	}
	if ships(d, nn.ValueKind) {
		shared.setValue(d, "")
	}
	shared.Evaluates = shared.Evaluates || searches(d, "classic")
	for i, l := range levels {
		bot, below := shared, len(levels)-1-i
		bot.ID, bot.Kind, bot.Name, bot.Level = fmt.Sprint("level-", i+1), "level", l.name, i+1
		spec := "greedy"
		switch {
		case bot.value != nil && below > 0: // perfect endings are the master's alone
			spec = "search:tables=0," + searchOptions(l.nodes)
		case bot.value != nil:
			spec = "search:" + searchOptions(l.nodes)
		case bot.Evaluates:
			spec = "classic:" + searchOptions(l.nodes)
		case d.Classic != nil:
			spec = "classic"
		}
		bot.Evaluates = shared.Evaluates && l.careless == 0
		// With no search, or among many seats where a longer one gains little, care tells the levels apart.
		if !shared.Evaluates || len(d.Rules.Seats()) > 2 {
			l.careless += 0.05 * float64(below)
		}
		bot.player = &lazy[games.Player]{make: func() (games.Player, error) {
			player, err := d.Player(spec)
			player.Name, player.New = bot.ID, careless(player.New, l.careless)
			return player, err
		}}
		list = append(list, &bot)
	}
	list[len(list)-1].analyst = lazyPlayer(d, analystSpec(d))
	return list
}

// careless makes a bot play at random with some probability. Unlike bots.Noisy it
// shuns moves that lose ground, without which a weak bot would never finish a race.
func careless(factory bots.Factory, probability float64) bots.Factory {
	if probability == 0 {
		return factory
	}
	return func(botSeed uint64) (bots.Bot, error) {
		bot, err := factory(botSeed)
		if err != nil {
			return nil, err
		}
		return &carelessBot{bot, seed.Rand(botSeed, 1), probability}, nil
	}
}

type carelessBot struct {
	bots.Bot
	rng         *rand.Rand
	probability float64
}

func (b *carelessBot) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	moves := slices.Clone(record.Legal())
	if gainer, ok := record.State().(rules.Gainer); ok {
		moves = slices.DeleteFunc(moves, func(m rules.Move) bool { return gainer.Gain(m) < 0 })
	}
	if len(moves) == 0 || b.rng.Float64() >= b.probability {
		return b.Bot.Move(ctx, record)
	}
	return bots.Choice{Move: moves[b.rng.IntN(len(moves))]}, nil
}
