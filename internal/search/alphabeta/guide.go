package alphabeta

import (
	"math"
	"math/bits"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// Among hundreds of quiet moves, history finds no order and the rules name no threat. A guide gives
// both, as each move's surprise: the negative logarithm of how likely it is to be the best. A
// surprising move is tried late and searched less, or not at all. An obvious one, such as the only
// answer to a threat, costs no depth, and so a chain of threats is followed to its end.

// A Guide is an [Evaluator] that may have learned which moves are best.
type Guide interface {
	Guides() bool
	// AppendLogits appends a logit for each legal move, in 256ths.
	AppendLogits(logits []int32, s rules.State, moves []rules.Move) []int32
}

const (
	// nat is a surprise of 1: a chance of 1/e.
	nat = 256
	// widestGap is as far as a move is taken to trail the likeliest, so that a deep search tries all.
	widestGap = 14 * nat
	// surpriseRank is the rank that a move loses for each unit of surprise.
	surpriseRank = 16
)

const (
	// A move is obvious if it is less surprising than this, which is a chance of 61%. Such moves are
	// free until a line is longestChain plies more than twice as long as the iteration is deep.
	obviousSurprise = nat / 2
	longestChain    = 6
	// A move is tried if it trails the likeliest by no more than leastReach and reachPerPly for each
	// ply of depth. That is widened on the principal variation, and at the root.
	leastReach  = 2 * nat
	reachPerPly = 7 * nat / 10
	pvReach     = nat
	rootReach   = 2 * nat
	// These are in hundredths: the plies that a move loses for each nat of surprise, the part of its
	// loss for being late that it keeps, and the weight of its history.
	surpriseCost = 70
	latenessCost = 20
	historyShare = 25
	// freeSurprise is the grains of that loss which are forgiven.
	freeSurprise = grain / 2
	killerBonus  = nat / 2
)

// chances are exp(−gap) in 2^16ths, for gaps in sixteenths of a nat.
var chances = func() (table [256]int32) {
	for i := range table {
		table[i] = int32(math.Round(65536 * math.Exp(-float64(i)/16)))
	}
	return table
}()

// guess sets the gap by which each of a frame's moves trails the likeliest, and that one's surprise.
func (s *Searcher) guess(f *frame) {
	f.gaps = s.guide.AppendLogits(f.gaps[:0], f.state, f.moves)
	gaps, top, likeliest := f.gaps, f.gaps[0], 0
	for i, logit := range gaps {
		if logit > top {
			top, likeliest = logit, i
		}
	}
	var total uint64
	for i, logit := range gaps {
		gap := min(top-logit, widestGap)
		gaps[i] = gap
		total += uint64(chances[uint8(gap/(nat/16))])
	}
	f.likeliest, f.leastSurprise = f.moves[likeliest], logarithm(total)
}

// logarithm is that of a number of 2^16ths which is at least 1, in a [nat]'s units. It is in
// integers, so that every processor searches alike.
func logarithm(x uint64) int {
	const ln2, bow = 177, 61 // the second lifts the chord between two powers of two to the curve
	whole := bits.Len64(x) - 17
	part := int(x>>(whole+8)) - 256
	return whole*ln2 + (part*ln2+part*(256-part)*bow/256)/256
}

// reach is the widest gap of a move that is worth trying at some depth.
func (s *Searcher) reach(depth int, kind nodeKind) int {
	switch {
	case !s.selective:
		return widestGap
	case kind == pvNode:
		return leastReach + reachPerPly*depth + pvReach
	}
	return leastReach + reachPerPly*depth
}

// listLikely is listMoves for a search with a guide. It keeps back the moves that are out of reach.
func (s *Searcher) listLikely(f *frame, ttMove rules.Move, reach int) {
	f.picks, f.stage, f.ttMove, f.reach = f.picks[:0], noneLeft, ttMove, reach
	if f.likeliest = noMove; len(f.moves) < 2 {
		s.rankAll(f, ttMove)
		f.reach = widestGap
		return
	}
	s.guess(f)
	s.rankGuessed(f, true)
}

// listGuidedRoot lists all the root's moves. To sort the unlikely ones too would take as long as a search of self-play.
func (s *Searcher) listGuidedRoot(ttMove rules.Move) {
	root := &s.stack[0]
	s.listLikely(root, ttMove, widestGap/2)
	slices.Sort(root.picks)
	slices.Reverse(root.picks)
	s.listUnlikely(root)
}

// listUnlikely adds the moves that were kept back, and reports whether there were any. A
// position is not lost until they have lost too.
func (s *Searcher) listUnlikely(f *frame) bool {
	if s.guide == nil || f.reach >= widestGap {
		return false
	}
	before := len(f.picks)
	s.rankGuessed(f, false)
	f.reach = widestGap
	return len(f.picks) > before
}

// rankGuessed makes choices of the moves that are within reach, or of the others.
func (s *Searcher) rankGuessed(f *frame, within bool) {
	h, gaps, reach, ttMove, killer := s.historyOf(f), f.gaps[:len(f.moves)], int32(f.reach), f.ttMove, f.killer
	for i, m := range f.moves {
		gap := gaps[i]
		if m == killer {
			gap -= killerBonus
		}
		gain := 0
		if f.gainer != nil && !f.races {
			gain = f.gainer.Gain(m)
		}
		switch {
		case (gap <= reach || m == ttMove || gain > 0) != within:
		case m == ttMove:
			f.picks = append(f.picks, f.first(m))
		case gain > 0:
			f.picks = append(f.picks, s.rankGain(f, m, gain))
		default:
			f.picks = append(f.picks, newChoice(m, h.of(choice(m))*historyShare/100-(f.leastSurprise+int(gap))*surpriseRank))
		}
	}
}

// obvious reports that a move leaves the others so little chance that it is no choice at all.
func (s *Searcher) obvious(f *frame, c choice) bool {
	return len(f.moves) == 1 || c.move() == f.likeliest && f.leastSurprise < obviousSurprise && f.ply < 2*s.depth+longestChain
}

// guidedReduction is the grains that a quiet move loses for its surprise, as history has corrected
// that, and for its lateness.
func guidedReduction(c choice, lateness int) int {
	return (max(0, -c.rank())/surpriseRank*surpriseCost+lateness*latenessCost)/100 - freeSurprise
}

// skipsAtRoot reports that a move is too unlikely to try in this iteration. The first looks at
// every move, unless that would take much of the search's nodes.
func (s *Searcher) skipsAtRoot(c choice, depth int) bool {
	const share = 8
	root := &s.stack[0]
	if depth == 1 && (s.Limits.Nodes == 0 || s.Limits.Nodes >= share*int64(len(root.picks))) {
		return false
	}
	return -c.rank()/surpriseRank-root.leastSurprise > s.reach(depth, allNode)+rootReach
}
