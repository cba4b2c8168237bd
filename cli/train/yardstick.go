package train

import (
	"context"
	"fmt"
	"time"

	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/train"
)

// A run's Elo is against its own past, and so can soar while the bot stays weak. The yardstick is
// an opponent that is the same for every run. The match is timed, and has no say in the model.
const (
	yardstickBot  = players.MCTS + ":model=" + players.NoModel
	yardstickTime = 2 * time.Millisecond
	// The match takes about this share of the run's CPU time, in at least one round.
	yardstickShare     = 0.03
	mostYardstickGames = 200
)

// A yardstick is how the run's search did in that match.
type yardstick struct {
	Bot   string  `json:"bot"`
	Games int     `json:"games"`
	Score float64 `json:"score"`
	// lost says that the match has shown it to be the weaker.
	lost bool
}

func playYardstick(ctx context.Context, o train.RunOptions, last train.Generation) (*yardstick, error) {
	limit := ",time=" + yardstickTime.String()
	search, err := players.Load(o.Game, botSpec(nn.ValueKind, o.Dir)+limit)
	if err != nil {
		return nil, err
	}
	opponent, err := players.Load(o.Game, yardstickBot+limit)
	if err != nil {
		return nil, err
	}
	const longer = 1.5 // than the games of self-play, which end early
	games := yardstickShare * last.CPUSeconds / (longer * max(last.GameLength, 1) * yardstickTime.Seconds())
	match := arena.Match{Game: o.Game, A: search, B: opponent, Games: int(max(1, min(games, mostYardstickGames))), Seed: o.Seed, Workers: o.Workers}
	result, err := match.Play(ctx)
	return &yardstick{yardstickBot + limit, result.Games, result.Score(), result.Superiority() < 0.05}, err
}

func (y *yardstick) String() string {
	text := fmt.Sprintf("At %s a move each, it scores %s over %d games against %s, which has learned nothing.\n",
		yardstickTime, display.Percent(y.Score, 0), y.Games, yardstickBot)
	if y.lost {
		text += "It lost that match: so far, a search with no network plays this game better.\n"
	}
	return text
}
