// Package pig is the race to 100 with one die.
package pig

import (
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/kit"
)

const goal = 100

// Catalog lists the game.
func Catalog() games.Catalog { return kit.Catalog(game) }

func game(*kit.Options) kit.Game {
	return kit.Game{
		Name: "pig",
		HowToPlay: "Roll the die as often as you dare, and add it to your turn's total. Hold to bank that total and end your turn.\n" +
			"A 1 loses the total, and ends your turn too. The first to reach 100 wins.",
		Seats: []string{"Red", "Blue"}, Names: []string{"roll", "hold"}, Die: 6,
		Counters: []kit.Counter{{Name: "score", Max: goal}, {Name: "turn total", Max: goal}},
		Moves:    moves, Play: play, End: end,
	}
}

func moves(p *kit.Position, list []kit.Move) []kit.Move {
	list = append(list, p.Named("roll"))
	if p.Counter("turn total", p.Mover()) > 0 {
		list = append(list, p.Named("hold"))
	}
	return list
}

func play(p *kit.Position, m kit.Move) {
	me := p.Mover()
	switch {
	case m == p.Named("roll"):
		p.Roll(me) // play is then called again, with the face that has come up
	case m == p.Named("hold"):
		p.AddCounter("score", me, p.Counter("turn total", me))
		p.SetCounter("turn total", me, 0)
	case m.Face() == 1:
		p.SetCounter("turn total", me, 0)
	default:
		p.AddCounter("turn total", me, m.Face())
		p.Again()
	}
}

func end(p *kit.Position, _ bool) kit.Result {
	for seat := range 2 {
		if p.Counter("score", seat)+p.Counter("turn total", seat) >= goal {
			return kit.Win(seat, "100 points")
		}
	}
	return kit.PlayOn()
}
