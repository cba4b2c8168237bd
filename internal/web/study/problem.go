package study

import (
	"context"
	"slices"

	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// What a solver is to reach.
const (
	win  = "win"
	draw = "draw"
)

// maxSolution is the plies beyond which a line between two named players is taken for their game.
const maxSolution = 30

// A Task is what a problem asks. It rests on the file's result or on the search, and never on
// moves that have been tried on the board.
type Task struct {
	Solver int    `json:"solver"`
	Goal   string `json:"goal"`
	// Stated says that it is the file's word, and not the bot's.
	Stated bool `json:"stated,omitempty"`
}

// isProblem reports whether the game can be practised. With dice, no move keeps a win for sure.
func (g *game) isProblem() bool {
	game := g.tree.Rules()
	return g.setUp && len(game.Seats()) == 2 && !rules.HasChance(game) && g.tree.Cursor() != nil && !g.tree.Record(g.tree.Root).Ended()
}

// wasPlayed reports whether the moves and the result are those of a game, and so say nothing of best play.
func (g *game) wasPlayed() bool {
	tags, game := g.tree.Tags, g.tree.Rules()
	named := tags.Player(game, 0) != "" && tags.Player(game, 1) != "" && !slices.Contains(game.Seats(), tags.Player(game, 1))
	return tags.Get("Termination") != "" || tags.Get("Event") == pgn.CasualEvent || named && (!g.tree.Finished() || len(g.tree.MainLine()) > maxSolution)
}

// statedTask is what the result asks. Without one it has only a solver, who is the side to move.
func (g *game) statedTask() Task {
	mover := g.tree.Cursor().State().Seat()
	switch winner := g.tree.Winner(); {
	case !g.tree.Finished() || g.wasPlayed():
		return Task{Solver: mover}
	case winner >= 0:
		return Task{winner, win, true}
	}
	return Task{mover, draw, true}
}

// proven reports whether an evaluation is more than a guess.
func proven(e analysis.Eval) bool { return e.Final || e.Mate != 0 || search.Decisive(e.Units) }

// findTask takes the file's word unless the bot proves it wrong. It remembers the task, so that
// a search which wavers does not change it between two moves.
func (a *attempting) findTask(ctx context.Context) error {
	if a.task.Load() == nil {
		a.Task = a.statedTask()
		_, eval, err := a.search(ctx, a.record)
		if err != nil {
			return err
		}
		found := Task{Solver: a.Solver, Goal: draw}
		if eval.Score >= winning {
			found.Goal = win
		} else if eval.Score <= 1-winning {
			found.Solver, found.Goal = 1-a.Solver, win
		}
		if a.Stated && (!proven(eval) || found.Solver == a.Solver && found.Goal == a.Goal) {
			found = a.Task
		}
		a.task.CompareAndSwap(nil, &found)
	}
	a.Task = *a.task.Load()
	a.solution = a.filedSolution()
	return nil
}

// filedSolution is the main line as the file came with it, if that is a way to the task's goal and still stands.
func (a *attempting) filedSolution() []rules.Move {
	filed := a.study.read(a.entry.original)
	if !filed.isProblem() || filed.wasPlayed() {
		return nil
	}
	asked, line, present := filed.statedTask(), movesOf(filed.tree), movesOf(a.tree)
	fits := asked == a.Task || !asked.Stated && a.Goal == win
	if !fits || len(line) > len(present) || !slices.Equal(line, present[:len(line)]) {
		return nil
	}
	return line
}

func movesOf(tree *pgn.Tree) (moves []rules.Move) {
	for _, n := range tree.MainLine() {
		moves = append(moves, n.Move)
	}
	return moves
}
