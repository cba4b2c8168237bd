package play

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/formats/display"
)

// An overview is what match and balance both say of their games, whoever played them.
type overview struct {
	Seats   []seatScore    `json:"seats"`
	Plies   float64        `json:"plies"`
	Endings map[string]int `json:"endings"`

	reasons []string
}

type seatScore struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	ScoreError float64 `json:"score_error"`
}

func (s seatScore) String() string { return display.GiveOrTake(s.Score, s.ScoreError) }

func newOverview(games arena.Overview, seats []string, scoreOf func(seat int) (score, margin float64)) overview {
	o := overview{Plies: games.Plies(), Endings: map[string]int{}, reasons: games.Reasons()}
	for _, reason := range o.reasons {
		o.Endings[reason] = games.Endings[reason]
	}
	for seat, name := range seats {
		score, margin := scoreOf(seat)
		o.Seats = append(o.Seats, seatScore{name, score, margin})
	}
	return o
}

func (o overview) describeSeats() string {
	var parts []string
	for _, seat := range o.Seats {
		parts = append(parts, fmt.Sprintf("%s %v", seat.Name, seat))
	}
	return strings.Join(parts, ", ")
}

func (o overview) describeEndings() string {
	var parts []string
	games := 0
	for _, count := range o.Endings {
		games += count
	}
	for _, reason := range o.reasons {
		parts = append(parts, reason+" "+display.Percent(float64(o.Endings[reason])/float64(games), 0))
	}
	return strings.Join(parts, ", ")
}
