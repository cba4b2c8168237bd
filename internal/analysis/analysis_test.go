package analysis_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

const scholarsMate = `[White "<b>Ann</b>"] 1. e4 {[%eval 9.99] mine} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0`

func analyse(t *testing.T, judge analysis.Judge, g *pgn.Game) (report *analysis.Report) {
	t.Helper()
	err := judge.Run(t.Context(), []analysis.Game{{Game: g}}, func(r *analysis.Report) error { report = r; return nil })
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// classic reads a game, and seats the game's hand-written bot to judge it.
func classic(t *testing.T, game, text string, depth int) (analysis.Judge, *pgn.Game) {
	d := fixture.Game(t, game)
	player, playerErr := d.Player("classic:depth=4")
	g, err := pgn.NewReader(strings.NewReader(text), "f", d.Rules).Next()
	if err = errors.Join(playerErr, err); err != nil {
		t.Fatal(err)
	}
	return analysis.Judge{New: player.New, Limits: bots.Limits{Depth: depth}, Workers: 2}, g
}

func TestScholarsMate(t *testing.T) {
	judge, g := classic(t, "chess", scholarsMate, 2)
	r := analyse(t, judge, g)
	blunder, mate := r.Moves[5], r.Moves[6]
	if blunder.Verdict != "blunder" || blunder.Eval.String() != "#1" || blunder.Better == "" || r.Players[1].Faults["blunder"] != 1 {
		t.Errorf("3... Nf6 is %+v", blunder)
	}
	if mate.Verdict != "" || !mate.Eval.Final || mate.Eval.Score != 1 || r.Players[0].Faults["blunder"] != 0 {
		t.Errorf("4. Qxf7# is %+v", mate)
	}
	if judge.Workers = 1; analyse(t, judge, g).Text() != r.Text() {
		t.Error("the report depends on the number of workers")
	}

	written := pgn.Append(nil, r.Annotated("me"))
	back, err := pgn.NewReader(bytes.NewReader(written), "f", g.Record.Game()).Next()
	if err != nil || back.Notes[6].Mark != "??" || !strings.HasPrefix(back.Notes[6].Comment, "[%eval #1] Blunder:") ||
		!strings.HasPrefix(back.Notes[1].Comment, "mine [%eval") || !bytes.Contains(written, []byte("(3... "+blunder.Better)) {
		t.Errorf("%v\n%s", err, written)
	}

	var page strings.Builder
	if err := analysis.WriteHTML(&page, "f", "me", []*analysis.Report{r}); err != nil {
		t.Fatal(err)
	}
	// The curve ends at the top right, where White has won.
	if html := page.String(); strings.Contains(html, "<b>") || !strings.Contains(html, ` 884.0,12.0"`) || strings.Count(html, `<circle class="blunder"`) != 1 {
		t.Error(html)
	}
}

func TestALostPositionHasNoBlunder(t *testing.T) {
	// Whatever Black plays, the rooks mate.
	judge, g := classic(t, "chess", `[FEN "7k/R7/8/p1p5/8/8/8/1R2K3 b - - 0 1"] 1... c4 2. Rb8# 1-0`, 1)
	if r := analyse(t, judge, g); r.Moves[0].Verdict != "" || r.Moves[0].Eval.Mate != 1 {
		t.Errorf("got %+v", r.Moves[0])
	}
}

func TestBestLineOfAShot(t *testing.T) {
	// White gives a man to take two, which are all that Black has.
	judge, g := classic(t, "checkers", `[FEN "W:W22,26,27,30,31,32:B14,15"] *`, 6)
	r := analyse(t, judge, g)
	if r.Start.Mate != -3 || !strings.HasPrefix(r.BestLine, "1... 22-18 2. ") {
		t.Errorf("got %v, %s", r.Start, r.BestLine)
	}
}

func TestEveryGameIsJudged(t *testing.T) {
	for _, d := range games.Builtin() {
		net, err := nn.New(nn.ValueKind, d.Rules, d.Encoder, 16, 1)
		if err != nil {
			t.Fatal(err)
		}
		judge := analysis.Judge{Limits: bots.Limits{Depth: 1}}
		if judge.New, err = d.NetworkBot(net, bots.SearchOptions{Limits: judge.Limits}); err != nil {
			t.Fatal(err)
		}
		record := rules.NewRecord(d.Rules, nil)
		for range 8 {
			_ = record.Play(record.Legal()[0]) // it is legal
		}
		for _, m := range analyse(t, judge, pgn.NewGame(record)).Moves {
			want := m.Seat
			if len(d.Rules.Seats()) == 2 {
				want = 0
			}
			if m.Eval.Seat != want || m.Eval.Score <= 0 || m.Eval.Score >= 1 || m.Loss < 0 {
				t.Errorf("%s: got %+v", d.Rules.Name(), m)
			}
		}
	}
}

func TestCancelling(t *testing.T) {
	judge, g := classic(t, "chess", scholarsMate, 60)
	ctx, cancel := context.WithCancel(t.Context())
	start := judge.New
	judge.New = func(seed uint64) (bots.Bot, error) { cancel(); return start(seed) }
	if err := judge.Run(ctx, []analysis.Game{{Game: g}}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
