package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/search"
)

// Title names the game, as in "Game 3, Manchester 1841: Moorhead – Wyllie".
func (r *Report) Title() string {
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

// Summary counts a player's faults in words.
func (p Player) Summary() string {
	count := func(verdict, plural string) string {
		if p.Faults[verdict] == 1 {
			return "1 " + verdict
		}
		return fmt.Sprint(p.Faults[verdict], " ", plural)
	}
	return count("blunder", "blunders") + ", " + count("mistake", "mistakes") + ", " + count("inaccuracy", "inaccuracies")
}

// Text is the report as a table for a terminal, with a blank line after it.
func (r *Report) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s, %s\n", display.Printable(r.Title()), r.Result)
	if r.BestLine != "" {
		fmt.Fprintf(&out, "Position:  %s\nBest line: %s  (%v, %s for %s)\n", r.Position, r.BestLine, r.Start, r.Start.Percent(), r.Side())
	} else if len(r.Moves) == 0 {
		fmt.Fprintf(&out, "Position:  %s\nThe game is over.\n", r.Position)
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
	fmt.Fprintf(table, "\t\tMove\tEval\tFor %s\t\tBetter\n", r.Side())
	for _, m := range r.Moves {
		fmt.Fprintf(table, "%s\t%s\t%s%s\t%v\t%s\t%s\t", m.Label, r.Players[m.Seat].Side, m.Move, m.Mark, m.Eval, m.Eval.Percent(), m.Verdict)
		if m.Better != "" {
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

// Annotated is the game with the analysis added to its own comments. Evaluations
// take the [%eval] form that chess programs draw their graphs from.
func (r *Report) Annotated(annotator string) *pgn.Game {
	g := *r.source
	g.Tags, g.Notes = slices.Clone(g.Tags), map[int]pgn.Note{}
	g.Tags.Set("Annotator", annotator)
	maps.Copy(g.Notes, r.source.Notes)
	say := func(ply int, text string) {
		note := g.Notes[ply]
		note.Comment = strings.TrimSpace(note.Comment + " " + text)
		g.Notes[ply] = note
	}
	if r.BestLine != "" {
		say(0, fmt.Sprintf("%s Best line: %s", evalCommand(r.Start), r.BestLine))
	}
	for _, m := range r.Moves {
		note := g.Notes[m.Ply]
		note.Comment = oldEval.ReplaceAllString(note.Comment, "")
		if m.Verdict != "" {
			note.Mark, note.Variation = m.Mark, m.line
		}
		g.Notes[m.Ply] = note
		if say(m.Ply, evalCommand(m.Eval)); m.Verdict != "" {
			say(m.Ply, fmt.Sprintf("%s%s: %s was better (%v).", strings.ToUpper(m.Verdict[:1]), m.Verdict[1:], m.Better, m.BetterEval))
		}
	}
	if r.Fault != "" {
		say(len(r.Moves), "Stopped at "+r.Fault)
	}
	return &g
}

var oldEval = regexp.MustCompile(`\[%eval [^\]]*\]`)

func evalCommand(e Eval) string {
	if e.Final {
		return ""
	}
	if search.Decisive(e.Units) { // its readers want a number
		return fmt.Sprintf("[%%eval %.2f]", float64(e.Units)/100)
	}
	return "[%eval " + strings.TrimPrefix(e.String(), "+") + "]"
}
