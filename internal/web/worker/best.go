package worker

import (
	"context"
	"errors"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

// A question is what play best takes. With it a page's bots can be compared with that command's.
type question struct {
	Bot      string `json:"bot"`
	Position string `json:"position"`
	Seed     uint64 `json:"seed"`
}

type bestMove struct {
	Move    string  `json:"move"`
	Depth   int     `json:"depth"`
	Nodes   int64   `json:"nodes"`
	Seconds float64 `json:"seconds"`
}

func (q question) answer(ctx context.Context, d *games.Definition) (best bestMove, err error) {
	var start rules.State
	if q.Position != "" {
		if start, err = d.Rules.ParsePosition(q.Position); err != nil {
			return best, err
		}
	}
	record := rules.NewRecord(d.Rules, start)
	if len(record.Legal()) == 0 {
		return best, errors.New("there is no move, since the game is over")
	}
	player, err := players.Load(d, q.Bot)
	if err != nil {
		return best, err
	}
	bot, err := player.Start(q.Seed)
	if err != nil {
		return best, err
	}
	defer bot.Close()
	began := time.Now()
	choice, err := bot.Move(ctx, record)
	if err != nil {
		return best, err
	}
	return bestMove{d.Rules.FormatMove(record.State(), choice.Move), choice.Depth, choice.Nodes, time.Since(began).Seconds()}, nil
}
