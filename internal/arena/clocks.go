package arena

import (
	"cmp"
	"fmt"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
)

// control is a player's time control: its own, or else the tournament's, or else none.
func (t Tournament) control(player games.Player) (clock.Control, error) {
	text := cmp.Or(player.TimeControl, t.TimeControl)
	if text == "" {
		return clock.Control{}, nil
	}
	control, err := clock.Parse(text)
	if err != nil {
		return control, fmt.Errorf("the time control is %q: %w", text, err)
	}
	return control, nil
}

// entrant is a player with the clock that it has in a tournament.
type entrant struct {
	games.Player
	control clock.Control
}

func (t Tournament) entrants() (all []entrant, err error) {
	for _, player := range t.Players {
		control, err := t.control(player)
		if err != nil {
			return nil, err
		}
		all = append(all, entrant{player, control})
	}
	return all, nil
}

func (t Tournament) clockSettings() []setting {
	var control, margin string
	if c, _ := t.control(games.Player{}); c != (clock.Control{}) { // Play has checked it
		control = c.String()
	}
	if t.TimeMargin > 0 {
		margin = t.TimeMargin.String()
	}
	return []setting{{"MatchTimeControl", "the time control", control}, {"MatchTimeMargin", "the margin of time", margin}}
}
