package kit

import (
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// Nobody is the owner of an empty cell, and of Off.
const Nobody = -1

// A Position is the pieces, the counters and the seat to move. Seats count from 0. It has its
// board's methods too. Only a game's Start and Play may change it.
type Position struct {
	*Board
	game *game
	head
	// planes has the cells of each seat and kind, as board.Layout.Bitboards wants them.
	planes []uint64
	// pieces has the same by cell: 0 if it is empty, or else 1 + the seat + 8 × the kind.
	pieces []byte
	// numbers has each counter of each seat, and then in a game with piles the size of each.
	numbers []uint16

	// writable is set during Start and Play, and judging while End is asked about their work. At
	// any other time several threads may be reading the position.
	writable, judging bool
	// winning, unless nil, collects the cells by which InARow and Joins have said yes.
	winning *Set
}

// head is the part of a position that has the same size in every game.
type head struct {
	hash          uint64 // of the pieces and the numbers
	mover, next   uint8
	over, rolling bool
	reversible    uint8
	// A seat is known to have no row of length rowless[seat], other than through the cell
	// added, which the seat adder has filled last.
	rowless [rules.MaxSeats]uint8
	adder   uint8
	added   int16
}

const seatBits = 3

// Mover is the seat whose turn it is. During Play it is the one that makes the move.
func (p *Position) Mover() int { return int(p.mover) }

// Opponent is the seat after the mover.
func (p *Position) Opponent() int {
	if next := int(p.mover) + 1; next < p.game.seats {
		return next
	}
	return 0
}

// Owner is the seat whose piece stands on a cell, or Nobody.
func (p *Position) Owner(cell Cell) int {
	if uint(cell) >= uint(len(p.pieces)) {
		return Nobody
	}
	return int(p.pieces[cell]%(1<<seatBits)) - 1
}

// Kind is the kind of the piece on a cell, as an index into the game's Kinds, or else -1.
func (p *Position) Kind(cell Cell) int {
	if p.Owner(cell) == Nobody {
		return -1
	}
	return int(p.pieces[cell] >> seatBits)
}

// IsEmpty reports whether a cell is on the board, and has no piece.
func (p *Position) IsEmpty(cell Cell) bool {
	return uint(cell) < uint(len(p.pieces)) && p.pieces[cell] == 0
}

// Pile is the number of pieces on a cell.
func (p *Position) Pile(cell Cell) int {
	switch {
	case p.Owner(cell) == Nobody:
		return 0
	case !p.game.piles:
		return 1
	}
	return int(p.numbers[p.game.firstPile+int(cell)])
}

// Empty is the cells that have no piece.
func (p *Position) Empty() Set {
	cells := p.all
	for rest := p.planes; len(rest) > 0; rest = rest[p.words:] {
		for w, word := range rest[:p.words] {
			cells.words[w] &^= word
		}
	}
	return cells
}

// Pieces is the cells that a seat's pieces stand on.
func (p *Position) Pieces(seat int) (cells Set) {
	for rest := p.planesOf(seat); len(rest) > 0; rest = rest[p.words:] {
		for w, word := range rest[:p.words] {
			cells.words[w] |= word
		}
	}
	return cells
}

func (p *Position) planesOf(seat int) []uint64 {
	p.checkSeat(seat)
	return p.planes[seat*p.game.seatWords:][:p.game.seatWords]
}

// Counter is a seat's count of one of the game's Counters.
func (p *Position) Counter(name string, seat int) int {
	return int(p.numbers[p.counterIndex(name, seat)])
}

// Named returns the move that has one of the game's Names.
func (p *Position) Named(name string) Move {
	index := slices.Index(p.game.Names, name)
	if index < 0 {
		fail("there is no move %q among the game's Names", name)
	}
	return Pass + Move(1+index)
}

// After reports what a test says of the position that a move would make. With it, Moves can
// leave out a move by what it does. The test must not keep that position.
func (p *Position) After(m Move, test func(after *Position) bool) bool {
	scratch := p.game.scratch.Get().(*scratch)
	defer p.game.scratch.Put(scratch)
	scratch.position.copyFrom(p)
	scratch.position.apply(m)
	return test(scratch.position)
}

// Put puts one piece of the first kind on a cell, in place of whatever is there.
func (p *Position) Put(cell Cell, seat int) { p.PutKind(cell, seat, 0) }

// Fill is Put for each cell of a set.
func (p *Position) Fill(cells Set, seat int) {
	for cell := range cells.All() {
		p.Put(cell, seat)
	}
}

// PutKind is Put for any kind of piece.
func (p *Position) PutKind(cell Cell, seat, kind int) {
	g := p.game
	if uint(cell) >= uint(len(p.pieces)) || uint(seat) >= uint(g.seats) || uint(kind) >= uint(g.kinds) || !p.writable {
		p.checkChange(cell)
		p.checkSeat(seat)
		fail("there is no kind %d: the game's Kinds count from 0 to %d", kind, g.kinds-1)
	}
	if old := p.pieces[cell]; old != 0 {
		p.toggle(cell, old)
	}
	piece := byte(1 + seat + kind<<seatBits)
	p.pieces[cell] = piece
	p.toggle(cell, piece)
	if p.added >= 0 {
		p.rowless[p.adder] = 0
	}
	p.added, p.adder = int16(cell), uint8(seat)
	if g.piles {
		p.setNumber(g.firstPile+int(cell), 1)
	}
}

// Remove empties a cell, and returns the number of pieces that were on it.
func (p *Position) Remove(cell Cell) int {
	p.checkChange(cell)
	count := p.Pile(cell)
	if count > 0 {
		p.toggle(cell, p.pieces[cell])
		p.pieces[cell] = 0
		if p.game.piles {
			p.setNumber(p.game.firstPile+int(cell), 0)
		}
	}
	return count
}

// Move takes what is on one cell to another, in place of whatever is there.
func (p *Position) Move(from, to Cell) {
	seat, kind := p.Owner(from), p.Kind(from)
	count := p.Remove(from)
	if count == 0 {
		fail("there is no piece to move on %s", p.spots[from].Name)
	}
	p.PutKind(to, seat, kind)
	if count > 1 {
		p.setNumber(p.game.firstPile+int(to), count)
	}
}

// Add adds to the pile on a cell, or with a negative count takes from it. Whatever is then
// there belongs to the seat.
func (p *Position) Add(cell Cell, seat, count int) {
	p.checkChange(cell)
	count += p.Pile(cell)
	switch {
	case count < 0 || count > max(1, p.game.MaxPile):
		fail("the pile on %s would have %d pieces, and the game's MaxPile is %d", p.spots[cell].Name, count, p.game.MaxPile)
	case count == 0:
		p.Remove(cell)
		return
	case p.Owner(cell) != seat || seat == Nobody:
		p.PutKind(cell, seat, max(0, p.Kind(cell)))
	}
	if p.game.piles {
		p.setNumber(p.game.firstPile+int(cell), count)
	}
}

// SetCounter sets a seat's count of one of the game's Counters, from 0 to 65,535.
func (p *Position) SetCounter(name string, seat, count int) {
	p.checkWritable()
	if count < 0 || count > math.MaxUint16 {
		fail("the counter %q would be %d, and must be from 0 to %d", name, count, math.MaxUint16)
	}
	p.setNumber(p.counterIndex(name, seat), count)
}

// AddCounter adds to it.
func (p *Position) AddCounter(name string, seat, count int) {
	p.SetCounter(name, seat, p.Counter(name, seat)+count)
}

// Again lets the mover move once more. Otherwise the turn goes to the next seat after Play.
func (p *Position) Again() { p.GiveTurn(p.Mover()) }

// GiveTurn says who moves after this Play.
func (p *Position) GiveTurn(seat int) {
	p.checkWritable()
	p.checkSeat(seat)
	p.next = uint8(seat)
}

// toggle puts a piece into the planes and the hash, or takes it out.
func (p *Position) toggle(cell Cell, piece byte) {
	plane := int(p.game.planeOf[piece])
	p.planes[plane*p.words+int(uint(cell)/64)] ^= 1 << (uint(cell) % 64)
	p.hash ^= p.game.keys[plane*len(p.pieces)+int(cell)]
}

func (p *Position) setNumber(index, value int) {
	p.hash ^= numberKey(index, p.numbers[index]) ^ numberKey(index, uint16(value))
	p.numbers[index] = uint16(value)
}

func (p *Position) counterIndex(name string, seat int) int {
	p.checkSeat(seat)
	for i := range p.game.Counters {
		if p.game.Counters[i].Name == name {
			return i*p.game.seats + seat
		}
	}
	fail("there is no counter %q among the game's Counters", name)
	return 0
}

func (p *Position) checkSeat(seat int) {
	if uint(seat) >= uint(p.game.seats) {
		p.failSeat(seat)
	}
}

func (p *Position) failSeat(seat int) {
	fail("there is no seat %d: they count from 0 to %d", seat, p.game.seats-1)
}

func (p *Position) checkWritable() {
	if !p.writable {
		fail("only Start and Play may change a position: to try a move, use After")
	}
}

func (p *Position) checkChange(cell Cell) {
	p.checkWritable()
	if !p.has(cell) {
		fail("a cell off the board is changed (a pass, a named move and a roll have no cells)")
	}
}
