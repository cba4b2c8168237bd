package distill

import (
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A teacher scores every legal move for the mover, in logits times [nn.UnitsPerLogit]. Logits, unlike
// expected results, still tell moves apart in a game that is won or lost.
type teacher interface {
	appendScores(scores []int, record *rules.Record, rng *rand.Rand) []int
	// clear makes it as good as new.
	clear()
}

// teachers returns what makes a teacher for each worker, and the temperature of their scores:
// how much worse a move must be for the policy to like it e times less.
func teachers(game rules.Game, value *nn.Value, extraDepth int) (newTeacher func() teacher, temperature int) {
	if _, race := game.Start().(rules.Racer); race || len(game.Seats()) > 2 || rules.HasChance(game) {
		return func() teacher { return onePly{value.Clone(), game.Start(), len(game.Seats())} }, stepScore
	}
	units := alphabeta.Measure(game, value.Clone())
	temperature = units.Unit / 4
	return func() teacher {
		s := alphabeta.New(game, value.Clone(), 64<<10)
		s.Tune(units, alphabeta.Params{})
		return lookahead{s, 5 * temperature, extraDepth}
	}, temperature
}

// lookahead is the teacher of games of two seats.
type lookahead struct {
	searcher   *alphabeta.Searcher
	margin     int // below the best, past which a move only has a bound
	extraDepth int
}

func (t lookahead) clear() { t.searcher.Clear() }

func (t lookahead) appendScores(scores []int, record *rules.Record, rng *rand.Rand) []int {
	// A second ply shows the answers to a move, but its cost is the square of their number.
	const mostForTwoPlies = 12
	depth := 2
	if len(record.Legal()) > mostForTwoPlies {
		depth = 1
	}
	return t.searcher.AppendScores(scores, record, depth+t.extraDepth, t.margin, rng)
}

// In a race a step of progress counts a little, so that a seat whose place is sure still goes home.
const stepScore, sureScore = nn.UnitsPerLogit / 16, 8 * nn.UnitsPerLogit

// onePly is the teacher of races and of games of many seats or with dice, where alpha-beta is of no use.
type onePly struct {
	value *nn.Value
	child rules.State
	seats int
}

func (onePly) clear() {}

func (t onePly) appendScores(scores []int, record *rules.Record, _ *rand.Rand) []int {
	s := record.State()
	racer, _ := s.(rules.Racer)
	for _, m := range record.Legal() {
		t.child.Play(s, m)
		var score int
		switch after := (s.Seat() - t.child.Seat() + t.seats) % t.seats; {
		case t.child.Over():
			score = int(sureScore * (2*t.child.Outcome().Scores[s.Seat()] - 1))
		case t.seats == 2 && after == 1:
			score = -t.value.Evaluate(t.child)
		default:
			score = int(t.value.Outputs(t.child)[after])
		}
		if racer != nil {
			score += stepScore * racer.Gain(m)
		}
		scores = append(scores, score)
	}
	return scores
}
