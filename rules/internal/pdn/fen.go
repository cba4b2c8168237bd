package pdn

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/internal/impossible"
)

// The colours.
const (
	Black = 0
	White = 1
)

// A FEN is a position as it is written. Its sets have bit n-1 for square n.
type FEN struct {
	Mover  int
	Pieces [2]uint64 // by colour
	Kings  uint64
	// Counters holds the fields that count plies, by their lower-case letter.
	Counters map[byte]uint8
}

// ParseFEN reads a position that may have the counters whose letters are given. Its error
// says what was expected if the text is no FEN at all.
func ParseFEN(text string, read SquareReader, counters, expected string) (FEN, error) {
	f := FEN{Counters: map[byte]uint8{}}
	fields := strings.Split(strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(text), "")), "."), ":")
	if len(fields) < 3 {
		return f, fmt.Errorf("expected %s", expected)
	}
	switch fields[0] {
	case "b":
	case "w":
		f.Mover = White
	default:
		return f, fmt.Errorf("the side to move is %.20q, not B or W", fields[0])
	}
	seen := map[byte]bool{}
	for _, field := range fields[1:] {
		if field == "" {
			continue
		}
		if seen[field[0]] {
			return f, fmt.Errorf("field %s comes twice", strings.ToUpper(field[:1]))
		}
		seen[field[0]] = true
		if err := f.parseField(field, read, counters); err != nil {
			return f, err
		}
	}
	return f, nil
}

func (f *FEN) parseField(field string, read SquareReader, counters string) error {
	switch letter := field[0]; {
	case letter == 'b':
		return f.place(Black, field[1:], read)
	case letter == 'w':
		return f.place(White, field[1:], read)
	case letter == 'f' || strings.IndexByte(counters, letter) >= 0: // F, the move number, is no part of a position
		count, err := strconv.ParseUint(field[1:], 10, 16)
		if err != nil {
			return fmt.Errorf("%.20q is no count", strings.ToUpper(field))
		}
		f.Counters[letter] = uint8(min(count, 255))
		return nil
	}
	return fmt.Errorf("field %.20q begins with neither W nor B", strings.ToUpper(field))
}

// place puts a list of pieces, such as "1-4,k9", on the board.
func (f *FEN) place(colour int, list string, read SquareReader) error {
	for _, item := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) {
		squares, king := strings.CutPrefix(item, "k")
		firstText, lastText, isRange := strings.Cut(squares, "-")
		if !isRange {
			lastText = firstText
		}
		last, err := read(lastText)
		if err != nil {
			return err
		}
		first, err := read(firstText)
		if err != nil {
			return err
		}
		if first > last {
			return fmt.Errorf("range %d-%d runs backward", first, last)
		}
		for square := first; square <= last; square++ {
			bit := uint64(1) << (square - 1)
			if (f.Pieces[Black]|f.Pieces[White])&bit != 0 {
				return fmt.Errorf("square %d has two pieces", square)
			}
			f.Pieces[colour] |= bit
			if king {
				f.Kings |= bit
			}
		}
	}
	return nil
}

// Check refuses a side with more than the most pieces, and one that has moved with none.
func (f *FEN) Check(most int) error {
	names := [2]string{Black: "Black", White: "White"}
	for colour, pieces := range f.Pieces {
		if count := bits.OnesCount64(pieces); count > most {
			return impossible.Because("pieces", "{seat} has {count} pieces, and a side has at most {limit}", names[colour], count, most)
		}
	}
	if f.Pieces[f.Mover^1] == 0 {
		return impossible.Because("no-pieces", "{seat}, who has just moved, has no pieces", names[f.Mover^1])
	}
	return nil
}

// Format writes the position with numbered squares, and then those of the counters
// named that are not 0.
func (f *FEN) Format(counters string) string {
	text := "BW"[f.Mover : f.Mover+1]
	for _, colour := range []int{White, Black} {
		var squares []string
		for rest := f.Pieces[colour]; rest != 0; rest &= rest - 1 {
			square := bits.TrailingZeros64(rest)
			squares = append(squares, "K"[:f.Kings>>square&1]+strconv.Itoa(square+1))
		}
		text += ":" + "BW"[colour:colour+1] + strings.Join(squares, ",")
	}
	for i := range len(counters) {
		if count := f.Counters[counters[i]]; count > 0 {
			text += ":" + strings.ToUpper(counters[i:i+1]) + strconv.Itoa(int(count))
		}
	}
	return text
}
