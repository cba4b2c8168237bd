package chess

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

const maxMove = 32 // bytes in a move's text

// ParseMove reads SAN as people write it, long algebraic notation and UCI's
// coordinates. Signs for capture and check are not verified. A leading b is the
// b-pawn wherever that is legal, and otherwise a bishop.
func (g Game) ParseMove(state rules.State, text string) (rules.Move, error) {
	s, word := state.(*State), strings.TrimSpace(text)
	if slices.Contains([]string{"--", "Z0", "z0", "0000", "@@@@", "null", "pass"}, word) {
		return 0, fmt.Errorf("%q is a null move, and chess has no passing", word)
	}
	readings := s.readMove(word)
	if len(readings) == 0 {
		return 0, fmt.Errorf("%.32q is not a move: write one as e4, Nf3, O-O or g1f3", text)
	}
	var buf [64]rules.Move
	for _, reading := range readings {
		fits := slices.DeleteFunc(s.AppendMoves(buf[:0]), func(m rules.Move) bool { return !reading.fits(m) })
		if len(fits) == 1 {
			return fits[0], nil
		}
		if len(fits) > 1 {
			err := &rules.AmbiguousError{Text: text, Moves: slices.Clone(fits)}
			for _, m := range fits {
				err.Readings = append(err.Readings, g.FormatMove(s, m))
			}
			return 0, err
		}
	}
	if s.InCheck() {
		return 0, fmt.Errorf("move %.32q is not legal: %s is in check", text, seatName(s.Seat()))
	}
	return 0, fmt.Errorf("move %.32q is not legal for %s", text, seatName(s.Seat()))
}

// A pattern is what a text says of a move. None leaves a piece open.
type pattern struct {
	piece, promotion Piece
	starts           uint64
	to               int
}

func (p pattern) fits(m rules.Move) bool {
	piece, from, to, promotion := Decode(m)
	return to == p.to && p.starts&bit(from) != 0 &&
		(p.piece == None || p.piece == piece) && (p.promotion == None || p.promotion == promotion) &&
		(!castles(m) || !several(p.starts)) // Kg1 is a step, never castling
}

// readMove lists what a word can mean, the likeliest first.
func (s *State) readMove(word string) (readings []pattern) {
	if len(word) > maxMove {
		return nil
	}
	capture := strings.ContainsAny(word, "xX:×")
	word = bareMove(word)
	lower := strings.ToLower(word)
	if step, ok := map[string]int{"oo": 2, "ooo": -2}[lower]; ok {
		home := 56*s.Seat() + 4
		return []pattern{{piece: King, starts: bit(home), to: home + step}}
	}
	if word == "" {
		return nil
	}
	named := letterPiece(lower[0])
	asPiece, pieceOK := readSquares(lower[1:], named, capture)
	pieceOK = pieceOK && named != None
	plain, plainOK := readSquares(lower, None, capture)
	// B names the b-file only in text that is all capitals, and b never names a
	// bishop in coordinates.
	if plainOK && (word[0] != 'B' || word == strings.ToUpper(word)) {
		readings = append(readings, plain)
		pieceOK = pieceOK && several(plain.starts)
	}
	if pieceOK {
		readings = append(readings, asPiece)
	}
	if word[0] == 'B' {
		slices.Reverse(readings)
	}
	return readings
}

// bareMove drops the signs that identify nothing, and spells figurines as letters.
func bareMove(word string) string {
	const suffixes = "+#!? "
	word = strings.TrimRight(word, suffixes)
	for _, mark := range []string{"e.p.", "e.p", "ep"} {
		word = strings.TrimSuffix(word, mark)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("xX:×-‐‑‒–—−=()/", r) || r == ' ':
			return -1
		case r == '0':
			return 'O'
		case r >= '♔' && r <= '♟':
			return rune("KQRBNP"[(r-'♔')%6])
		case r > unicode.MaxASCII:
			return '?'
		}
		return r
	}, strings.TrimRight(word, suffixes))
}

func letterPiece(letter byte) Piece { return Piece(strings.IndexByte("pnbrqk", letter) + 1) }

// readSquares reads [file][rank]square[promotion]. With no piece named, a whole
// start square fits any piece, and less than that a pawn.
func readSquares(text string, piece Piece, capture bool) (p pattern, ok bool) {
	p = pattern{piece: piece, starts: ^uint64(0)}
	if text != "" && letterPiece(text[len(text)-1]) != None {
		p.promotion, text = letterPiece(text[len(text)-1]), text[:len(text)-1]
	}
	cut := max(0, len(text)-2)
	if p.to, ok = parseSquare(text[cut:]); !ok {
		return p, false
	}
	start := text[:cut]
	if start != "" && start[0]-'a' < 8 {
		p.starts, start = bitboard.FileA<<(start[0]-'a'), start[1:]
	}
	if start != "" && start[0]-'1' < 8 {
		p.starts, start = p.starts&(bitboard.Rank1<<(8*(start[0]-'1'))), start[1:]
	}
	if piece == None && several(p.starts) {
		p.piece = Pawn
	}
	if p.piece == Pawn && cut == 0 && !capture {
		p.starts = bitboard.FileA << (p.to & 7)
	}
	return p, start == ""
}
