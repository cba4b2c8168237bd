package chess

import "math/bits"

const (
	fileA        uint64 = 0x0101010101010101
	fileH               = fileA << 7
	rank1        uint64 = 0xff
	rank8               = rank1 << 56
	lightSquares uint64 = 0x55aa55aa55aa55aa
)

func bit(square int) uint64 { return 1 << (square & 63) }

// first is the lowest square of a set that is not empty.
func first(set uint64) int { return bits.TrailingZeros64(set) & 63 }

func several(set uint64) bool { return set&(set-1) != 0 }

func squareName(square int) string {
	return string([]byte{byte('a' + square&7), byte('1' + square>>3)})
}

// forward is the step of a seat's pawns, in squares.
func forward(seat int) int { return 8 - 16*seat }

// ownRank is a rank counted from 0 at a seat's own end.
func ownRank(seat, rank int) uint64 { return rank1 << (8 * (rank ^ 7*seat) & 63) }

func pawnAttacks(seat int, pawns uint64) uint64 {
	return bits.RotateLeft64(pawns&^fileA>>1|pawns&^fileH<<1, forward(seat))
}

// A reach is where each piece goes from one square of an empty board.
type reach struct {
	rising, falling, straight uint64 // the two diagonals; rank and file
	knight, king              uint64
}

// The sliders use kindergarten bitboards: a multiplication gathers the six inner
// squares of one line into an index. That takes 8 KB where magic bitboards take
// 800, so the tables cost nothing at start-up and leave the cache to the network.
var (
	reaches = makeReaches()
	// By the slider's file and the index: the files that it attacks, on every rank.
	acrossAttacks = makeAcrossAttacks()
	// By the slider's rank and the index: the squares that it attacks on file a.
	fileAttacks = makeFileAttacks()
	// The squares strictly between two that share a line.
	between = makeBetween()
)

func acrossIndex(line uint64) uint64 { return line * (fileA << 1) >> 58 }

func fileIndex(onFileA uint64) uint64 { return onFileA * 0x0080402010080400 >> 58 }

func bishopAttacks(square int, occupied uint64) uint64 {
	r, table := &reaches[square&63], &acrossAttacks[square&7]
	return table[acrossIndex(occupied&r.rising)]&r.rising | table[acrossIndex(occupied&r.falling)]&r.falling
}

func rookAttacks(square int, occupied uint64) uint64 {
	file, start := square&7, square&56
	return acrossAttacks[file][occupied>>start>>1&63]&(rank1<<start) |
		fileAttacks[start>>3][fileIndex(occupied>>file&fileA)]<<file
}

// slide walks from a square in one direction, up to and onto the first obstacle.
func slide(square, files, ranks int, obstacles uint64) (set uint64) {
	file, rank := square&7+files, square>>3+ranks
	for ; (file|rank)&^7 == 0 && set&obstacles == 0; file, rank = file+files, rank+ranks {
		set |= bit(8*rank + file)
	}
	return set
}

func slideBothWays(square, files, ranks int, obstacles uint64) uint64 {
	return slide(square, files, ranks, obstacles) | slide(square, -files, -ranks, obstacles)
}

func makeReaches() (table [64]reach) {
	for square := range table {
		line := func(files, ranks int) uint64 { return slideBothWays(square, files, ranks, 0) }
		step := func(files, ranks int) uint64 { return slideBothWays(square, files, ranks, ^uint64(0)) }
		table[square] = reach{
			rising: line(1, 1), falling: line(1, -1), straight: line(1, 0) | line(0, 1),
			knight: step(1, 2) | step(2, 1) | step(2, -1) | step(1, -2),
			king:   step(0, 1) | step(1, 1) | step(1, 0) | step(1, -1),
		}
	}
	return table
}

func makeAcrossAttacks() (table [8][64]uint64) {
	for file := range table {
		for inner := range uint64(64) {
			table[file][inner] = slideBothWays(file, 1, 0, inner<<1) * fileA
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
				to := first(rest)
				table[from][to], table[to][from] = ray&^rest, ray&^rest
			}
		}
	}
	return table
}
