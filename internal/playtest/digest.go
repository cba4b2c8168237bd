package playtest

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// Digest sums up some random games, so that it changes with nearly any change of the rules, though
// not with the order of the moves. It is "" unless the game is [Inspected], which is to say one
// whose author changes its rules from run to run. Runs store it, so how it is made never changes.
func Digest(game rules.Game) string {
	const plies = 10000
	if _, ok := game.(Inspected); !ok {
		return ""
	}
	sum, record := fnv.New64a(), rules.NewRecord(game, nil)
	record.Cap = gamePlies
	var facts []byte
	for ply := range uint64(plies) {
		s, legal := record.State(), record.Legal()
		rank := func(m rules.Move) uint64 { return seed.Derive(ply, uint64(m)) }
		var all uint64
		for _, m := range legal {
			if all += rank(m); rules.Rolling(s) {
				all += rank(m) * uint64(s.(rules.Stochastic).Probability(m)*(1<<20))
			}
		}
		facts = binary.LittleEndian.AppendUint64(s.AppendPacked(facts[:0]), all)
		if outcome, ended := record.Outcome(); ended {
			facts = fmt.Appendf(facts, "%.3f", outcome.Scores)
			record.Rewind(0)
		} else {
			_ = record.Play(slices.MinFunc(legal, func(a, b rules.Move) int { return cmp.Compare(rank(a), rank(b)) })) // it is legal
		}
		sum.Write(facts)
	}
	return fmt.Sprintf("%016x", sum.Sum64())
}
