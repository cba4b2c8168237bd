package nn

import (
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
	"github.com/kingmaker/kingmaker/rules"
)

// moveTables are a network's move tables, ready for play.
type moveTables struct {
	*pattern.Played
	enc   encode.Encoder
	seats int
	wide  bool
	// known has the places of a move by its seat and number, if in the games that were
	// sampled those alone decided them. To ask the encoder takes ten times as long.
	known [][]ends
}

// ends are the places of a move's outputs. The zero value is those of a move that is not known.
type ends struct {
	first, second int16
	known         bool
}

func newMoveTables(tables *pattern.Tables, game rules.Game, enc encode.Encoder) *moveTables {
	const wideMoves, mostKnown, sampled = 24, 1 << 14, 20_000
	if tables == nil {
		return nil
	}
	t := &moveTables{Played: tables.NewReader(enc).Play(), enc: enc, seats: len(game.Seats())}
	t.known = make([][]ends, t.seats)
	var outputs []int32
	positions, moves, steady := 0, 0, true
	sample(game, sampled, func(s rules.State, legal []rules.Move) {
		positions, moves = positions+1, moves+len(legal)
		known := &t.known[s.Seat()]
		for _, m := range legal {
			if outputs = enc.AppendOutputs(outputs[:0], s, m); !steady || m >= mostKnown || len(outputs) > 2 {
				continue
			}
			found := ends{int16(t.PlaceOf(outputs[0])), int16(t.Nowhere()), true}
			if len(outputs) == 2 {
				found.second = int16(t.PlaceOf(outputs[1]))
			}
			*known = append(*known, make([]ends, max(0, int(m)+1-len(*known)))...)
			steady = !(*known)[m].known || (*known)[m] == found
			(*known)[m] = found
		}
	})
	if t.wide = moves > wideMoves*positions; !steady {
		clear(t.known)
	}
	return t
}

// bySeat returns nil for no move tables.
func (t *moveTables) bySeat() (scores []*pattern.Scores) {
	if t != nil {
		for range t.seats {
			scores = append(scores, t.NewScores(t.wide))
		}
	}
	return scores
}

// Guides reports whether the network has learned which moves a search is likely to choose.
func (v *Value) Guides() bool { return v.moves != nil }

// AppendLogits appends a guess at each of some legal moves, in the units of Evaluate. Their softmax
// is how likely a search is to choose them. It is only for a network that Guides.
func (v *Value) AppendLogits(logits []int32, s rules.State, moves []rules.Move) []int32 {
	v.enc.Features(v.set, s)
	scores, known, n := v.scores[s.Seat()], v.moves.known[s.Seat()], len(logits)
	scores.Read(v.set)
	logits = slices.Grow(logits, len(moves))[:n+len(moves)]
	to := logits[n:][:len(moves)]
	for i, m := range moves {
		var score int32
		if uint(m) < uint(len(known)) && known[m].known {
			score = scores.Of(int32(known[m].first)) + scores.Of(int32(known[m].second))
		} else {
			v.outputs = v.enc.AppendOutputs(v.outputs[:0], s, m)
			for _, output := range v.outputs {
				score += scores.Of(scores.PlaceOf(output))
			}
		}
		to[i] = score >> (pattern.Bits - logitBits)
	}
	return logits
}
