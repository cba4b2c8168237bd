package mcts

import (
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
	"github.com/kingmaker/kingmaker/rules/yali"
)

func TestPlayoutsPreferGainsOnlyWhereRandomMovesGoNowhere(t *testing.T) {
	// shortfall is the most by which a playout's move may gain less than the best, or -1 for no bound.
	for game, shortfall := range map[rules.Game]int{yali.Game{}: 0, gametest.Must(cc.New(2)): raceNoise - 1, chess.Game{}: -1} {
		p, s, lots, worst := Playouts(game).(*playouts), game.Start(), seed.NewQuick(1), 0
		for range 60 {
			p.moves = s.AppendMoves(p.moves[:0])
			if len(p.moves) == 0 {
				break
			}
			gain := s.(rules.Gainer).Gain
			m, best := p.choose(s, &lots), slices.MaxFunc(p.moves, func(a, b rules.Move) int { return gain(a) - gain(b) })
			worst = max(worst, gain(best)-gain(m))
			s.Play(s, m)
		}
		if shortfall >= 0 && worst > shortfall || shortfall < 0 && worst < raceNoise {
			t.Errorf("in %s, a playout passed over a gain of at most %d", game.Name(), worst)
		}
	}
}
