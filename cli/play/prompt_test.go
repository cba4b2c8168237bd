package play

import (
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/kit"
)

func TestALegalMoveComesBeforeACommand(t *testing.T) {
	wide := kit.Catalog(func(*kit.Options) kit.Game {
		return kit.Game{
			Name: "wide", Board: kit.Squares(17, 1), Gravity: true,
			Moves: func(p *kit.Position, moves []kit.Move) []kit.Move { return kit.AppendDrops(moves, p.Empty()) },
			Play:  func(p *kit.Position, m kit.Move) { p.Put(m.To(), p.Mover()); p.Again() },
			End:   func(*kit.Position, bool) kit.Result { return kit.PlayOn() },
		}
	})[0]
	out, err := playTyping(t, wide, "h\nq\nq\na\n", "--bot=random")
	if err != nil || !strings.Contains(out, "plays h") || !strings.Contains(out, "plays q") || strings.Contains(out, "plays a") {
		t.Errorf("got %v, and\n%s", err, out)
	}
}
