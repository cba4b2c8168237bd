package table

import (
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// An Outcome is how a game ended.
type Outcome struct {
	Reason string    `json:"reason"`
	Scores []float32 `json:"scores"`
	Places []int     `json:"places"`
}

func newOutcome(o rules.Outcome, seats int) *Outcome {
	outcome := &Outcome{Reason: board.Code(o.Reason), Scores: o.Scores[:seats], Places: make([]int, seats)}
	for seat, own := range outcome.Scores {
		outcome.Places[seat] = 1
		for _, other := range outcome.Scores {
			if other > own {
				outcome.Places[seat]++
			}
		}
	}
	return outcome
}

// Outcome is nil while the game goes on.
func (t *Table) Outcome() *Outcome {
	if outcome, ended := t.record.Outcome(); ended {
		return newOutcome(outcome, len(t.Seats))
	}
	return t.Conceded
}

// replay reads Start and Moves, and rewrites them as the game prints them.
func (t *Table) replay(d *games.Definition) error {
	start, err := d.Rules.ParsePosition(t.Start)
	if err != nil {
		return fault.OfPosition(err)
	}
	t.def, t.board, t.record, t.Start = d, board.For(d), rules.NewRecord(d.Rules, start), d.Rules.FormatPosition(start)
	t.played = make([]board.Played, len(t.Moves))
	for ply, text := range t.Moves {
		s := t.record.State()
		m, err := d.Rules.ParseMove(s, text)
		if err == nil {
			t.Moves[ply] = d.Rules.FormatMove(s, m)
			t.played[ply] = board.Played{Text: t.Moves[ply], Seat: s.Seat(), Roll: rules.Rolling(s)}
			err = t.record.Play(m)
		}
		if err != nil {
			return fault.IllegalMove.Because("ply %d: %.300v", ply+1, err)
		}
	}
	for ply, number := range pgn.Labels(t.record) {
		t.played[ply].Number = number
	}
	t.line = slices.Clone(t.record.Moves())
	t.record, t.last = t.at(t.Ply)
	t.keepOldDraw()
	t.notePlayers()
	return nil
}

// at returns a new record of the first plies of the line, and the last move of those.
func (t *Table) at(ply int) (record *rules.Record, last *board.Move) {
	record = rules.NewRecord(t.def.Rules, t.record.Start())
	for i, m := range t.line[:ply] {
		if i == ply-1 {
			last = new(t.board.Move(record.State(), m))
		}
		_ = record.Play(m) // the line has been played before
	}
	if record.Cap = MaxPlies; ply == t.Ply {
		referee.New(record, t.terms()) // which sets the cap
	}
	return record, last
}

func (t *Table) checkPly(ply int) error {
	if ply < 0 || ply > len(t.Moves) {
		return fault.BadRequest.Because("ply is %d, and must be from 0 to %d", ply, len(t.Moves))
	}
	return nil
}

// Record returns a record of the first plies of the line, for the caller to keep.
func (t *Table) Record(ply int) (*rules.Record, error) {
	if err := t.checkPly(ply); err != nil {
		return nil, err
	}
	record, _ := t.at(ply)
	return record, nil
}

// Play makes a move for whoever is to move. The moves that were undone stay only if
// it is the first of them.
func (t *Table) Play(m rules.Move) error {
	if !slices.Contains(t.record.Legal(), m) {
		return fault.IllegalMove.Because("the move is not legal")
	}
	last := t.board.Move(t.record.State(), m)
	play := (*referee.Referee).Play
	if t.Seats[last.Seat].Member == 0 {
		play = (*referee.Referee).PlayForBot
	}
	if err := t.judge(func(r *referee.Referee) error { return play(r, m) }); err != nil {
		return fault.IllegalMove.Because("%v", err)
	}
	t.advance(m, last, false)
	if t.Clock != nil {
		t.Clock.Started = true
	}
	// As over the board, a player may offer a draw and then move.
	if o := t.Offer; o != nil && o.Kind == Draw && o.From == t.Seats[last.Seat].Member && t.Outcome() == nil {
		o.Ply = t.Ply
	} else {
		t.lapse()
	}
	return nil
}

// advance follows a move that the referee has made.
func (t *Table) advance(m rules.Move, last board.Move, roll bool) {
	if t.Ply == len(t.line) || t.line[t.Ply] != m {
		t.line, t.Moves = append(t.line[:t.Ply], m), append(t.Moves[:t.Ply], last.Text)
		t.played = append(t.played[:t.Ply], board.Played{Text: last.Text, Seat: last.Seat, Number: pgn.Labels(t.record)[t.Ply], Roll: roll})
	}
	t.Ply, t.last = t.Ply+1, &last
	t.revise()
}

// goTo makes a ply of the line the present one.
func (t *Table) goTo(ply int) {
	t.Ply, t.CapFrom, t.Conceded = ply, ply, nil
	t.record, t.last = t.at(ply)
	t.dropClock()
	t.revise()
}

func (t *Table) concede(outcome rules.Outcome) {
	t.Conceded = newOutcome(outcome, len(t.Seats))
	t.revise()
	t.lapse()
}

// revise follows every change of the moves, the present ply or the outcome.
func (t *Table) revise() {
	t.Rev, t.Players = t.Rev+1, nil
	t.notePlayers()
}

// BotToMove is the bot whose turn it is, or "".
func (t *Table) BotToMove() string {
	if t.Paused || t.Outcome() != nil || t.rolling() {
		return ""
	}
	return t.Seats[t.Mover()].Bot
}

// Delay is the least time before a bot moves.
func (t *Table) Delay() time.Duration { return time.Duration(t.DelayMS) * time.Millisecond }
