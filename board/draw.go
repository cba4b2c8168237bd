package board

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/rules"
)

// Draw draws a position for a terminal, in lines that end with a newline. Where the
// cells are named as in a [Grid], the files and ranks stand at the edges; otherwise each
// cell bears its name. Brackets mark what the last move changed.
func (l *Layout) Draw(game rules.Game, s rules.State, view View) string {
	var status Status
	if l.Status != nil {
		status = l.Status(s)
	}
	rows, signs := l.Rows(s, view), l.signs(game.Seats())
	files, ranks, labelled := l.edgeLabels(rows)
	signWidth, nameWidth, rankWidth := utf8.RuneCountInString(signs[0][0]), 0, 0
	for _, cell := range l.Cells {
		if !labelled {
			nameWidth = max(nameWidth, utf8.RuneCountInString(cell.Name)+1)
		}
	}
	for _, rank := range ranks {
		rankWidth = max(rankWidth, len(rank)+1)
	}
	width := nameWidth + signWidth + 2

	var out strings.Builder
	line := func(rank string, row []Spot, text func(Spot) string) {
		drawn, column := fmt.Sprintf("%*s", rankWidth, rank), 0
		for _, spot := range row {
			gap := max(0, int(math.Round(spot.X*float64(width)))-column)
			drawn, column = drawn+strings.Repeat(" ", gap)+text(spot), column+gap+width
		}
		out.WriteString(strings.TrimRight(drawn, " ") + "\n")
	}
	for i, row := range rows {
		rank := ""
		if labelled {
			rank = ranks[i] + " "
		}
		line(rank, row, func(spot Spot) string {
			name, sign, frame := l.Cells[spot.Cell].Name, fmt.Sprintf("%-*s", signWidth, "."), "  "
			switch {
			case name == status.Check:
				frame = "!!"
			case spot.Changed:
				frame = "[]"
			}
			if spot.Filled {
				ink := inkOf(game.Seats()[spot.Piece.Seat], spot.Piece.Seat)
				sign = display.Paint(view.Colour, frame[:1]+signs[spot.Piece.Seat][spot.Piece.Kind]+frame[1:], ink.text, ink.ground)
			} else {
				sign = frame[:1] + sign + frame[1:]
			}
			if labelled {
				return sign
			}
			return fmt.Sprintf("%*s", nameWidth, name) + sign
		})
	}
	if labelled {
		line("", files, func(spot Spot) string { return fmt.Sprintf(" %-*s", width-1, l.Cells[spot.Cell].Name[:1]) })
	}
	if status.Note != "" {
		out.WriteString(status.Note + "\n")
	}
	return out.String()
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

var gridName = regexp.MustCompile(`^[A-Za-z]\d+$`)

// edgeLabels gives a spot of each column and the number of each row, if every cell's
// name is its column's letter and its row's number.
func (l *Layout) edgeLabels(rows [][]Spot) (files []Spot, ranks []string, ok bool) {
	for _, row := range rows {
		for _, spot := range row {
			name := l.Cells[spot.Cell].Name
			if !gridName.MatchString(name) || name[1:] != l.Cells[row[0].Cell].Name[1:] {
				return nil, nil, false
			}
			at, known := slices.BinarySearchFunc(files, spot.X, func(file Spot, x float64) int { return int(math.Round(file.X - x)) })
			if !known {
				files = slices.Insert(files, at, spot)
			}
			if l.Cells[files[at].Cell].Name[0] != name[0] || math.Abs(files[at].X-spot.X) > tolerance {
				return nil, nil, false
			}
		}
		ranks = append(ranks, l.Cells[row[0].Cell].Name[1:])
	}
	return files, ranks, true
}

// An ink is a seat's colour, and one that can be read on it.
type ink struct {
	name         string
	ground, text int
}

var inks = [...]ink{
	{"red", 160, 231}, {"yellow", 220, 16}, {"green", 34, 16}, {"blue", 27, 231}, {"purple", 129, 231}, {"orange", 208, 16},
	{"white", 231, 16}, {"black", 238, 231}, {"silver", 252, 16}, {"gold", 214, 16},
}

// inkOf is the colour that a seat is named after, or else one by its number, as in the browser.
func inkOf(name string, seat int) ink {
	if i := slices.IndexFunc(inks[:], func(i ink) bool { return strings.EqualFold(i.name, name) }); i >= 0 {
		return inks[i]
	}
	return inks[seat]
}
