// Package bitboard holds the attacks of chess pieces, for the rules and the encoder. Bit 0
// is a1, and bit 7 is h1.
package bitboard

import "math/bits"

// The edges of the board.
const (
	FileA uint64 = 0x0101010101010101
	FileH        = FileA << 7
	Rank1 uint64 = 0xff
	Rank8        = Rank1 << 56
)

// LightSquares are those of the colour of h1.
const LightSquares uint64 = 0x55aa55aa55aa55aa

// PawnAttacks are the squares that some pawns of a seat attack.
func PawnAttacks(seat int, pawns uint64) uint64 {
	return bits.RotateLeft64(pawns&^FileA>>1|pawns&^FileH<<1, 8-16*seat)
}

// A Reach is where each piece goes from one square of an empty board.
type Reach struct {
	Rising, Falling, Straight uint64 // the two diagonals; rank and file
	Knight, King              uint64
}

// The sliders use kindergarten bitboards: a multiplication gathers the six inner
// squares of one line into an index. That takes 8 KB where magic bitboards take
// 800, so the tables cost nothing at start-up and leave the cache to the network.
var (
	// Reaches is by square.
	Reaches = makeReaches()
	// By the slider's file and the index: the files that it attacks, on every rank.
	acrossAttacks = makeAcrossAttacks()
	// By the slider's rank and the index: the squares that it attacks on file a.
	fileAttacks = makeFileAttacks()
	// Between is the squares strictly between two that share a line.
	Between = makeBetween()
)

func acrossIndex(line uint64) uint64 { return line * (FileA << 1) >> 58 }

func fileIndex(onFileA uint64) uint64 { return onFileA * 0x0080402010080400 >> 58 }

// BishopAttacks include the first occupied square of each line.
func BishopAttacks(square int, occupied uint64) uint64 {
	r, table := &Reaches[square&63], &acrossAttacks[square&7]
	return table[acrossIndex(occupied&r.Rising)]&r.Rising | table[acrossIndex(occupied&r.Falling)]&r.Falling
}

// RookAttacks include the first occupied square of each line.
func RookAttacks(square int, occupied uint64) uint64 {
	file, start := square&7, square&56
	return acrossAttacks[file][occupied>>start>>1&63]&(Rank1<<start) |
		fileAttacks[start>>3][fileIndex(occupied>>file&FileA)]<<file
}

// slide walks from a square in one direction, up to and onto the first obstacle.
func slide(square, files, ranks int, obstacles uint64) (set uint64) {
	file, rank := square&7+files, square>>3+ranks
	for ; (file|rank)&^7 == 0 && set&obstacles == 0; file, rank = file+files, rank+ranks {
		set |= 1 << (8*rank + file)
	}
	return set
}

func slideBothWays(square, files, ranks int, obstacles uint64) uint64 {
	return slide(square, files, ranks, obstacles) | slide(square, -files, -ranks, obstacles)
}

func makeReaches() (table [64]Reach) {
	for square := range table {
		line := func(files, ranks int) uint64 { return slideBothWays(square, files, ranks, 0) }
		step := func(files, ranks int) uint64 { return slideBothWays(square, files, ranks, ^uint64(0)) }
		table[square] = Reach{
			Rising: line(1, 1), Falling: line(1, -1), Straight: line(1, 0) | line(0, 1),
			Knight: step(1, 2) | step(2, 1) | step(2, -1) | step(1, -2),
			King:   step(0, 1) | step(1, 1) | step(1, 0) | step(1, -1),
		}
	}
	return table
}

func makeAcrossAttacks() (table [8][64]uint64) {
	for file := range table {
		for inner := range uint64(64) {
			table[file][inner] = slideBothWays(file, 1, 0, inner<<1) * FileA
		}
	}
	return table
}

func makeFileAttacks() (table [8][64]uint64) {
	for inner := range uint64(64) {
		var obstacles uint64
		for i := range 6 {
			obstacles |= inner >> i & 1 << (8 * (i + 1))
		}
		for rank := range table {
			table[rank][fileIndex(obstacles)] = slideBothWays(8*rank, 0, 1, obstacles)
		}
	}
	return table
}

func makeBetween() (table [64][64]uint64) {
	for from := range table {
		for _, way := range [...][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}} { // those in which squares rise
			ray := slide(from, way[0], way[1], 0)
			for rest := ray; rest != 0; rest &= rest - 1 {
				to := bits.TrailingZeros64(rest)
				table[from][to], table[to][from] = ray&^rest, ray&^rest
			}
		}
	}
	return table
}
