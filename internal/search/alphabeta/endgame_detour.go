package alphabeta

import (
	"cmp"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// detourNodes bounds the work on one move's detour to a few milliseconds.
const detourNodes = 20000

// A detour finds the way round the positions that have stood twice in a game, and
// would draw it if they came again. The endgame tables know nothing of those. Play by them
// never repeats, so there are some only after other hands have had the winning side.
type detour struct {
	*Searcher
	// barred holds those positions, unless they are draws anyway, and nearest is the
	// least of their distances. From there on the tables' way is clear.
	barred  map[uint64]bool
	nearest int

	winner int
	known  map[detourKey]bool
	left   int // nodes
}

type detourKey struct {
	hash           uint64
	counter, plies int32
}

func (s *Searcher) newDetour(record *rules.Record) detour {
	d := detour{Searcher: s, nearest: infinity}
	hashes, state := record.Hashes(), s.stack[1].state
	seen := map[uint64]bool{}
	state.CopyFrom(record.Start())
	for ply, hash := range hashes {
		if ply > 0 {
			state.Play(state, record.Moves()[ply-1])
		}
		if ply < len(hashes)-1-s.root {
			continue
		}
		if result, plies, _ := s.endgame.tables.Probe(state); seen[hash] && result != 0 {
			if d.barred == nil {
				d.barred, d.known = map[uint64]bool{}, map[detourKey]bool{}
			}
			d.barred[hash], d.nearest = true, min(d.nearest, plies)
		}
		seen[hash] = true
	}
	return d
}

// rescore turns the tables' score for the reversible move played at the root into one
// that heeds repetition. A win whose way is not found in time ranks behind all that have one.
func (d *detour) rescore(score int) int {
	if d.barred == nil {
		return score
	}
	if d.barred[d.stack[1].state.Hash()] {
		return 0
	}
	if d.winner, d.left = d.stack[0].seat, detourNodes; score < 0 {
		d.winner = 1 - d.winner
	}
	sign, least := cmp.Compare(score, 0), search.TableWin-1-abs(score)
	for plies := least; plies < maxPly && d.left > 0; plies++ {
		if d.converts(1, plies) {
			return sign * (search.TableWin - 1 - plies)
		}
	}
	if d.left > 0 {
		return 0 // every way is barred
	}
	return score - sign*maxPly
}

// converts reports whether the winner can force a conversion within some plies of the
// position at ply, past every barred one.
func (d *detour) converts(ply, plies int) bool {
	f := &d.stack[ply]
	winning := f.seat == d.winner
	result, distance, _ := d.endgame.tables.Probe(f.state)
	key := detourKey{f.state.Hash(), int32(f.state.Reversible()), int32(plies)}
	switch {
	case result == 0 || result > 0 != winning:
		return false
	case key.counter == 0:
		return true
	case distance > plies || d.barred[key.hash]:
		return false
	case distance <= d.nearest:
		return true
	}
	if answer, ok := d.known[key]; ok || d.left <= 0 {
		return answer
	}
	d.left--
	answer := !winning // the winner needs one move that does, and the loser one that does not
	f.moves = f.state.AppendMoves(f.moves[:0])
	for _, m := range f.moves {
		if d.play(ply, m); d.converts(ply+1, plies-1) == winning {
			answer = winning
			break
		}
	}
	if answer || d.left > 0 {
		d.known[key] = answer
	}
	return answer
}
