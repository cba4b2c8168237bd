package roster

import (
	"fmt"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// mostNodes is the search of the highest level, and of the runs.
const mostNodes = 2_000_000

// A level is a search of some nodes, or of some simulations where playouts must serve, with the
// chance of a careless move instead. BenchmarkLevels measures that they are in order.
type level struct {
	name               string
	nodes, simulations int64
	careless           float64
}

var levels = [...]level{
	{"beginner", 1, 20, 0.6},
	{"casual", 30, 100, 0.3},
	{"club", 400, 600, 0.05},
	{"expert", 10_000, 5000, 0},
	{"master", mostNodes, mostNodes, 0},
}

func levelBots(d *games.Definition) (list []*Bot) {
	var shared Bot // so that the levels load each network once
	if d.Ships(nn.PolicyKind) {
		shared.setPolicy(d, "")
	}
	if d.Ships(nn.ValueKind) {
		shared.setValue(d, "")
	}
	strongest := players.Strongest(d)
	for i, l := range levels {
		bot, below := shared, len(levels)-1-i
		bot.ID, bot.Kind, bot.Name, bot.Level = fmt.Sprint("level-", i+1), "level", l.name, i+1
		bot.Evaluates = strongest.Searches && l.careless == 0
		s := limited(strongest, l.nodes)
		if s.Kind == players.MCTS {
			s = limited(strongest, l.simulations)
		}
		if s.Name, s.Noise, s.Careless = bot.ID, l.careless, true; below > 0 {
			s.Pieces = new(0) // perfect endings are the master's alone
		}
		// With no search, or with dice or many seats where a longer one gains little, care tells the levels apart.
		if !s.Searches || rules.HasChance(d.Rules) || len(d.Rules.Seats()) > 2 {
			s.Noise += 0.05 * float64(below)
		}
		bot.player = lazyPlayer(d, s)
		list = append(list, &bot)
	}
	list[len(list)-1].analyst = lazyAnalyst(d, players.Analyst(d))
	return list
}
