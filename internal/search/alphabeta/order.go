package alphabeta

import "github.com/kingmaker/kingmaker/rules"

const (
	historySize  = 1 << 14 // keyed by a move's low bits
	historyLimit = 1 << 13

	lossRank   = -historyLimit / 8
	killerRank = 2 * historyLimit
	gainRank   = 4 * historyLimit // for each unit of gain
	ttRank     = 1 << 30
)

// history says, by seat, how well each quiet move has done lately.
type history [2][historySize]int16

// rank readies the moves of f for pick: first the table's move, then gains, then
// the last refutation at this ply, and the rest by their history. A gain that is
// lost again at once goes among the worse of those.
func (s *Searcher) rank(f *frame, ttMove rules.Move) {
	if f.ranks = f.ranks[:0]; len(f.moves) == 1 {
		f.ranks = append(f.ranks, ttRank)
		return
	}
	history := &s.history[f.seat&1]
	for _, m := range f.moves {
		rank := int32(history[m%historySize])
		switch m {
		case ttMove:
			f.ranks = append(f.ranks, ttRank)
			continue
		case f.killer:
			rank = killerRank
		}
		if f.gainer != nil {
			if gain := int32(f.gainer.Gain(m)); gain > 0 && f.loses(m) {
				rank = lossRank + gain
			} else {
				rank += gainRank * gain
			}
		}
		f.ranks = append(f.ranks, rank)
	}
}

func (f *frame) loses(m rules.Move) bool { return f.exchanger != nil && f.exchanger.Loses(m) }

// pick brings the best untried move to place i. Sorting them all would be wasted,
// since the first usually refutes. A quiet move is one that wins nothing at once.
func (f *frame) pick(i int) (m rules.Move, quiet bool) {
	ranks, best := f.ranks, i
	for j := i + 1; j < len(ranks); j++ {
		if ranks[j] > ranks[best] {
			best = j
		}
	}
	f.moves[i], f.moves[best] = f.moves[best], f.moves[i]
	ranks[i], ranks[best] = ranks[best], ranks[i]
	return f.moves[i], ranks[i] <= killerRank || ranks[i] == ttRank
}

// reward credits the move at place i with a refutation, and debits those before.
func (s *Searcher) reward(f *frame, i, depth int) {
	f.killer = f.moves[i]
	bonus := min(32*depth*depth+100*depth, historyLimit/4)
	history := &s.history[f.seat&1]
	for j, m := range f.moves[:i+1] {
		entry := &history[m%historySize]
		change := -bonus
		if j == i {
			change = bonus
		}
		*entry += int16(change - int(*entry)*bonus/historyLimit)
	}
}
