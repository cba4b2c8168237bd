package balance

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// A seat draws lots in the first variedMoves positions that have nearly equal moves among their best variedLines.
	variedMoves, variedLines = 5, 4
	// nearlyEqual is in logits of the expected result: in a level game, the four percentage points that
	// an analysis does not yet call an inaccuracy.
	nearlyEqual = 0.16
)

// varied gives a thinker that would always play one game some others.
func varied(thinker bots.Bot, s players.Spec, game rules.Game, lotSeed uint64) bots.Bot {
	analyzer, searches := thinker.(bots.Analyzer)
	if !searches || s.Model == players.NoModel || rules.HasChance(game) {
		return thinker
	}
	limits := s.Limits()
	limits.Lines, limits.Nodes = variedLines, variedLines*limits.Nodes // so that each line is seen as deep as usual
	return &variedBot{Bot: thinker, analyzer: analyzer, limits: limits, lots: seed.Rand(lotSeed), left: variedMoves}
}

type variedBot struct {
	bots.Bot
	analyzer bots.Analyzer
	limits   bots.Limits
	lots     *rand.Rand
	left     int
}

func (b *variedBot) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	if b.left == 0 || len(record.Legal()) == 1 {
		return b.Bot.Move(ctx, record)
	}
	best := b.analyzer.Analyze(ctx, record, b.limits, nil)
	moves := []rules.Move{best.Move}
	for _, other := range best.Others {
		// Between two forced results only a quicker one differs, and their logits may be infinite.
		if other.Mate == best.Mate && (other.Score == best.Score || logit(best.Score)-logit(other.Score) <= nearlyEqual) {
			moves = append(moves, other.Move)
		}
	}
	if len(moves) > 1 {
		b.left--
	}
	return bots.Choice{Move: moves[b.lots.IntN(len(moves))], Nodes: best.Nodes}, ctx.Err()
}

func logit(score float32) float64 { return math.Log(float64(score) / float64(1-score)) }
