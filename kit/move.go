package kit

// A Move is what a player does in one go. Make one with [Drop], [Step], [Jump], [Pick], [Pass]
// or [Position.Named]. It only says what was chosen: the game's Play decides what that does.
type Move uint32

// Datasets store a move, so this never changes. It has three fields of nine bits, then its form:
//
//	form    bits 0–8          9–17      18–26
//	drop    the cell          the kind
//	step    to                from
//	jump    to                from      over
//	pick    the cell          29
//	named   0 for a pass,     30
//	        or 1 + its index
//	roll    the face          31
//
// The constants in the second field keep the low 14 bits of the forms apart.
const (
	fieldBits = 9
	fieldMask = 1<<fieldBits - 1 // which also stands for any cell that no board has
	formShift = 3 * fieldBits

	dropForm  Move = 0 << formShift
	stepForm  Move = 1 << formShift
	jumpForm  Move = 2 << formShift
	pickForm  Move = 3 << formShift
	namedForm Move = 4 << formShift
	rollForm  Move = 5 << formShift

	pickTag = pickForm | 29<<fieldBits
	rollTag = rollForm | 31<<fieldBits
)

// Pass is the move that is written "pass".
const Pass Move = namedForm | 30<<fieldBits

func field[T ~int](index int, value T) Move {
	return Move(min(uint(value), fieldMask)) << (index * fieldBits)
}

func (m Move) field(index int) int { return int(m >> (index * fieldBits) & fieldMask) }

func (m Move) form() Move { return m >> formShift << formShift }

// Drop is the move of a new piece onto a cell. It is written "e4".
func Drop(cell Cell) Move { return dropForm | field(0, cell) }

// DropKind is Drop for a game with several kinds of piece. Any but the first is written "K@e4".
// The policy network scores all the drops on a cell alike, and the search tells them apart.
func DropKind(cell Cell, kind int) Move { return Drop(cell) | field(1, kind) }

// Step is the move of a piece to another cell, at any distance. It is written "e2-e4".
func Step(from, to Cell) Move { return stepForm | field(0, to) | field(1, from) }

// Jump is the move of a piece over a cell. It is written "c3xe5". For a chain of jumps, let the
// player move [Position.Again].
func Jump(from, over, to Cell) Move { return jumpForm | field(0, to) | field(1, from) | field(2, over) }

// Pick is the choice of what stands on a cell, such as a pile to sow or a piece to take off. It is written "e4".
func Pick(cell Cell) Move { return pickTag | field(0, cell) }

// To is the cell that a move drops on, goes to or picks, or else Off.
func (m Move) To() Cell { return m.cell(0, m < namedForm) }

// From is the cell that a step or a jump leaves, or else Off.
func (m Move) From() Cell { return m.cell(1, m.form() == stepForm || m.form() == jumpForm) }

// Over is the cell that a jump passes over, or else Off.
func (m Move) Over() Cell { return m.cell(2, m.form() == jumpForm) }

// Kind is the kind of piece that a move drops, or else 0.
func (m Move) Kind() int {
	if m.form() != dropForm {
		return 0
	}
	return m.field(1)
}

func (m Move) cell(index int, present bool) Cell {
	if cell := m.field(index); present && cell != fieldMask {
		return Cell(cell)
	}
	return Off
}
