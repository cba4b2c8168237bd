package alphabeta

import (
	"cmp"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// mateBound lies between a win by the endgame tables and a mate.
const mateBound = search.TableWin + 1

// An endgame is how one search uses the endgame tables. From a root outside them, they
// score each line that enters them. For a root inside, they say which moves keep its result,
// and the search chooses among those without them.
type endgame struct {
	tables  rules.Tables // or nil
	probing bool         // the root is outside them
	// drawn and decided say that the root is a draw in them, or else won or lost.
	drawn, decided bool
	// probed are all the moves of such a root, the best first.
	probed []probedMove
}

// A probedMove is what the tables say of a move at the root.
type probedMove struct {
	move  rules.Move
	score int
	eval  int // breaks ties
}

// UseTables gives the search endgame tables, or none for nil.
func (s *Searcher) UseTables(tables rules.Tables) { s.endgame.tables = tables }

// probe scores the position at ply, if the tables hold it. A line enters them by an
// irreversible move, so the score owes nothing to the path, and is safe to store.
func (s *Searcher) probe(ply int) (score int, found bool) {
	result, plies, found := s.endgame.tables.Probe(s.stack[ply].state)
	if found && plies == 0 {
		return result * (search.Win - ply), true // a draw, or the end of the game
	}
	return result * (search.TableWin - ply - plies), found
}

// probeRoot leaves a root that is in the tables only the moves that keep its result, and
// an eighth of its time.
func (s *Searcher) probeRoot(record *rules.Record) {
	e, root := &s.endgame, &s.stack[0]
	e.probing, e.drawn, e.decided, e.probed = false, false, false, e.probed[:0]
	if e.tables == nil {
		return
	}
	if _, _, found := e.tables.Probe(root.state); !found {
		e.probing = true
		return
	}
	s.Hurry(8) // no choice that is left can change the result
	way := s.newDetour(record)
	for _, m := range root.moves {
		s.play(0, m)
		score := s.tableScore(0)
		if child := &s.stack[1]; score != 0 && !search.Mates(score) && child.state.Reversible() > 0 {
			score = way.rescore(score)
		}
		e.probed = append(e.probed, probedMove{m, score, s.sign(0) * s.eval.Evaluate(s.stack[1].state)})
	}
	slices.SortStableFunc(e.probed, func(a, b probedMove) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.eval, a.eval))
	})
	result := cmp.Compare(e.probed[0].score, 0)
	root.picks = root.picks[:0]
	for _, v := range e.probed {
		if cmp.Compare(v.score, 0) == result {
			root.picks = append(root.picks, newChoice(v.move, 0))
		}
	}
	e.drawn, e.decided = result == 0, result != 0
}

// worseByTables gives the lines of at most count moves that would throw the root's result away.
func (s *Searcher) worseByTables(count int) (lines []search.Result) {
	worse := s.endgame.probed[min(len(s.stack[0].picks), len(s.endgame.probed)):]
	for _, v := range worse[:min(count, len(worse))] {
		s.play(0, v.move)
		s.followTables()
		lines = append(lines, search.Result{Line: append([]rules.Move{v.move}, s.stack[1].line...), Score: v.score, Depth: s.depth})
	}
	return lines
}

// sign is -1 if the move played at ply has changed the seat, and otherwise 1.
func (s *Searcher) sign(ply int) int {
	if s.stack[ply+1].seat == s.stack[ply].seat {
		return 1
	}
	return -1
}

// tableScore scores the move played at ply for its mover, counting plies from there.
func (s *Searcher) tableScore(ply int) int {
	child := s.stack[ply+1].state
	result, plies, _ := s.endgame.tables.Probe(child)
	switch result *= s.sign(ply); {
	case plies == 0:
		return result * (search.Win - 1)
	case child.Reversible() == 0:
		return result * (search.TableWin - 1)
	}
	return result * (search.TableWin - 1 - plies)
}

// searchDecided searches one depth at a root that is won or lost in the tables. They
// count to the next irreversible move only, which may be a needless sacrifice, or for
// the loser the way to a quick end. So a mate in sight goes before their order.
func (s *Searcher) searchDecided(first int) (score int, found bool) {
	root, best := &s.stack[0], -infinity
	var line []rules.Move
	place := first
	for _, v := range s.endgame.probed[:len(root.picks)] {
		at := slices.IndexFunc(root.picks, func(c choice) bool { return c.move() == v.move })
		if at < first {
			continue
		}
		alpha, beta := max(best, mateBound), infinity
		if v.score < 0 {
			if v.score <= best {
				break
			}
			alpha, beta = best, -mateBound
		}
		value := s.searchMove(root, root.picks[at], 0, s.depth-1, 0, alpha, beta, pvNode)
		if s.Stopped {
			return 0, false
		}
		if !search.Mates(value) || value*v.score < 0 {
			value = v.score
			s.followTables()
		}
		if value > best {
			best, place, line = value, at, append(append(line[:0], v.move), s.stack[1].line...)
		}
	}
	root.promote(first, place)
	root.line = append(root.line[:0], line...)
	return best, true
}

// followTables makes the line at ply 1 the tables' own, as far as the conversion.
func (s *Searcher) followTables() {
	line := s.stack[1].line[:0]
	for ply := 1; ply < maxPly && s.stack[ply].state.Reversible() > 0; ply++ {
		f := &s.stack[ply]
		if f.moves = f.state.AppendMoves(f.moves[:0]); len(f.moves) == 0 {
			break
		}
		best, choice := -infinity, f.moves[0]
		for _, m := range f.moves {
			s.play(ply, m)
			if score := s.tableScore(ply); score > best {
				best, choice = score, m
			}
		}
		s.play(ply, choice)
		line = append(line, choice)
	}
	s.stack[1].line = line
}

// shown is the score to report for what the search has found.
func (e *endgame) shown(score int) int {
	if e.drawn {
		return 0
	}
	return score
}
