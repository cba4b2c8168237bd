// Package table holds one game on the web server with the people at it, and the rules
// of who may do what. It has no clock, disk or network. A method that fails has
// changed nothing.
package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/rules"
)

// The limits on a table.
const (
	MaxPlies   = 5000
	MaxMembers = 64
	MaxName    = 40   // characters
	MaxPace    = 5000 // milliseconds
)

// version is that of the stored form.
const version = 1

// A Table serves one goroutine at a time. Its exported fields are what is stored, and
// are for others only to read.
type Table struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Game    string `json:"game"`
	// Created is in seconds since 1970.
	Created int64  `json:"created"`
	Seed    uint64 `json:"seed"`
	Room    *Room  `json:"room,omitempty"`

	Members []Member `json:"members"`
	Host    int      `json:"host"`
	Seats   []Seat   `json:"seats"`
	// Serial is the last id given to a member, and Offers to an offer.
	Serial int    `json:"serial"`
	Offers int    `json:"offers"`
	Offer  *Offer `json:"offer,omitempty"`

	Rev   int      `json:"rev"`
	Start string   `json:"start"`
	Moves []string `json:"moves"`
	Ply   int      `json:"ply"`
	// Tended is the ply at which a person last acted. The move cap counts from it, so
	// that people are never cut short, and bots that outlast them still stop.
	Tended int `json:"tended"`
	// Conceded is an ending that the rules do not know: a resignation or an agreed draw.
	Conceded *Outcome `json:"conceded,omitempty"`

	Pace   int  `json:"pace"`
	Paused bool `json:"paused,omitempty"`

	def    *games.Definition
	board  board.Board
	record *rules.Record // up to Ply
	last   *board.Move   // which led there
	line   []rules.Move  // all of Moves
	played []Played      // the same, for the move list
}

// A Room is what makes a table open to others.
type Room struct {
	Name string `json:"name"`
	// Password is a hash, or empty.
	Password string `json:"password,omitempty"`
	Listed   bool   `json:"listed,omitempty"`
	Hints    bool   `json:"hints,omitempty"`
}

// A Member is a device at a table.
type Member struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
	// Token is the hash of the member's secret.
	Token string `json:"token"`
}

// A Seat has a member or a bot, or is open.
type Seat struct {
	Member int    `json:"member,omitempty"`
	Bot    string `json:"bot,omitempty"`
	// Former is the member who may take the seat back from the bot.
	Former int `json:"former,omitempty"`
}

// Definition is the game that is played.
func (t *Table) Definition() *games.Definition { return t.def }

// Encode returns the stored form, which is one line of JSON.
func (t *Table) Encode() ([]byte, error) { return json.Marshal(t) }

// Decode reads the stored form, and refuses one that no table could have.
func Decode(content []byte, catalog games.Catalog) (*Table, error) {
	t := new(Table)
	err := json.Unmarshal(content, t)
	if t.Version > version {
		return nil, fmt.Errorf("it has format version %d, and this Kingmaker reads %d", t.Version, version)
	}
	if err != nil {
		return nil, err
	}
	d, err := catalog.Find(t.Game)
	if err != nil {
		return nil, err
	}
	if t.Version != version || t.Game != d.Rules.Name() || !t.sound(len(d.Rules.Seats())) {
		return nil, errors.New("its parts do not fit together")
	}
	return t, t.replay(d)
}

func (t *Table) sound(seats int) bool {
	known := func(id int) bool { return t.member(id) != nil }
	badMember := func(m Member) bool { return m.ID < 1 || m.ID > t.Serial || *t.member(m.ID) != m }
	badSeat := func(s Seat) bool { return s.Member != 0 && (s.Bot != "" || !known(s.Member)) }
	if o := t.Offer; o != nil && (!slices.Contains(offerKinds, o.Kind) || !known(o.From) ||
		o.Ply < 0 || o.Ply > len(t.Moves) || o.Kind == Draw && seats != 2) {
		return false
	}
	return known(t.Host) && len(t.Members) <= MaxMembers && !slices.ContainsFunc(t.Members, badMember) &&
		len(t.Seats) == seats && !slices.ContainsFunc(t.Seats, badSeat) &&
		len(t.Moves) <= MaxPlies && 0 <= t.Tended && t.Tended <= t.Ply && t.Ply <= len(t.Moves) &&
		0 <= t.Pace && t.Pace <= MaxPace && (t.Conceded == nil || len(t.Conceded.Scores) == seats)
}
