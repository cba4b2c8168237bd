package table

import (
	"slices"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// The players that are not bots.
const (
	me   = "me"
	open = "open"
)

// DefaultBot fills a seat for which nobody has chosen one.
const DefaultBot = "level-3"

const defaultDelay = 400

// A Setup is what a client asks of a new table.
type Setup struct {
	Seats    []string     `json:"seats"`
	Position string       `json:"position"`
	First    *int         `json:"first"`
	Moves    []string     `json:"moves"`
	Ply      *int         `json:"ply"`
	Name     string       `json:"name"`
	Room     *Room        `json:"room"`
	DelayMS  *int         `json:"pace"`
	Clock    *TimeControl `json:"clock"`
}

// New makes a table whose host has a token. hasBot tells the bots that may be seated.
// The caller fills in ID, Created, Seed and Temporary, and hashes the room's password.
func New(d *games.Definition, setup Setup, token string, hasBot func(id string) bool) (t *Table, err error) {
	t = &Table{Stored: Stored{Version: version, Game: d.Rules.Name(), Room: setup.Room, Host: 1, Serial: 1, DelayMS: defaultDelay, RulesMarked: true}}
	if t.Room != nil {
		if t.Room.Name, err = cleanName(t.Room.Name); err != nil {
			return nil, err
		}
	}
	if t.Room != nil || setup.Name != "" {
		if setup.Name, err = cleanName(setup.Name); err != nil {
			return nil, err
		}
	}
	t.Members = []Member{{t.Host, setup.Name, hashToken(token)}}
	if err := t.setDelay(setup.DelayMS); err != nil {
		return nil, err
	}
	if err := t.fill(len(d.Rules.Seats()), setup.Seats, hasBot); err != nil {
		return nil, err
	}
	if setup.Clock != nil {
		if err := setup.Clock.check(); err != nil {
			return nil, err
		}
		t.Clock = newClock(*setup.Clock, len(t.Seats))
	}
	if t.Start, err = setup.start(d); err != nil {
		return nil, err
	}
	if t.Moves, t.Ply = append([]string{}, setup.Moves...), len(setup.Moves); t.Ply > MaxPlies {
		return nil, fault.TooLarge.Because("a game has at most %d plies", MaxPlies).With("limit", MaxPlies)
	}
	if setup.Ply != nil {
		if err := t.checkPly(*setup.Ply); err != nil {
			return nil, err
		}
		t.Ply = *setup.Ply
	}
	t.CapFrom = t.Ply
	if err := t.replay(d); err != nil {
		return nil, err
	}
	t.Retaken = slices.ContainsFunc(t.played, func(p board.Played) bool { return p.Roll })
	return t, nil
}

func (t *Table) fill(seats int, players []string, hasBot func(string) bool) error {
	if players == nil {
		players = slices.Repeat([]string{DefaultBot}, seats)
		if t.Room != nil {
			players = slices.Repeat([]string{open}, seats)
		}
		players[0] = me
	}
	if len(players) != seats {
		return fault.BadRequest.Because("the game has %d seats, not %d", seats, len(players))
	}
	for _, player := range players {
		seat, err := t.seatFor(t.Host, player, hasBot)
		if err != nil {
			return err
		}
		t.Seats = append(t.Seats, seat)
	}
	return nil
}

func (s Setup) start(d *games.Definition) (string, error) {
	switch {
	case s.Position != "" && s.First != nil:
		return "", fault.BadRequest.Because("give position or first, not both")
	case s.Position != "":
		return pgn.Position(s.Position), nil
	case s.First == nil || *s.First == 0:
		return d.Rules.FormatPosition(d.Rules.Start()), nil
	case *s.First > 0 && *s.First < len(d.Rules.Seats()):
		if position, allowed := board.For(d).Opening(*s.First); allowed {
			return position, nil
		}
	}
	return "", fault.BadRequest.Because("seat %d cannot move first", *s.First)
}

func (t *Table) setDelay(delay *int) error {
	if delay != nil {
		if *delay < 0 || *delay > MaxDelay {
			return fault.BadRequest.Because("pace is %d, and must be from 0 to %d", *delay, MaxDelay)
		}
		t.DelayMS = *delay
	}
	return nil
}
