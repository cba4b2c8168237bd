package checkers

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

const maxPieces = 12

// ParsePosition reads PDN FEN or Bot Libre's board string. A man on its crowning
// row, which some problem books show, is read as the king that it must be.
func (g Game) ParsePosition(text string) (rules.State, error) {
	parse := parseFEN
	trimmed := strings.Trim(text, " \t\r\n\"")
	if strings.Contains(trimmed, "/") && !strings.Contains(trimmed, ":") {
		parse = parseBoardString
	}
	s, err := parse(trimmed)
	if err != nil {
		return nil, fmt.Errorf("position %.100q: %w", text, err)
	}
	for seat, name := range g.Seats() {
		if count := bits.OnesCount32(s.pieces[seat]); count > maxPieces {
			return nil, fmt.Errorf("position %.100q: %s has %d pieces, and a side has at most %d", text, name, count, maxPieces)
		}
		s.kings |= s.pieces[seat] & crowningRow(uint8(seat))
	}
	if s.pieces[s.seat^1] == 0 {
		return nil, fmt.Errorf("position %.100q: %s, who has just moved, has no pieces", text, g.Seats()[s.seat^1])
	}
	return s, nil
}

// FormatPosition writes PDN FEN, with the standard's H field for the quiet plies
// where there are any.
func (Game) FormatPosition(state rules.State) string {
	s := state.(*State)
	text := "BW"[s.seat : s.seat+1]
	for _, seat := range []int{White, Black} {
		var squares []string
		for rest := s.pieces[seat]; rest != 0; rest &= rest - 1 {
			square := bits.TrailingZeros32(rest)
			squares = append(squares, "K"[:s.kings>>square&1]+strconv.Itoa(square+1))
		}
		text += ":" + "BW"[seat:seat+1] + strings.Join(squares, ",")
	}
	if s.quiet > 0 {
		text += ":H" + strconv.Itoa(int(s.quiet))
	}
	return text
}

func parseFEN(text string) (*State, error) {
	fields := strings.Split(strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(text), "")), "."), ":")
	if len(fields) < 3 {
		return nil, errors.New("expected PDN FEN, such as B:W21,22,K30:B1-12, or a board string of 64 characters")
	}
	s := new(State)
	switch fields[0] {
	case "b":
	case "w":
		s.seat = White
	default:
		return nil, fmt.Errorf("the side to move is %.20q, not B or W", fields[0])
	}
	seen := map[byte]bool{}
	for _, field := range fields[1:] {
		if field == "" {
			continue
		}
		if seen[field[0]] {
			return nil, fmt.Errorf("field %s comes twice", strings.ToUpper(field[:1]))
		}
		seen[field[0]] = true
		if err := s.parseField(field); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *State) parseField(field string) error {
	switch field[0] {
	case 'b':
		return s.place(Black, field[1:])
	case 'w':
		return s.place(White, field[1:])
	case 'h', 'f': // the quiet plies; the move number, which is no part of a position
		count, err := strconv.ParseUint(field[1:], 10, 16)
		if err != nil {
			return fmt.Errorf("%.20q is no count", strings.ToUpper(field))
		}
		if field[0] == 'h' {
			s.quiet = uint8(min(count, 255))
		}
		return nil
	}
	return fmt.Errorf("field %.20q begins with neither W nor B", strings.ToUpper(field))
}

// place puts a list of pieces, such as "1-4,k9", on the board.
func (s *State) place(seat int, list string) error {
	for _, item := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) {
		squares, king := strings.CutPrefix(item, "k")
		firstText, lastText, isRange := strings.Cut(squares, "-")
		if !isRange {
			lastText = firstText
		}
		last, err := parseSquare(lastText)
		if err != nil {
			return err
		}
		first, err := parseSquare(firstText)
		if err != nil {
			return err
		}
		if first > last {
			return fmt.Errorf("range %d-%d runs backward", first, last)
		}
		for square := first; square <= last; square++ {
			bit := uint32(1) << (square - 1)
			if s.empty()&bit == 0 {
				return fmt.Errorf("square %d has two pieces", square)
			}
			s.pieces[seat] |= bit
			if king {
				s.kings |= bit
			}
		}
	}
	return nil
}
