package checkers

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/internal/pdn"
)

const maxPieces = 12

// ParsePosition reads PDN FEN or Bot Libre's board string. A man on its crowning
// row, which some problem books show, is read as the king that it must be.
func (Game) ParsePosition(text string) (rules.State, error) {
	parse := parseFEN
	trimmed := strings.Trim(text, " \t\r\n\"")
	if strings.Contains(trimmed, "/") && !strings.Contains(trimmed, ":") {
		parse = parseBoardString
	}
	s, err := parse(trimmed)
	if err == nil {
		err = s.fen().Check(maxPieces)
	}
	if err != nil {
		return nil, fmt.Errorf("position %.100q: %w", text, err)
	}
	s.kings |= s.pieces[Black]&crowningRow(Black) | s.pieces[White]&crowningRow(White)
	return s, nil
}

// FormatPosition writes PDN FEN, with an H field for the quiet plies where there are
// any. That field is not the standard's, so game files have it in a tag of its own.
func (Game) FormatPosition(s rules.State) string { return s.(*State).fen().Format("h") }

func (s *State) fen() *pdn.FEN {
	return &pdn.FEN{
		Mover: s.Seat(), Pieces: [2]uint64{uint64(s.pieces[Black]), uint64(s.pieces[White])}, Kings: uint64(s.kings),
		Counters: map[byte]uint8{'h': s.quiet},
	}
}

func parseFEN(text string) (*State, error) {
	fen, err := pdn.ParseFEN(text, parseSquare, "h", "PDN FEN, such as B:W21,22,K30:B1-12, or a board string of 64 characters")
	if err != nil {
		return nil, err
	}
	return &State{
		pieces: [2]uint32{uint32(fen.Pieces[Black]), uint32(fen.Pieces[White])}, kings: uint32(fen.Kings),
		seat: uint8(fen.Mover), quiet: fen.Counters['h'],
	}, nil
}
