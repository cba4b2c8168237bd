package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// earlierAnalysis matches what Annotate writes, which is replaced when a game is analysed again.
// A line holds no bracket, so that no match runs from the user's words across the [%eval] that follows them.
var earlierAnalysis = regexp.MustCompile(`\[%(eval|movereval|luck) [^\]]*\]|(Blunder|Mistake|Inaccuracy): \S+ was better \(\S+\)\.|` +
	`(Best line|Line \d+): ([^()[]|\(\d\))+\(([-+]\d+\.\d\d|#-?\d+|win|loss)\)\.`)

// Annotate adds the analysis to the game's tree, and returns that. All that the tree held
// stays but for older evaluations, and a move that has a mark keeps it. Evaluations take
// the [%eval] form that chess programs draw their graphs from.
func (r *Report) Annotate(annotator string) *pgn.Tree {
	t := r.Tree
	if before := t.Tags.Get("Annotator"); before == "" || before == "?" {
		t.Tags.Set("Annotator", annotator)
	} else if !strings.Contains(before, annotator) {
		t.Tags.Set("Annotator", before+", "+annotator)
	}
	if r.BestLine != "" {
		setEval(t, t.Root, r.Start)
		t.Root.AddComment(fmt.Sprintf("Best line: %s (%v).", t.Respell(r.BestLine), r.Start))
		for i, line := range r.OtherLines() {
			t.Root.AddComment(fmt.Sprintf("Line %d: %s (%v).", i+2, t.Respell(line.Text), line.Eval))
		}
	}
	last := t.Root
	for _, m := range r.Moves {
		m.annotate(t)
		last = m.Node
	}
	if r.Fault != "" && !strings.Contains(last.Comment, stopped) {
		last.AddComment(stopped + r.Fault)
	}
	return t
}

const stopped = "Analysis stopped at "

func (m Move) annotate(t *pgn.Tree) {
	setEval(t, m.Node, m.Eval)
	if m.Luck != nil {
		m.Node.AddComment(fmt.Sprintf("[%%luck %+.3f]", *m.Luck))
	}
	if m.Verdict != "" {
		if nag, known := pgn.ParseNAG(m.Mark); known && m.Node.Mark() == "" {
			m.Node.NAGs = slices.Insert(m.Node.NAGs, 0, nag)
		}
		m.Node.AddComment(fmt.Sprintf("%s%s: %s was better (%v).", strings.ToUpper(m.Verdict[:1]), m.Verdict[1:], t.Respell(m.Better), m.BetterEval))
		addLine(m.Node.Parent, m.BetterMoves)
	}
	for _, line := range m.Lines {
		if line.Moves[0] != m.Node.Move {
			setEval(t, addLine(m.Node.Parent, line.Moves), line.Eval.later())
		}
	}
}

// addLine adds a variation, or joins one that begins alike, and returns its first node.
func addLine(parent *pgn.Node, moves []rules.Move) *pgn.Node {
	n := parent
	for _, m := range moves {
		n = n.Add(m)
	}
	return parent.Add(moves[0])
}

func setEval(t *pgn.Tree, n *pgn.Node, e Eval) {
	name := pgn.EvalCommand(t.Rules())
	n.Comment = strings.TrimSpace(earlierAnalysis.ReplaceAllString(n.Comment, ""))
	switch {
	case e.Final:
	case search.Decisive(e.Units): // its readers want a number
		n.AddComment(fmt.Sprintf("[%%%s %.2f]", name, float64(e.Units)/100))
	default:
		n.AddComment("[%" + name + " " + strings.TrimPrefix(e.String(), "+") + "]")
	}
}
