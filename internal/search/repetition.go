package search

// Repeats reports whether the last of some positions is a draw by repetition, given their hashes and
// the plies since a move that cannot be taken back. The first so many are the game's own, and must
// have stood twice before. Of the others once is enough, since what could be repeated once can be again.
func Repeats(hashes []uint64, played, reversible int) bool {
	last, seen := len(hashes)-1, false
	for i := last - 2; i >= max(0, last-reversible); i-- {
		if hashes[i] == hashes[last] {
			if i >= played || seen {
				return true
			}
			seen = true
		}
	}
	return false
}
