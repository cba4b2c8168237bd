package table

import (
	"maps"

	"github.com/kingmaker/kingmaker/rules"
)

// A Player is somebody to whom a seat's result belongs, whoever has the seat later.
type Player struct {
	Member int    `json:"member,omitempty"`
	Bot    string `json:"bot,omitempty"`
	Name   string `json:"name,omitempty"`
}

// players are those who had the seats when the game ended or they got home, and otherwise have them now.
func (t *Table) players() []Player {
	if t.Players != nil {
		return t.Players
	}
	players := make([]Player, len(t.Seats))
	for seat, s := range t.Seats {
		players[seat] = Player{Member: s.Member, Bot: s.Bot}
		if finisher, noted := t.Finishers[seat]; noted {
			players[seat] = finisher
		} else if s.Member != 0 {
			players[seat].Name = t.member(s.Member).Name
		}
	}
	return players
}

// home reports whether a seat has finished a race.
func (t *Table) home(seat int) bool {
	race, ok := t.record.State().(rules.Racer)
	if !ok {
		return false
	}
	lowest, highest := race.ScoreRange(seat)
	return lowest == highest
}

func (t *Table) someHome() bool {
	for seat := range t.Seats {
		if t.home(seat) {
			return true
		}
	}
	return false
}

// vacant reports whether a seat waits for a player. One that is home needs none until the next game.
func (t *Table) vacant(seat int) bool {
	return t.Seats[seat].open() && (!t.home(seat) || t.Outcome() != nil)
}

// vacancies lists those seats.
func (t *Table) vacancies() (seats []int) {
	for seat := range t.Seats {
		if t.vacant(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// notePlayers ties each result that there is to whoever has played for it.
func (t *Table) notePlayers() {
	maps.DeleteFunc(t.Finishers, func(seat int, _ Player) bool { return seat < 0 || seat >= len(t.Seats) || !t.home(seat) })
	if t.Outcome() != nil {
		t.Players = t.players()
		return
	}
	t.Players = nil // a stored game may have ended under rules that its author has since changed
	for seat := range t.Seats {
		if t.home(seat) && !t.Seats[seat].open() {
			if t.Finishers == nil {
				t.Finishers = map[int]Player{}
			}
			t.Finishers[seat] = t.players()[seat]
		}
	}
}
