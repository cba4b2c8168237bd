// Package analysis judges the moves of recorded games with a search, and writes
// what it finds as text, as annotated PDN or PGN, or as a page.
package analysis

import (
	"fmt"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// verdicts name a move by how much of the mover's expected result it gives away,
// the worst first.
var verdicts = []struct {
	loss       float32
	name, mark string
}{{0.16, "blunder", "??"}, {0.08, "mistake", "?"}, {0.04, "inaccuracy", "?!"}}

// A Report is the analysis of one game.
type Report struct {
	Number  int      `json:"number"` // in the file
	Event   string   `json:"event,omitempty"`
	Players []Player `json:"players"`
	Result  string   `json:"result"`
	// Fault says why the moves stop short of the file's.
	Fault string `json:"error,omitempty"`
	// Start is the first position's evaluation, and BestLine the expected play
	// from there if it was set up or no move follows.
	Position string `json:"position"`
	Start    Eval   `json:"start"`
	BestLine string `json:"best_line,omitempty"`
	Moves    []Move `json:"moves"`

	source *pgn.Game
}

// A Player is one seat, with its faults by the name of their verdict.
type Player struct {
	Side   string         `json:"side"`
	Name   string         `json:"name,omitempty"`
	Faults map[string]int `json:"verdicts"`
}

// A Move is one move as it was played.
type Move struct {
	Ply   int    `json:"ply"`   // from 1
	Label string `json:"label"` // as in "12..."
	Seat  int    `json:"seat"`
	Move  string `json:"move"`
	// Eval is that of the position after the move.
	Eval Eval `json:"eval"`
	// Loss is how much more of its expected result the mover had with Better.
	Loss       float32 `json:"loss"`
	Verdict    string  `json:"verdict,omitempty"`
	Mark       string  `json:"mark,omitempty"`
	Better     string  `json:"better,omitempty"`
	BetterEval *Eval   `json:"better_eval,omitempty"`
	BetterLine string  `json:"better_line,omitempty"`

	line []rules.Move
}

// An Eval is a position's worth to one seat: the first in a game of two, and
// otherwise the one whose move is judged.
type Eval struct {
	Seat int `json:"seat"`
	// Score is the expected result, from 0 to 1.
	Score float32 `json:"score"`
	// Units counts about 100 for a man or a pawn. It is 0 when Mate is not, and
	// beyond ±20,000 for a win or a loss that endgame tables know.
	Units int `json:"cp"`
	// Mate is the plies to a forced win, negative for a forced loss, or 0.
	Mate int `json:"mate_plies,omitempty"`
	// Final says that the game has ended, and Score is its result.
	Final bool `json:"final,omitempty"`
}

func evalOf(a bots.Analysis, seat int) Eval {
	return Eval{Seat: seat, Score: a.Score, Units: a.Eval, Mate: a.Mate}
}

// from is the evaluation as either seat of a two-seat game sees it.
func (e Eval) from(seat int) Eval {
	if seat == e.Seat {
		return e
	}
	return Eval{Seat: seat, Score: 1 - e.Score, Units: -e.Units, Mate: -e.Mate, Final: e.Final}
}

// String gives men or pawns, as in "+0.35"; the moves to a forced win, as in "#3"
// and "#-3"; or the "win" or "loss" of endgame tables.
func (e Eval) String() string {
	switch {
	case e.Final:
		return "end"
	case e.Mate > 0:
		return fmt.Sprintf("#%d", (e.Mate+1)/2)
	case e.Mate < 0:
		return fmt.Sprintf("#-%d", (1-e.Mate)/2)
	case search.Decisive(e.Units) && e.Units > 0:
		return "win"
	case search.Decisive(e.Units):
		return "loss"
	}
	return fmt.Sprintf("%+.2f", float64(e.Units)/100)
}

// Percent is the expected result, as in "53%".
func (e Eval) Percent() string { return display.Percent(float64(e.Score), 0) }

func newReport(g *pgn.Game, fault error) *Report {
	game := g.Record.Game()
	r := &Report{
		Number: g.Number, Result: pgn.Result(g.Outcome, len(game.Seats())),
		Position: game.FormatPosition(g.Record.Start()), Moves: []Move{}, source: g,
	}
	if event := g.Tags.Get("Event"); event != "?" {
		r.Event = event
	}
	if fault != nil {
		r.Fault = fault.Error()
	}
	for seat, name := range game.Seats() {
		faults := map[string]int{}
		for _, verdict := range verdicts {
			faults[verdict.name] = 0
		}
		r.Players = append(r.Players, Player{Side: name, Name: g.Player(seat), Faults: faults})
	}
	record := rules.NewRecord(game, g.Record.Start())
	for ply, label := range pgn.Labels(g.Record) {
		m, state := g.Record.Moves()[ply], record.State()
		r.Moves = append(r.Moves, Move{Ply: ply + 1, Label: label, Seat: state.Seat(), Move: game.FormatMove(state, m)})
		_ = record.Play(m) // it came from a record
	}
	return r
}

// after returns a record of the game's first moves.
func (r *Report) after(plies int) *rules.Record {
	record := r.source.Record.Clone()
	record.Rewind(plies)
	return record
}

// shown turns an evaluation to the side that reports take.
func (r *Report) shown(e Eval) Eval {
	if len(r.Players) == 2 {
		return e.from(0)
	}
	return e
}

// tally gives each move its verdict.
func (r *Report) tally() {
	for i := range r.Moves {
		m := &r.Moves[i]
		for _, verdict := range verdicts {
			if m.Loss >= verdict.loss {
				m.Verdict, m.Mark = verdict.name, verdict.mark
				r.Players[m.Seat].Faults[verdict.name]++
				break
			}
		}
	}
}
