package train

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/kit"
)

// inARow is tic-tac-toe that is won by a row of some length.
func inARow(length int) *games.Definition {
	return kit.Catalog(func(*kit.Options) kit.Game {
		return kit.Game{
			Name: "rows", Board: kit.Squares(4, 4),
			Moves: func(p *kit.Position, moves []kit.Move) []kit.Move { return kit.AppendDrops(moves, p.Empty()) },
			Play:  func(p *kit.Position, m kit.Move) { p.Put(m.To(), p.Mover()) },
			End: func(p *kit.Position, stuck bool) kit.Result {
				if stuck || p.InARow(p.Opponent(), length) {
					return kit.Lose(p.Mover(), "row")
				}
				return kit.PlayOn()
			},
		}
	})[0]
}

func TestARunDoesNotGoOnUnderOtherRules(t *testing.T) {
	var notes string
	o := tinyRun(t, 0, &notes)
	for _, step := range []struct {
		length int
		force  bool
		want   string
	}{{3, false, "<nil>"}, {3, false, "<nil>"}, {4, false, "the rules of rows have changed"}, {4, true, "<nil>"}} {
		o.Game, o.Force = inARow(step.length), step.force
		if _, err := Run(t.Context(), o); !strings.Contains(fmt.Sprint(err), step.want) {
			t.Errorf("%+v: got %v", step, err)
		}
	}
}
