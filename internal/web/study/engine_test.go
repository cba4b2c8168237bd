package study_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

const scholarsMate = "[Event \"School\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"

func TestTheEngineDeepens(t *testing.T) {
	d := open(t, "mate.pgn", scholarsMate)
	analyze := func() study.Lines { return ask[study.Lines](d, study.Request{Type: "analyze", Lines: 3}) }
	first := analyze()
	analyze()
	if later := analyze(); later.Depth <= first.Depth || len(later.Lines) != 3 || later.Done {
		t.Errorf("after depth %d comes %+v", first.Depth, later)
	}
	d.goTo("e4 e5 Bc4 Nc6 Qh5 Nf6")
	best := analyze().Lines[0]
	equal(t, fmt.Sprint(best.Eval.Text, best.Moves), fmt.Sprint("#1", []board.Played{{Text: "Qxf7#", Number: "4."}}))
	d.play("Qxf7#")
	equal(t, analyze().Done, true)

	// An evaluation is the first seat's, whoever is to move.
	d.view.Node = 0
	d.play("f3 e5 g4")
	equal(t, analyze().Lines[0].Eval, study.Eval{Text: "#-1"})
}

func (d *desk) review() *study.Review {
	d.t.Helper()
	for {
		if progress := ask[study.Progress](d, study.Request{Type: "review"}); progress.Review != nil {
			return progress.Review
		}
	}
}

func TestEveryKindOfGameHasAnEngineAndAReview(t *testing.T) {
	for _, spec := range []string{"checkers", "yali", "chinese-checkers:players=3", "reversi"} {
		game := gametest.Must(newDesk(t).Catalog.Find(spec)).Rules
		d := open(t, "blank"+pgn.Extension(game), string(pgn.NewTree(game, nil).Append(nil)))
		d.Nodes = 300
		for range 2 {
			lines := ask[study.Lines](d, study.Request{Type: "analyze", Lines: 2}).Lines
			equal(t, len(lines), 2)
			d.play(lines[1].Move.Text)
		}
		equal(t, len(d.review().Moves), 2)
	}
}

func TestAReviewIsThatOfPlayAnalyze(t *testing.T) {
	d := open(t, "mate.pgn", scholarsMate)
	def := gametest.Must(d.Catalog.Find("chess"))
	tree := gametest.Must(gametest.Must(pgn.NewReader(strings.NewReader(scholarsMate), "").Scan()).Tree(def.Rules))
	judge := analysis.Judge{Player: gametest.Must(d.Roster.Analyst(t.Context(), def, "")), Limits: bots.Limits{Nodes: nodes}}
	var want *analysis.Report
	if err := judge.Run(t.Context(), []analysis.Game{{Tree: tree}}, func(r *analysis.Report) error { want = r; return nil }); err != nil {
		t.Fatal(err)
	}
	review := d.review()
	for ply, m := range want.Moves {
		equal(t, fmt.Sprint(review.Moves[ply].Verdict, review.Moves[ply].Eval.Score), fmt.Sprint(m.Verdict, m.Eval.Score))
	}
	equal(t, review.Moves[5].Mark+review.Moves[5].Better.Text+review.Moves[6].Eval.Text, "??"+want.Moves[5].Better+"1-0")
	equal(t, d.save(), scholarsMate)

	// It outlasts a restart and a variation, and holds only for the line that it is of.
	d.restart()
	d.do(study.Request{Type: "annotate"})
	equal(t, d.save(), string(want.Annotate("Kingmaker").Append(nil)))
	d.play("a3")
	equal(t, d.view.Review != nil, true)
	d.do(study.Request{Type: "promote"})
	equal(t, d.view.Review == nil, true)
	d.do(study.Request{Type: "undo"})
	equal(t, d.view.Review != nil, true)
}
