package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kingmaker/kingmaker/internal/formats/display"
)

// A pen writes the cells of one position, each in the same width.
type pen struct {
	*Layout
	seats  []string
	signs  [][]string
	status Status
	colour bool
	// width is that of a sign, without its frame.
	width int
}

func (l *Layout) newPen(seats []string, status Status, colour bool) pen {
	p := pen{Layout: l, seats: seats, signs: l.signs(seats), status: status, colour: colour}
	p.width = utf8.RuneCountInString(p.sign(Piece{Count: l.MaxPile}))
	return p
}

// sign is a piece's letters, and the size of its pile. Seeds in a pit are nobody's, and have only their number.
func (p pen) sign(piece Piece) string {
	switch {
	case p.MaxPile <= 1:
		return p.signs[piece.Seat][piece.Kind]
	case p.Surface == Pits:
		return strconv.Itoa(piece.Count)
	}
	return p.signs[piece.Seat][piece.Kind] + strconv.Itoa(piece.Count)
}

// grounds are the colours of the surfaces on which pieces are drawn as round stones.
var grounds = map[Surface]int{Hexagons: 179, Lines: 179, Felt: 28, Rack: 25}

// cell writes a spot in its frame, and some padding after it.
func (p pen) cell(spot Spot, padding int) string {
	frame := [2]string{" ", " "}
	switch {
	case p.Cells[spot.Cell].Name == p.status.Check:
		frame = [2]string{"!", "!"}
	case slices.Contains(p.status.Winning, spot.Cell):
		frame = [2]string{"*", "*"}
	case spot.Changed:
		frame = [2]string{"[", "]"}
	}
	pad, ink := strings.Repeat(" ", padding), inkOf(p.seats[spot.Piece.Seat], spot.Piece.Seat)
	if ground, round := grounds[p.Surface]; round && p.colour && len(p.Kinds) <= 1 && p.MaxPile <= 1 {
		const ruling = 236
		switch {
		case spot.Filled:
			return display.Paint(true, frame[0]+"●"+frame[1]+pad, ink.stone, ground)
		case p.Surface == Lines && p.Links == nil && !spot.Changed:
			return display.Paint(true, "─┼─"+pad, ruling, ground)
		}
		return display.Paint(true, frame[0]+"·"+frame[1]+pad, ruling, ground)
	}
	if !spot.Filled {
		return fmt.Sprintf("%s%-*s%s", frame[0], p.width, ".", frame[1]) + pad
	}
	return display.Paint(p.colour, fmt.Sprintf("%s%-*s%s", frame[0], p.width, p.sign(spot.Piece), frame[1]), ink.text, ink.ground) + pad
}

// paint writes a text on a seat's colour.
func (p pen) paint(seat int, text string) string {
	ink := inkOf(p.seats[seat], seat)
	return display.Paint(p.colour, text, ink.text, ink.ground)
}

// signs gives the text of each piece, by seat and kind. All are of one width. With one
// kind it is the seat's initial; with more, the kind's letter, in lower case for the
// second of two seats, and after the seat's initial where there are more seats.
func (l *Layout) signs(seats []string) [][]string {
	var initials []string
	for _, name := range seats {
		initial, _ := utf8.DecodeRuneInString(name)
		initials = append(initials, string(unicode.ToUpper(initial)))
	}
	if len(slices.Compact(slices.Sorted(slices.Values(initials)))) < len(seats) {
		initials = strings.Split("123456", "")
	}
	kinds, signs := l.AllKinds(), make([][]string, len(seats))
	for seat := range seats {
		for _, kind := range kinds {
			sign := string(kind.Letter)
			switch {
			case len(kinds) == 1:
				sign = initials[seat]
			case len(seats) > 2 || strings.ContainsFunc(letters(kinds), func(r rune) bool { return !unicode.IsUpper(r) }):
				sign = initials[seat] + strings.ToLower(sign)
			case seat == 1:
				sign = strings.ToLower(sign)
			}
			signs[seat] = append(signs[seat], sign)
		}
	}
	return signs
}

func letters(kinds []Kind) (all string) {
	for _, kind := range kinds {
		all += string(kind.Letter)
	}
	return all
}

// An ink is a seat's colour, one that can be read on it, and that of its stones.
type ink struct {
	name                string
	ground, text, stone int
}

var inks = [...]ink{
	{"red", 160, 231, 196}, {"yellow", 220, 16, 226}, {"green", 34, 16, 46}, {"blue", 27, 231, 21}, {"purple", 129, 231, 129},
	{"orange", 208, 16, 202}, {"white", 231, 16, 231}, {"black", 238, 231, 16}, {"silver", 252, 16, 252}, {"gold", 214, 16, 220},
}

// inkOf is the colour that a seat is named after, or else one by its number, as in the browser.
func inkOf(name string, seat int) ink {
	if i := slices.IndexFunc(inks[:], func(i ink) bool { return strings.EqualFold(i.name, name) }); i >= 0 {
		return inks[i]
	}
	return inks[seat]
}
