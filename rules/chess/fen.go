package chess

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	menLetters    = "PNBRQKpnbrqk"
	rightsLetters = "KQkq"
	// maxPosition is the most bytes in a position's text, with room for EPD operations.
	maxPosition = 4096
)

// ParsePosition reads FEN. The two counters may be missing, as in EPD, and
// operations are ignored. An en passant square that no pawn can use is dropped, and so is the
// right to castle of a king or a rook that has left its square.
func (Game) ParsePosition(text string) (rules.State, error) {
	s, err := parseFEN(text)
	if err != nil {
		return nil, fmt.Errorf("position %.100q: %w", text, err)
	}
	return s, nil
}

func parseFEN(text string) (*State, error) {
	if len(text) > maxPosition {
		return nil, fmt.Errorf("it is longer than %d bytes", maxPosition)
	}
	text, _, operations := strings.Cut(text, ";")
	fields := strings.Fields(text)
	if len(fields) < 4 {
		return nil, errors.New(`FEN needs the board, the mover, castling and en passant, as in "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"`)
	}
	counters := fields[4:]
	if i := slices.IndexFunc(counters, func(field string) bool { return field[0] >= 'A' }); operations && i >= 0 {
		counters = counters[:i]
	}
	s := &State{number: 1}
	for _, err := range []error{
		s.readBoard(fields[0]), s.readMover(fields[1]), s.readCastling(fields[2]), s.readPassed(fields[3]), s.readCounters(counters),
	} {
		if err != nil {
			return nil, err
		}
	}
	if s.occupied() != 0xffff00000000ffff { // or it would be a start of Chess960
		s.castling &= s.possibleCastling()
	}
	return s, s.complete()
}

func (s *State) readBoard(text string) error {
	rows := strings.Split(text, "/")
	if len(rows) != 8 {
		return fmt.Errorf("the board has %d ranks, not 8", len(rows))
	}
	for i, row := range rows {
		rank, file := 7-i, 0
		for _, letter := range row {
			if letter >= '1' && letter <= '8' {
				file += int(letter - '0')
				continue
			}
			man := strings.IndexRune(menLetters, letter)
			if man < 0 {
				return fmt.Errorf("%q on rank %d is no piece", letter, rank+1)
			}
			s.toggle(man/6, Pawn+Piece(man%6), bit(8*rank+file))
			file++
		}
		if file != 8 {
			return fmt.Errorf("rank %d has %d squares, not 8", rank+1, file)
		}
	}
	return nil
}

func (s *State) readMover(text string) error {
	switch text {
	case "w", "W":
	case "b", "B":
		s.seat = Black
	default:
		return fmt.Errorf("the mover is %.20q, not w or b", text)
	}
	return nil
}

func (s *State) readCastling(text string) error {
	if text == "-" {
		return nil
	}
	for _, letter := range text {
		right := strings.IndexRune(rightsLetters, letter)
		if right < 0 || s.castling>>right&1 != 0 {
			return fmt.Errorf("the castling rights are %.20q, not - or some of KQkq", text)
		}
		s.castling |= 1 << right
	}
	return nil
}

func (s *State) readPassed(text string) error {
	if text == "-" {
		return nil
	}
	square, ok := parseSquare(strings.ToLower(text))
	if !ok {
		return fmt.Errorf("the en passant square is %.20q, not - or a square", text)
	}
	if square == 0 {
		return errNotPassed(square)
	}
	s.passed = uint8(square)
	return nil
}

func (s *State) readCounters(fields []string) error {
	if len(fields) > 2 {
		return fmt.Errorf("%.20q follows the move number", fields[2])
	}
	counters, names := []*uint16{&s.quiet, &s.number}, []string{"halfmove clock", "move number"}
	for i, field := range fields {
		value, err := strconv.ParseUint(field, 10, 16)
		if err != nil {
			return fmt.Errorf("the %s is %.20q, not a number from 0 to %d", names[i], field, math.MaxUint16)
		}
		*counters[i] = uint16(value)
	}
	s.number = max(s.number, 1) // some programs write 0
	return nil
}

func parseSquare(text string) (square int, ok bool) {
	if len(text) != 2 || text[0]-'a' > 7 || text[1]-'1' > 7 {
		return 0, false
	}
	return int(text[1]-'1')*8 + int(text[0]-'a'), true
}

// FormatPosition writes FEN, with an en passant square only where the capture is legal.
func (Game) FormatPosition(state rules.State) string {
	s := state.(*State)
	var rights []byte
	for right := range len(rightsLetters) {
		if s.castling>>right&1 != 0 {
			rights = append(rights, rightsLetters[right])
		}
	}
	if rights == nil {
		rights = []byte("-")
	}
	passed := "-"
	if s.passed != 0 {
		passed = squareName(int(s.passed))
	}
	return fmt.Sprintf("%s %c %s %s %d %d", s.formatBoard(), "wb"[s.seat], rights, passed, s.quiet, s.number)
}

func (s *State) formatBoard() []byte {
	text := make([]byte, 0, 72)
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch seat, piece := s.At(8*rank + file); {
			case piece != None:
				text = append(text, menLetters[6*seat+int(piece-Pawn)])
			case file > 0 && text[len(text)-1] <= '8':
				text[len(text)-1]++
			default:
				text = append(text, '1')
			}
		}
		text = append(text, '/')
	}
	return text[:len(text)-1]
}
