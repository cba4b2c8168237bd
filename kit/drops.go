package kit

import (
	"math/bits"
	"slices"
	"unsafe"
)

// AppendDrops appends a Drop for each of the cells.
func AppendDrops(moves []Move, cells Set) []Move {
	const dense = 16 // cells of a word, from which it is quicker to take them eight at a time
	if cells.words[1]|cells.words[2]|cells.words[3]|cells.words[4]|cells.words[5] == 0 && bits.OnesCount64(cells.words[0]) < dense {
		for word := cells.words[0]; word != 0; word &= word - 1 {
			moves = append(moves, Move(bits.TrailingZeros64(word)))
		}
		return moves
	}
	count := cells.Count()
	moves = slices.Grow(moves, count)
	room := moves[len(moves):][:count]
	for i, word := range &cells.words {
		first := uint64(64 * i)
		for ; word != 0 && len(room) >= 8; word, first = word>>8, first+8 {
			// All eight places are written, and the next round overwrites those that were not needed.
			to, places, add := (*[4]uint64)(unsafe.Pointer(&room[0])), (*[4]uint64)(unsafe.Pointer(&bitPlaces[byte(word)])), first<<32|first
			to[0], to[1], to[2], to[3] = places[0]+add, places[1]+add, places[2]+add, places[3]+add
			room = room[bitCounts[byte(word)]:]
		}
		for ; word != 0; word &= word - 1 {
			room[0], room = Move(int(first)+bits.TrailingZeros64(word)), room[1:]
		}
	}
	return moves[:len(moves)+count]
}

// bitPlaces lists the bits that are set in each byte, and bitCounts counts them.
var bitPlaces, bitCounts = func() (places [256][8]Move, counts [256]uint8) {
	for eight := range places {
		for rest := uint8(eight); rest != 0; rest &= rest - 1 {
			places[eight][counts[eight]] = Move(bits.TrailingZeros8(rest))
			counts[eight]++
		}
	}
	return places, counts
}()
