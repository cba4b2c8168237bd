package pgn

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/kingmaker/kingmaker/rules"
)

// A Tag is one pair such as [Event "Manchester 1841"].
type Tag struct{ Name, Value string }

// Tags are looked up without regard to case.
type Tags []Tag

// Get returns a tag's value, or "".
func (t Tags) Get(name string) string {
	if i := t.index(name); i >= 0 {
		return t[i].Value
	}
	return ""
}

// Set changes a tag, or adds it.
func (t *Tags) Set(name, value string) {
	if i := t.index(name); i >= 0 {
		(*t)[i].Value = value
		return
	}
	*t = append(*t, Tag{name, value})
}

// Delete takes a tag out, if it is there.
func (t *Tags) Delete(name string) {
	if i := t.index(name); i >= 0 {
		*t = slices.Delete(*t, i, i+1)
	}
}

// HasPlayer reports whether the name of one of game's players contains text, whatever
// its case and however its accents are stored.
func (t Tags) HasPlayer(game rules.Game, text string) bool {
	fold := func(name string) string { return norm.NFC.String(cases.Fold().String(norm.NFKD.String(name))) }
	text = fold(text)
	for seat := range game.Seats() {
		if strings.Contains(fold(t.Player(game, seat)), text) {
			return true
		}
	}
	return false
}

// Player is the name of who sat in a seat of game, or "".
func (t Tags) Player(game rules.Game, seat int) string {
	tag := SeatTag(game, seat)
	if name := t.Get(tag); name != "" && name != "?" {
		return name
	}
	if other, ok := siteSeatTags[tag]; ok && t.Get(other) != "?" {
		return t.Get(other)
	}
	return ""
}

// CasualEvent is the Event of a game that a person has played outside any room or match.
const CasualEvent = "Casual game"

// siteSeatTags are PlayStrategy's tags for the players.
var siteSeatTags = map[string]string{"White": "P1", "Black": "P2"}

// CheckFormat refuses a game that a later Kingmaker saved in another format.
func (t Tags) CheckFormat() error {
	if version := t.Get(FormatTag); version != "" && version != FormatVersion {
		return fmt.Errorf("it has format version %.20q, and this Kingmaker reads only %s: install a newer one", version, FormatVersion)
	}
	return nil
}

func (t Tags) index(name string) int {
	for i, tag := range t {
		if strings.EqualFold(tag.Name, name) {
			return i
		}
	}
	return -1
}

// SeatTag makes a tag's name of a seat's: "player 1" becomes Player1.
func SeatTag(game rules.Game, seat int) string {
	var name []byte
	for _, c := range []byte(game.Seats()[seat]) {
		if isLetter(c) || isDigit(c) && len(name) > 0 {
			name = append(name, c)
		}
	}
	if len(name) == 0 {
		return fmt.Sprint("Seat", seat+1)
	}
	name[0] = byte(unicode.ToUpper(rune(name[0])))
	return string(name)
}
