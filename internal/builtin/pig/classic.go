// Package pig holds the hand-written bot of pig.
package pig

import (
	"math"

	"github.com/kingmaker/kingmaker/kit"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	goal = 100
	// A turn that is held at holdAt brings meanTurn points, and no other rule brings more.
	holdAt, meanTurn = 20, 8
	// pointAtStart is what a point of lead is worth, in logits. It grows as the race gets shorter.
	pointAtStart = 0.03
)

// Evaluate judges a position for its mover, as a race in which to have the move is half a turn.
func Evaluate(state rules.State) int {
	p := kit.PositionOf(state)
	total := float64(p.Counter("turn total", p.Mover()))
	own := float64(p.Counter("score", p.Mover())) + total + meanTurn*max(0, 1-total/holdAt)
	other := float64(p.Counter("score", p.Opponent())) + meanTurn/2
	left := max(goal-(own+other)/2, meanTurn)
	return int(nn.UnitsPerLogit * pointAtStart * (own - other) * math.Sqrt(goal/left))
}
