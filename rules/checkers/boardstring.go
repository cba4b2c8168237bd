package checkers

import (
	"fmt"
	"strings"
)

// boardLetters are Bot Libre's men and then kings, by seat: its red is our Black.
const boardLetters = "rbRB"

func playable(index int) bool { return (index/8+index%8)%2 == 1 }

// BoardString writes the position as Bot Libre does: 64 characters, a space and
// the mover. [Game.ParsePosition] reads it, with the draw counter at 0.
func (s *State) BoardString() string {
	board := []byte(strings.Repeat("/", 64))
	for index := range board {
		if !playable(index) {
			continue
		}
		board[index] = '_'
		for seat, pieces := range s.pieces {
			if pieces>>(index/2)&1 != 0 {
				board[index] = boardLetters[seat+2*int(s.kings>>(index/2)&1)]
			}
		}
	}
	return string(board) + " " + boardLetters[s.seat:s.seat+1]
}

func parseBoardString(text string) (*State, error) {
	s := new(State)
	board, mover, _ := strings.Cut(text, " ")
	if len(board) != 64 {
		return nil, fmt.Errorf("a board string has 64 characters, not %d", len(board))
	}
	switch strings.ToLower(strings.TrimSpace(mover)) {
	case "", "r":
	case "b":
		s.seat = White
	default:
		return nil, fmt.Errorf("the mover is %.20q, not r or b", mover)
	}
	for index, c := range []byte(board) {
		piece := strings.IndexByte(boardLetters, c)
		switch {
		case !playable(index):
			if c != '/' {
				return nil, fmt.Errorf("character %d is %q, but that square is unplayable (/)", index+1, c)
			}
		case piece >= 0:
			s.pieces[piece&1] |= 1 << (index / 2)
			s.kings |= uint32(piece/2) << (index / 2)
		case c != '_':
			return nil, fmt.Errorf("character %d is %q, not one of r, b, R, B and _", index+1, c)
		}
	}
	return s, nil
}
