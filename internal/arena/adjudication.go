package arena

import (
	"errors"
	"fmt"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/rules"
)

// An Adjudication ends a two-seat game early, once its result is plain. The zero value plays every
// game out. Scores are the bots' own, with about 100 for a pawn or a man. A bot that gives none is
// never adjudicated by score, and an only move that was played without a search is passed over.
type Adjudication struct {
	// A bot loses when its score has been -ResignScore or worse for ResignMoves moves in a row,
	// unless that is 0. TwoSided also wants as many scores of ResignScore or better from its opponent.
	ResignMoves, ResignScore int
	TwoSided                 bool
	// A game is drawn when DrawAfter moves have been played, and both bots' scores have been within
	// DrawScore of 0 for DrawMoves moves in a row, unless that is 0. A move that cannot be taken
	// back starts the count again.
	DrawAfter, DrawMoves, DrawScore int
	// Tables, unless nil, end a game in the first position that they hold.
	Tables rules.Tables
}

func (a Adjudication) check(game rules.Game) error {
	switch {
	case len(game.Seats()) > 2 && (a.ResignMoves > 0 || a.DrawMoves > 0 || a.Tables != nil):
		return errors.New("only a game with two seats can be adjudicated")
	case min(a.ResignMoves, a.ResignScore, a.DrawAfter, a.DrawMoves, a.DrawScore) < 0:
		return errors.New("the moves and scores of an adjudication cannot be negative")
	}
	return nil
}

func (a Adjudication) settings() []setting {
	var resign, draw, tables string
	if a.ResignMoves > 0 {
		resign = fmt.Sprintf("movecount=%d,score=%d,twosided=%t", a.ResignMoves, a.ResignScore, a.TwoSided)
	}
	if a.DrawMoves > 0 {
		draw = fmt.Sprintf("movenumber=%d,movecount=%d,score=%d", a.DrawAfter, a.DrawMoves, a.DrawScore)
	}
	if a.Tables != nil {
		tables = tagValue(a.Tables.Name())
	}
	return []setting{
		{"MatchResign", "the rule for resigning", resign},
		{"MatchDraw", "the rule for draws", draw},
		{"MatchAdjudicationTables", "the set of endgame tables that adjudicates", tables},
	}
}

// An adjudicator follows one game.
type adjudicator struct {
	Adjudication
	// These count each seat's latest moves in a row whose scores were of one kind.
	losing, winning, level [2]int
}

// note takes in a move of a seat, which has led to record.
func (a *adjudicator) note(record *rules.Record, seat int, p playedMove) {
	if a.ResignMoves == 0 && a.DrawMoves == 0 {
		return
	}
	if record.State().Reversible() == 0 {
		a.level = [2]int{}
	}
	searched := p.Depth > 0
	if p.only && !searched {
		return
	}
	score := scoreOf(p.Choice)
	extend(&a.losing[seat], searched && score <= -a.ResignScore)
	extend(&a.winning[seat], searched && score >= a.ResignScore)
	extend(&a.level[seat], searched && max(score, -score) <= a.DrawScore)
}

func extend(streak *int, holds bool) {
	if holds {
		*streak++
	} else {
		*streak = 0
	}
}

// scoreOf puts a mate beyond every evaluation.
func scoreOf(c bots.Choice) int {
	const mate = 1 << 30
	switch {
	case c.Mate > 0:
		return mate
	case c.Mate < 0:
		return -mate
	}
	return engine.Centipawns(c)
}

// verdict is the outcome of a game that is still in play, if it is to end here.
func (a *adjudicator) verdict(record *rules.Record) (outcome rules.Outcome, ends bool) {
	if a.Tables != nil {
		const reason = "adjudication by endgame tables"
		switch result, _, found := a.Tables.Probe(record.State()); {
		case !found:
		case result == 0:
			return rules.Draw(2, reason), true
		case result > 0:
			return rules.Win(record.State().Seat(), reason), true
		default:
			return rules.Win(1-record.State().Seat(), reason), true
		}
	}
	const reason = "adjudication"
	for seat, moves := range a.losing {
		if a.ResignMoves > 0 && moves >= a.ResignMoves && (!a.TwoSided || a.winning[1-seat] >= a.ResignMoves) {
			return rules.Win(1-seat, reason), true
		}
	}
	if a.DrawMoves > 0 && min(a.level[0], a.level[1]) >= a.DrawMoves && movesPlayed(record) >= a.DrawAfter {
		return rules.Draw(2, reason), true
	}
	return rules.Outcome{}, false
}

// movesPlayed includes those before a set-up position, where that tells them.
func movesPlayed(record *rules.Record) int {
	if number := rules.NotationOf(record.Game()).MoveNumber; number != nil {
		return max(number(record.State())-1, len(record.Moves())/2)
	}
	return len(record.Moves()) / 2
}
