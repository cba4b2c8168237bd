package referee

import (
	"cmp"
	"errors"

	"github.com/kingmaker/kingmaker/rules"
)

// An Adjudication ends a two-seat game early, once its result is plain. The zero value plays every
// game out. A bot that gives no scores is never adjudicated by them.
type Adjudication struct {
	// These are the rules of cutechess and fastchess, in the bots' own scores, with about 100 for a
	// pawn or a man. An only move that was played without a search is passed over.
	//
	// A bot loses when its score has been -ResignScore or worse for ResignMoves moves in a row,
	// unless that is 0. TwoSided also wants as many scores of ResignScore or better from its opponent.
	ResignMoves, ResignScore int
	TwoSided                 bool
	// A game is drawn when DrawAfter moves have been played, and both bots' scores have been within
	// DrawScore of 0 for DrawMoves moves in a row, unless that is 0. A move that cannot be taken
	// back starts the count again.
	DrawAfter, DrawMoves, DrawScore int

	// WinScore, unless 0, is the rule for a bot that plays itself, and so agrees with itself sooner. A
	// game ends when a few searches in a row expect this result for one seat, or expect a draw
	// in a game that makes no progress.
	WinScore float32

	// Tables, unless nil, end a game in the first position that they hold. With PlayOutWins they end only draws.
	Tables      rules.Tables
	PlayOutWins bool
}

// The rule of WinScore wants agreedPlies searches in a row. They are for a draw if they are within
// drawMargin of even, and stalePlies have then gone by without progress.
const (
	agreedPlies = 4
	stalePlies  = 16
	drawMargin  = 0.15
)

// Check reports rules that cannot apply to a game.
func (a Adjudication) Check(game rules.Game) error {
	switch {
	case len(game.Seats()) > 2 && a.inForce():
		return errors.New("only a game with two seats can be adjudicated")
	case min(a.ResignMoves, a.ResignScore, a.DrawAfter, a.DrawMoves, a.DrawScore) < 0:
		return errors.New("the moves and scores of an adjudication cannot be negative")
	}
	return nil
}

func (a *Adjudication) inForce() bool {
	return a.WinScore > 0 || a.ResignMoves > 0 || a.DrawMoves > 0 || a.Tables != nil
}

// An adjudicator counts the latest searches in a row that expected one result.
type adjudicator struct {
	bySeat [2]streaks // each for itself
	both   streaks    // for seat 0
}

type streaks struct{ win, draw, loss int }

func (s *streaks) extend(win, draw, loss bool) {
	next := func(streak int, holds bool) int {
		if holds {
			return streak + 1
		}
		return 0
	}
	*s = streaks{next(s.win, win), next(s.draw, draw), next(s.loss, loss)}
}

// note takes in a seat's turn, with the reversible plies before and after it.
func (j *adjudicator) note(a *Adjudication, seat int, turn *Turn, before, after int) {
	searched := turn.Depth > 0
	if searched && a.WinScore > 0 {
		score := turn.Score
		if seat == 1 {
			score = 1 - score
		}
		j.both.extend(score >= a.WinScore, max(score-0.5, 0.5-score) <= drawMargin && before >= stalePlies-agreedPlies, score <= 1-a.WinScore)
	}
	if after == 0 {
		j.bySeat[0].draw, j.bySeat[1].draw = 0, 0
	}
	if searched || !turn.Only {
		const beyondEvals = 1 << 30
		score := turn.Eval + cmp.Compare(turn.Mate, 0)*beyondEvals
		j.bySeat[seat].extend(searched && score >= a.ResignScore, searched && max(score, -score) <= a.DrawScore, searched && score <= -a.ResignScore)
	}
}

func (r *Referee) playAndAdjudicate(turn *Turn) error {
	seat, before := r.Mover(), r.Record.State().Reversible()
	if _, cyclic := r.Record.State().(rules.Cyclic); cyclic {
		before = 0
	}
	if err := r.play(turn.Move); err != nil {
		return err
	}
	r.adjudicator.note(&r.Adjudication, seat, turn, before, r.Record.State().Reversible())
	r.Adjudicate()
	return nil
}

// Adjudicate rules on a game whose result is plain. Ask does so after each move.
func (r *Referee) Adjudicate() {
	if a := &r.Adjudication; a.inForce() && !r.Ended() {
		r.Ruling = r.adjudicator.ruling(a, r.Record)
	}
}

func (j *adjudicator) ruling(a *Adjudication, record *rules.Record) *rules.Outcome {
	const byScores, byTables = "adjudication", "adjudication by endgame tables"
	switch {
	case j.both.win >= agreedPlies:
		return new(rules.Win(0, byScores))
	case j.both.loss >= agreedPlies:
		return new(rules.Win(1, byScores))
	case j.both.draw >= agreedPlies:
		return new(rules.Draw(2, byScores))
	}
	if a.Tables != nil {
		mover := record.State().Seat()
		switch result, _, found := a.Tables.Probe(record.State()); {
		case !found, result != 0 && a.PlayOutWins:
		case result == 0:
			return new(rules.Draw(2, byTables))
		case result > 0:
			return new(rules.Win(mover, byTables))
		default:
			return new(rules.Win(1-mover, byTables))
		}
	}
	for seat, own := range j.bySeat {
		if a.ResignMoves > 0 && own.loss >= a.ResignMoves && (!a.TwoSided || j.bySeat[1-seat].win >= a.ResignMoves) {
			return new(rules.Win(1-seat, byScores))
		}
	}
	if a.DrawMoves > 0 && min(j.bySeat[0].draw, j.bySeat[1].draw) >= a.DrawMoves && movesPlayed(record) >= a.DrawAfter {
		return new(rules.Draw(2, byScores))
	}
	return nil
}

// movesPlayed includes those before a set-up position, where that tells them.
func movesPlayed(record *rules.Record) int {
	if number := rules.NotationOf(record.Game()).MoveNumber; number != nil {
		return max(number(record.State())-1, len(record.Moves())/2)
	}
	return len(record.Moves()) / 2
}
