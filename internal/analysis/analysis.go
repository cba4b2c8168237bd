// Package analysis judges the moves of recorded games with a search, and writes
// what it finds as text, as annotated PDN or PGN, or as a page. It prints nothing.
//
// A game of two seats is judged from its end to its start. A move is worth what the next
// position is worth, and a position what its best move is worth: the one played, or the
// best that a search finds among the others. So what is learned late in a game reaches
// the moves before, an evaluation changes only by what a move gives away, and an only move
// changes nothing.
//
// The move played has the whole game behind it, and its rival only one search, which may
// not see as far. The rival is therefore searched again from the position after it, and
// before it earns the move a mark it is played out for several plies.
//
// A game with dice is judged a ply at a time, which tells bad luck from a bad move.
package analysis

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// linePlies is how much of a move's line is shown, and startPlies how much of a set-up position's.
	linePlies, startPlies = 8, 64
	// leastNamed is the least loss that makes another move worth naming, and leastMarked
	// the least that gets a verdict.
	leastNamed, leastMarked = 0.01, 0.04
)

// verdicts name a move by how much of the mover's expected result it gives away,
// the worst first.
var verdicts = []struct {
	loss       float32
	name, mark string
}{{0.16, "blunder", "??"}, {0.08, "mistake", "?"}, {leastMarked, "inaccuracy", "?!"}}

// A Report is the analysis of one game.
type Report struct {
	Number  int      `json:"number"` // in the file, or 0 for a position that came from none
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
	// Lines are the best moves of a position that no move follows.
	Lines []Line `json:"lines,omitempty"`
	Moves []Move `json:"moves"`

	// Tree is the game, which Annotate writes in.
	Tree *pgn.Tree `json:"-"`
}

// A Player is one seat, with how many of its moves got each verdict.
type Player struct {
	Side     string         `json:"side"`
	Name     string         `json:"name,omitempty"`
	Verdicts map[string]int `json:"verdicts"`
	// In a game with dice, Luck sums that of its rolls, and Loss that of its moves.
	Luck *float32 `json:"luck,omitempty"`
	Loss *float32 `json:"loss,omitempty"`
}

// A Move is one move as it was played.
type Move struct {
	Ply   int    `json:"ply"`   // from 1
	Label string `json:"label"` // as in "12..."
	Seat  int    `json:"seat"`
	Move  string `json:"move"`
	// Eval is that of the position after the move.
	Eval Eval `json:"eval"`
	// Luck, for a roll, is how much more of its expected result the roller has than before it.
	Luck *float32 `json:"luck,omitempty"`
	// Loss is how much more of its expected result the mover had with Better.
	Loss       float32 `json:"loss"`
	Verdict    string  `json:"verdict,omitempty"`
	Mark       string  `json:"mark,omitempty"`
	Better     string  `json:"better,omitempty"`
	BetterEval *Eval   `json:"better_eval,omitempty"`
	BetterLine string  `json:"better_line,omitempty"`
	// Lines are the best moves of the position before, if several were asked for.
	Lines []Line `json:"lines,omitempty"`

	// Node is the move in the game's tree, and BetterMoves are those of BetterLine.
	Node        *pgn.Node    `json:"-"`
	BetterMoves []rules.Move `json:"-"`
}

// A Line is one of the best moves in a position, with the play that is expected to follow.
type Line struct {
	Move string `json:"move"`
	// Eval is what the position is worth if the move is made.
	Eval Eval   `json:"eval"`
	Text string `json:"line"`
	// Moves begin with Move.
	Moves []rules.Move `json:"-"`
}

func (r *review) report() *Report {
	game, first := r.Rules(), r.positions[0]
	report := &Report{
		Number: r.Number, Result: r.Result(), Moves: []Move{}, Tree: r.Tree,
		Position: game.FormatPosition(first.cursor.State()), Start: r.shown(first.value),
	}
	if event := r.Tags.Get("Event"); event != "?" {
		report.Event = event
	}
	if r.Fault != nil {
		report.Fault = r.Fault.Error()
	}
	for seat, name := range game.Seats() {
		counts := map[string]int{}
		for _, verdict := range verdicts {
			counts[verdict.name] = 0
		}
		report.Players = append(report.Players, Player{Side: name, Name: r.Tags.Player(game, seat), Verdicts: counts})
		if r.dice {
			report.Players[seat].Luck, report.Players[seat].Loss = new(float32), new(float32)
		}
	}
	if best := first.best(); best != nil && !first.rolling() && (first.node == nil || r.Tags.Get("FEN") != "") {
		report.BestLine = first.line(best, startPlies).Text
	}
	if first.node == nil {
		report.Lines = first.bestLines(startPlies)
	}
	for _, p := range r.positions[:len(r.positions)-1] {
		m := p.move()
		if m.Verdict != "" {
			report.Players[m.Seat].Verdicts[m.Verdict]++
		}
		if player := report.Players[m.Seat]; m.Luck != nil {
			*player.Luck += *m.Luck
		} else if r.dice {
			*player.Loss += p.loss()
		}
		report.Moves = append(report.Moves, m)
	}
	return report
}

// shown turns an evaluation to the side that reports take.
func (r *review) shown(e Eval) Eval {
	if r.twoSeats {
		return e.From(0)
	}
	return e
}

// move judges the move played.
func (p *position) move() Move {
	m := Move{
		Ply: p.ply + 1, Label: p.cursor.Label(), Seat: p.seat(), Move: p.Rules().FormatMove(p.cursor.State(), p.node.Move),
		Eval: p.shown(p.played.after), Node: p.node,
	}
	if p.rolling() {
		m.Luck = new(-p.loss())
		return m
	}
	scale := float32(1)
	if p.dice {
		scale = withDice
	}
	if p.judge.Lines > 1 {
		m.Lines = p.bestLines(linePlies)
	}
	if p.loss() < scale*leastNamed {
		return m
	}
	better := p.line(p.best(), linePlies)
	m.Loss, m.BetterEval = p.loss(), new(p.shown(p.best().after))
	m.Better, m.BetterLine, m.BetterMoves = better.Move, better.Text, better.Moves
	for _, verdict := range verdicts {
		if m.Loss >= scale*verdict.loss {
			m.Verdict, m.Mark = verdict.name, verdict.mark
			break
		}
	}
	return m
}

// bestLines are as many as the judge asks for. The move played is among them if it is good enough.
func (p *position) bestLines(plies int) (lines []Line) {
	options := slices.Clone(p.alternatives)
	if p.node != nil {
		options = slices.Insert(options, 0, &p.played)
	}
	slices.SortStableFunc(options, func(a, b *option) int { return b.value.compare(a.value) })
	for _, o := range options[:min(len(options), max(p.judge.Lines, 1))] {
		lines = append(lines, p.line(o, plies))
	}
	return lines
}

// line writes an option. After the move played, it follows the game for as long as that is best.
func (p *position) line(o *option, plies int) Line {
	moves := slices.Clone(o.line)
	for at, next := p, o; p.twoSeats && !p.dice && next == &at.played && len(moves) < plies; {
		at = p.positions[at.ply+1]
		next = at.best()
		if next != nil {
			moves = append(moves, next.line...)
		}
	}
	moves = moves[:min(len(moves), plies)]
	return Line{Move: p.Rules().FormatMove(p.cursor.State(), moves[0]), Eval: p.shown(o.value), Text: p.cursor.FormatLine(moves), Moves: moves}
}
