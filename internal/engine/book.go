package engine

import (
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// A Book lists the moves that some lines play in each position, by its hash, so that it finds
// them after any order of moves. A move is listed once for each game that has it.
type Book struct {
	moves map[uint64][]rules.Move
	sum   uint32
}

// Add lists a move of a position once more.
func (b *Book) Add(s rules.State, m rules.Move) {
	if b.moves == nil {
		b.moves = map[uint64][]rules.Move{}
	}
	b.moves[s.Hash()] = append(b.moves[s.Hash()], m)
	// The sum leaves hashes out, since a later version may make them otherwise.
	b.sum = crc32.Update(b.sum, crc32.IEEETable, fmt.Append(s.AppendPacked(nil), m))
}

// Positions counts those in which the book has a move.
func (b *Book) Positions() int { return len(b.moves) }

// Name tells this book from all others, and is empty for none.
func (b *Book) Name() string {
	if b == nil {
		return ""
	}
	return fmt.Sprintf("%d positions, checksum %08x", b.Positions(), b.sum)
}

// legalMoves lists the book's moves in a record's position, which may have been narrowed.
func (b *Book) legalMoves(record *rules.Record) []rules.Move {
	return slices.DeleteFunc(slices.Clone(b.moves[record.State().Hash()]), func(m rules.Move) bool { return !slices.Contains(record.Legal(), m) })
}
