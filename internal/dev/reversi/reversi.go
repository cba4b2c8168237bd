// Package reversi is Reversi on 4×4 squares, for tests of a board on which pieces are
// dropped and turned over, and players pass.
package reversi

import (
	"errors"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	size, cells = 4, size * size
	pass        = rules.Move(cells)
	letters     = "bw"
)

// Layout describes the board.
func Layout() *board.Layout {
	return &board.Layout{
		Cells: board.Grid(size, size),
		At: func(s rules.State, cell int) (board.Piece, bool) {
			seat := strings.IndexByte(letters, s.(*state)[cell])
			return board.Piece{Seat: seat}, seat >= 0
		},
		Path: func(buf []int, _ rules.State, m rules.Move) []int {
			if m == pass {
				return buf
			}
			return append(buf, int(m))
		},
		Status: func(s rules.State) board.Status {
			return board.Status{Note: fmt.Sprintf("Black %d, White %d", s.(*state).count(0), s.(*state).count(1))}
		},
	}
}

// Game implements [rules.Game]. A position is a letter or a dot for each cell from a1, and
// the mover's letter.
type Game struct{}

// Name is "reversi".
func (Game) Name() string { return "reversi" }

// Seats are Black and White.
func (Game) Seats() []string { return []string{"Black", "White"} }

// Start has four discs in the middle.
func (Game) Start() rules.State { return new(state([]byte(".....bw..wb.....b"))) }

// FormatPosition writes a position.
func (Game) FormatPosition(s rules.State) string { return string(s.(*state)[:]) }

// ParsePosition reads one.
func (Game) ParsePosition(text string) (rules.State, error) {
	s := new(state)
	return s, s.Unpack([]byte(text))
}

// FormatMove writes the cell, or "pass".
func (Game) FormatMove(_ rules.State, m rules.Move) string {
	if m == pass {
		return "pass"
	}
	return board.Grid(size, size)[m].Name
}

// ParseMove reads that.
func (g Game) ParseMove(s rules.State, text string) (rules.Move, error) {
	for _, m := range s.AppendMoves(nil) {
		if g.FormatMove(s, m) == text {
			return m, nil
		}
	}
	return 0, errors.New("the move is illegal")
}

// A state is its own text.
type state [cells + 1]byte

func (s *state) count(seat int) int {
	return strings.Count(string(s[:cells]), letters[seat:seat+1])
}

// flips has a bit for each disc that a seat would turn over from a cell.
func (s *state) flips(seat, cell int) (all uint16) {
	for direction := 0; direction < 9 && s[cell] == '.'; direction++ {
		var line uint16
		dx, dy := direction%3-1, direction/3-1
		for x, y := cell%size+dx, cell/size+dy; min(x, y) >= 0 && max(x, y) < size && s[y*size+x] != '.'; x, y = x+dx, y+dy {
			if s[y*size+x] == letters[seat] {
				all |= line
				break
			}
			line |= 1 << (y*size + x)
		}
	}
	return all
}

func (s *state) appendDrops(buf []rules.Move, seat int) []rules.Move {
	for cell := range cells {
		if s.flips(seat, cell) != 0 {
			buf = append(buf, rules.Move(cell))
		}
	}
	return buf
}

func (s *state) AppendMoves(buf []rules.Move) []rules.Move {
	if own := s.appendDrops(buf, s.Seat()); len(own) > len(buf) {
		return own
	}
	if len(s.appendDrops(buf, 1-s.Seat())) > len(buf) {
		return append(buf, pass)
	}
	return buf
}

func (s *state) Play(from rules.State, m rules.Move) {
	s.CopyFrom(from)
	if m != pass {
		turned := s.flips(s.Seat(), int(m)) | 1<<m
		for cell := range cells {
			if turned>>cell&1 != 0 {
				s[cell] = s[cells]
			}
		}
	}
	s[cells] = letters[1-s.Seat()]
}

func (s *state) Outcome() rules.Outcome {
	for seat := range 2 {
		if s.count(seat) > s.count(1-seat) {
			return rules.Win(seat, "more discs")
		}
	}
	return rules.Draw(2, "as many discs")
}

func (s *state) Hash() uint64 {
	h := fnv.New64a()
	h.Write(s[:])
	return h.Sum64()
}

func (s *state) Unpack(packed []byte) error {
	if len(packed) != len(s) || strings.Trim(string(packed), letters+".") != "" || packed[cells] == '.' {
		return errors.New("expected 16 of b, w and a dot, and then the mover")
	}
	*s = state(packed)
	return nil
}

func (s *state) Seat() int                      { return strings.IndexByte(letters, s[cells]) }
func (s *state) CopyFrom(other rules.State)     { *s = *other.(*state) }
func (s *state) Over() bool                     { return false }
func (s *state) Reversible() int                { return 0 }
func (s *state) AppendPacked(buf []byte) []byte { return append(buf, s[:]...) }
