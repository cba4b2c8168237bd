package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// version is that of the stored form.
const version = 1

// Stored is the part of a table that is stored. It is for other packages only to read.
type Stored struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Game    string `json:"game"`
	// Created is when the game began, in seconds since 1970.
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
	// RulesMarked says that Start tells which rules the game is played under. The first
	// release's tables lack it.
	RulesMarked bool `json:"rules_marked,omitempty"`
	// CapFrom is the ply at which a person last acted. The move cap counts from it, so
	// that people are never cut short, and bots that outlast them still stop.
	CapFrom int `json:"tended"`
	// Conceded is an ending that the rules do not know, such as a resignation.
	Conceded *Outcome `json:"conceded,omitempty"`
	// Players are who had the seats when the game ended, and nil until then.
	Players []Player `json:"players,omitempty"`
	// Finishers are who had each seat that is home in a race, when it got there.
	Finishers map[int]Player `json:"finishers,omitempty"`
	// Retaken says that the dice have not had their way: a roll was taken back, or given with the game.
	Retaken bool   `json:"retaken,omitempty"`
	Clock   *Clock `json:"clock,omitempty"`
	// Dropped is the time control of a game that goes on untimed after a flag fell. The next game has it again.
	Dropped *TimeControl `json:"dropped,omitempty"`
	// Earlier has the ids of the tables that keep this one's earlier games, oldest first.
	Earlier []string `json:"earlier,omitempty"`

	DelayMS int  `json:"pace"`
	Paused  bool `json:"paused,omitempty"`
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

// Encode returns the stored form, which is one line of JSON.
func (t *Table) Encode() []byte {
	content, _ := json.Marshal(t.Stored) // JSON can hold all its types
	return content
}

// IsListed reports, without replaying the game, whether a stored form is that of a listed room.
func IsListed(content []byte) bool {
	var stored struct{ Room Room }
	return json.Unmarshal(content, &stored) == nil && stored.Room.Listed
}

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
		return nil, fault.UnknownGame.Because("%.80s", t.Game)
	}
	if t.Version != version || t.Game != d.Rules.Name() || !t.valid(len(d.Rules.Seats())) {
		return nil, errors.New("its parts do not fit together")
	}
	if !t.RulesMarked {
		t.markRules(d.Rules)
	}
	return t, t.replay(d)
}

func (t *Table) valid(seats int) bool {
	known := func(id int) bool { return t.member(id) != nil }
	badMember := func(m Member) bool { return m.ID < 1 || m.ID > t.Serial || *t.member(m.ID) != m }
	badSeat := func(s Seat) bool {
		return s.Member != 0 && (s.Bot != "" || !known(s.Member)) || s.Former != 0 && !known(s.Former)
	}
	if o := t.Offer; o != nil && (!slices.Contains(offerKinds, o.Kind) || !known(o.From) ||
		o.Ply < 0 || o.Ply > len(t.Moves) || o.Kind == Draw && seats != 2) {
		return false
	}
	if t.Clock != nil && (t.Clock.check() != nil || len(t.Clock.Left) != seats) || t.Dropped != nil && t.Dropped.check() != nil {
		return false
	}
	return known(t.Host) && (t.Players == nil || len(t.Players) == seats) && len(t.Members) <= MaxMembers && !slices.ContainsFunc(t.Members, badMember) &&
		len(t.Seats) == seats && !slices.ContainsFunc(t.Seats, badSeat) &&
		len(t.Moves) <= MaxPlies && 0 <= t.CapFrom && t.CapFrom <= t.Ply && t.Ply <= len(t.Moves) &&
		0 <= t.DelayMS && t.DelayMS <= MaxDelay && (t.Conceded == nil || len(t.Conceded.Scores) == seats)
}
