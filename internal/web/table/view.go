package table

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// A Listing is what anyone may know of a room.
type Listing struct {
	ID         string       `json:"id"`
	Name       string       `json:"name"`
	Game       string       `json:"game"`
	Host       string       `json:"host"`
	Locked     bool         `json:"locked"`
	Listed     bool         `json:"listed"`
	Hints      bool         `json:"hints"`
	Seats      int          `json:"seats"`
	Open       int          `json:"open"`
	Over       bool         `json:"over"`
	Clock      *TimeControl `json:"clock,omitempty"`
	Invitation string       `json:"invitation"`
}

// A Presence is a member, as the others see them.
type Presence struct {
	ID     int    `json:"id"`
	Name   string `json:"name"`
	Online bool   `json:"online"`
}

// A State is what the members know of their table. It lasts until the table changes.
type State struct {
	Table    string         `json:"table"`
	Game     string         `json:"game"`
	Rev      int            `json:"rev"`
	Room     *Listing       `json:"room"`
	Host     int            `json:"host"`
	Members  []Presence     `json:"members"`
	Seats    []Seat         `json:"seats"`
	Start    string         `json:"start"`
	Moves    []board.Played `json:"moves"`
	Frame    board.Frame    `json:"frame"`
	Outcome  *Outcome       `json:"outcome"`
	Offer    *Offer         `json:"offer"`
	Thinking bool           `json:"thinking"`
	DelayMS  int            `json:"pace"`
	Paused   bool           `json:"paused"`
	Trouble  *fault.Error   `json:"trouble,omitempty"`
	Players  []Player       `json:"players,omitempty"`
	Clock    *ClockState    `json:"clock,omitempty"`
	Earlier  []string       `json:"earlier,omitempty"`
	Conceded bool           `json:"conceded,omitempty"`
	Fixed    int            `json:"fixed,omitempty"`
	Retaken  bool           `json:"retaken,omitempty"`
}

// A ClockState is the clock at the moment of a state. Only the mover's time can be running.
type ClockState struct {
	TimeControl
	Left    []int64 `json:"left"`
	Running bool    `json:"running"`
	// Held says that it waits a while for a mover who has not been back since the table was read from the disk.
	Held bool `json:"held,omitempty"`
}

// ClockState is nil for a game with no clock. The mover has used elapsed since the last Spend.
func (t *Table) ClockState(elapsed time.Duration, running bool) *ClockState {
	if t.Clock == nil {
		return nil
	}
	left := slices.Clone(t.Clock.Left)
	left[t.Mover()] = max(0, left[t.Mover()]-elapsed.Milliseconds())
	return &ClockState{TimeControl: t.Clock.TimeControl, Left: left, Running: running}
}

// Listing is nil for a private table. The server's address begins the invitation.
func (t *Table) Listing(address string) *Listing {
	if t.Room == nil {
		return nil
	}
	l := &Listing{
		ID: t.ID, Name: t.Room.Name, Game: t.Game, Host: t.member(t.Host).Name,
		Locked: t.Room.Password != "", Listed: t.Room.Listed, Hints: t.Room.Hints,
		Seats: len(t.Seats), Open: len(t.vacancies()), Over: t.Outcome() != nil, Invitation: address + "/room/" + t.ID,
	}
	if t.Clock != nil {
		l.Clock = new(t.Clock.TimeControl)
	}
	return l
}

// State leaves Thinking, Trouble and Clock to the caller.
func (t *Table) State(address string, env Env) State {
	s := State{
		Table: t.ID, Game: t.Game, Rev: t.Rev, Room: t.Listing(address), Host: t.host(env), Seats: t.Seats,
		Start: t.Start, Moves: t.played, Frame: t.present(), Outcome: t.Outcome(), Offer: t.Offer, DelayMS: t.DelayMS, Paused: t.Paused,
		Earlier: t.Earlier, Conceded: t.Conceded != nil, Fixed: t.fixed(), Retaken: t.Retaken,
	}
	if t.Players != nil || len(t.Finishers) > 0 {
		s.Players = t.players()
	}
	for _, m := range t.Members {
		s.Members = append(s.Members, Presence{m.ID, m.Name, env.Online(m.ID)})
	}
	return s
}

func (t *Table) present() board.Frame {
	frame := t.board.Frame(t.record, t.last)
	if t.Conceded != nil {
		frame.Legal, frame.Routes, frame.Refused, frame.Turn = frame.Legal[:0], nil, nil, nil
		frame.Forced, frame.Rolling = false, false
	}
	return frame
}

// Frame shows a ply of the line.
func (t *Table) Frame(ply int) (board.Frame, error) {
	if err := t.checkPly(ply); err != nil {
		return board.Frame{}, err
	}
	if ply == t.Ply {
		return t.present(), nil
	}
	return t.board.Frame(t.at(ply)), nil
}

// AllowsHints reports whether members may have positions analysed.
func (t *Table) AllowsHints() bool { return t.Room == nil || t.Room.Hints || t.Outcome() != nil }

// Save writes the game up to the present ply, as PDN or PGN.
func (t *Table) Save() board.File {
	players := t.players()
	names := make([]string, len(players))
	for i, player := range players {
		names[i] = cmp.Or(player.Bot, player.Name)
	}
	game, date := pgn.NewGame(t.record, names...), time.Unix(t.Created, 0)
	game.Tags.Set("Event", pgn.CasualEvent)
	if t.Room != nil {
		game.Tags.Set("Event", t.Room.Name)
	}
	game.Tags.Set("Date", date.Format("2006.01.02"))
	if c := t.Clock; c != nil {
		game.Tags.Set("TimeControl", c.control().String())
	}
	if t.Retaken {
		game.Tags.Set(referee.RetakenTag, "true")
	}
	if t.Conceded != nil {
		game.Outcome = &rules.Outcome{Reason: strings.ReplaceAll(t.Conceded.Reason, "-", " ")}
		copy(game.Outcome.Scores[:], t.Conceded.Scores)
	}
	if game.Outcome != nil {
		game.Tags.Set("Termination", game.Outcome.Reason)
	}
	name, _, _ := spec.Parse(t.Game) // a catalog's names are specs
	name = strings.ToLower(name) + date.Format("-2006-01-02") + gamefile.Extension(t.record)
	text, _ := gamefile.Text(game, name) // the extension suits the game
	return board.File{Name: name, Text: string(text)}
}
