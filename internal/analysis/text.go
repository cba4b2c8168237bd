package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kingmaker/kingmaker/internal/formats/display"
)

// Title names the game, as in "Game 3, Manchester 1841: Moorhead – Wyllie".
func (r *Report) Title() string {
	if r.Number == 0 {
		return "Position"
	}
	title := fmt.Sprint("Game ", r.Number)
	if r.Event != "" {
		title += ", " + r.Event
	}
	var names []string
	for _, p := range r.Players {
		names = append(names, cmp.Or(p.Name, p.Side))
	}
	return title + ": " + strings.Join(names, " – ")
}

// Side says whose evaluations the report gives.
func (r *Report) Side() string {
	if len(r.Players) == 2 {
		return r.Players[0].Side
	}
	return "the mover"
}

// WhyNoMove explains a position that has no best move.
func (r *Report) WhyNoMove() string {
	if r.Start.Final {
		return "The game is over."
	}
	return fmt.Sprintf("A roll is to come (%v, %s for %s).", r.Start, r.Start.Percent(), r.Side())
}

// OtherLines are the Lines after the best.
func (r *Report) OtherLines() []Line { return r.Lines[min(1, len(r.Lines)):] }

// LastColumn is the heading for the better moves, or for the best lines if there are several.
func (r *Report) LastColumn() string {
	if slices.ContainsFunc(r.Moves, func(m Move) bool { return len(m.Lines) > 0 }) {
		return "Best lines"
	}
	return "Better"
}

// Summary counts a player's verdicts in words.
func (p Player) Summary() string {
	count := func(verdict, plural string) string {
		if p.Verdicts[verdict] == 1 {
			return "1 " + verdict
		}
		return fmt.Sprint(p.Verdicts[verdict], " ", plural)
	}
	text := count("blunder", "blunders") + ", " + count("mistake", "mistakes") + ", " + count("inaccuracy", "inaccuracies")
	if p.Luck != nil {
		text += fmt.Sprintf("; %s by the moves, and %s by the dice", signedPercent(-*p.Loss), signedPercent(*p.Luck))
	}
	return text
}

// Remark is the verdict on a move, or the luck of a roll.
func (m Move) Remark() string {
	if m.Luck != nil {
		return "luck " + signedPercent(*m.Luck)
	}
	return m.Verdict
}

func signedPercent(share float32) string {
	if text := fmt.Sprintf("%+.0f%%", 100*share); text[1:] != "0%" {
		return text
	}
	return "0%"
}

// Text is the report as a table for a terminal, with a blank line after it.
func (r *Report) Text() string {
	var out strings.Builder
	if r.Number > 0 {
		fmt.Fprintln(&out, display.Printable(r.Title()+", "+r.Result))
	}
	if r.BestLine != "" {
		fmt.Fprintf(&out, "Position:  %s\nBest line: %s  (%v, %s for %s)\n", r.Position, r.BestLine, r.Start, r.Start.Percent(), r.Side())
		for i, line := range r.OtherLines() {
			fmt.Fprintf(&out, "%-10s %s  (%v, %s)\n", fmt.Sprintf("Line %d:", i+2), line.Text, line.Eval, line.Eval.Percent())
		}
	} else if len(r.Moves) == 0 {
		fmt.Fprintf(&out, "Position:  %s\n%s\n", r.Position, r.WhyNoMove())
	}
	if len(r.Moves) > 0 {
		out.WriteString(r.moveTable())
		for _, p := range r.Players {
			fmt.Fprintf(&out, "%s: %s\n", p.Side, p.Summary())
		}
	}
	if r.Fault != "" {
		fmt.Fprintln(&out, "Stopped at", display.Printable(r.Fault))
	}
	return out.String() + "\n"
}

func (r *Report) moveTable() string {
	var padded, out strings.Builder
	table := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\t\tMove\tEval\tFor %s\t\t%s\n", r.Side(), r.LastColumn())
	for _, m := range r.Moves {
		fmt.Fprintf(table, "%s\t%s\t%s%s\t%v\t%s\t%s\t", m.Label, r.Players[m.Seat].Side, m.Move, m.Mark, m.Eval, m.Eval.Percent(), m.Remark())
		for i, line := range m.Lines {
			if i > 0 {
				fmt.Fprint(table, "\n\t\t\t\t\t\t")
			}
			fmt.Fprintf(table, "%-6v %s", line.Eval, line.Text)
		}
		if m.Better != "" && len(m.Lines) == 0 {
			fmt.Fprintf(table, "%s (%v)", m.Better, m.BetterEval)
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a builder cannot fail
	for line := range strings.Lines(padded.String()) {
		fmt.Fprintln(&out, strings.TrimRight(line, " \n"))
	}
	return out.String()
}
