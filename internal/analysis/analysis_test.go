package analysis_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

const scholarsMate = `[White "<b>Ann</b>"] 1. e4 {[%eval 9.99] mine} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0`

func analyse(t *testing.T, judge analysis.Judge, g *pgn.Tree) (report *analysis.Report) {
	t.Helper()
	err := judge.Run(t.Context(), []analysis.Game{{Tree: g, Number: 1}}, func(r *analysis.Report) error { report = r; return nil })
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// classic reads a game, and seats the game's hand-written bot to judge it.
func classic(t *testing.T, game, text string, depth int) (analysis.Judge, *pgn.Tree) {
	d := fixture.Game(t, game)
	player, playerErr := players.Load(d, "classic:depth=4")
	entry, err := pgn.NewReader(strings.NewReader(text), "f").Scan()
	if err = errors.Join(playerErr, err); err != nil {
		t.Fatal(err)
	}
	g, _ := entry.Tree(d.Rules) // a test may want a fault
	return analysis.Judge{Player: player, Limits: bots.Limits{Depth: depth}, Workers: 2}, g
}

func TestScholarsMate(t *testing.T) {
	judge, g := classic(t, "chess", scholarsMate, 2)
	r := analyse(t, judge, g)
	blunder, mate := r.Moves[5], r.Moves[6]
	if blunder.Verdict != "blunder" || blunder.Eval.String() != "#1" || blunder.Better == "" || r.Players[1].Verdicts["blunder"] != 1 {
		t.Errorf("3... Nf6 is %+v", blunder)
	}
	if mate.Verdict != "" || !mate.Eval.Final || mate.Eval.Score != 1 || r.Players[0].Verdicts["blunder"] != 0 {
		t.Errorf("4. Qxf7# is %+v", mate)
	}
	judge.Workers = 1
	if analyse(t, judge, g).Text() != r.Text() {
		t.Error("the report depends on the number of workers")
	}

	written := strings.ReplaceAll(string(r.Annotate("me").Append(nil)), "\n", " ")
	for _, want := range []string{"1. e4 {mine [%eval", "Nf6 $4 {[%eval #1] Blunder:", "(3... " + blunder.Better} {
		if !strings.Contains(written, want) {
			t.Errorf("no %q in %s", want, written)
		}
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

func TestAnnotatingKeepsWhatTheUserWrote(t *testing.T) {
	judge, g := classic(t, "chess", `[Annotator "Ann"] 1. e4 e5 (1... c5 {mine}) 2. Qh5 Nc6 3. Qxf7+! Kxf7 4. Bc5 {slip} Nf6 0-1`, 2)
	once := string(analyse(t, judge, g).Annotate("me").Append(nil))
	for _, want := range []string{`[Result "0-1"]`, `[Annotator "Ann, me"]`, "(1... c5 {mine})", "Qxf7+ $1 {", "Blunder", "4. Bc5 {slip} Nf6 0-1"} {
		if !strings.Contains(strings.ReplaceAll(once, "\n", " "), want) {
			t.Errorf("no %q in\n%s", want, once)
		}
	}
	_, g = classic(t, "chess", once, 2)
	if twice := string(analyse(t, judge, g).Annotate("me").Append(nil)); twice != once {
		t.Errorf("once:\n%s\ntwice:\n%s", once, twice)
	}
}

func TestASecondAnalysisReplacesTheLinesOfAPosition(t *testing.T) {
	const position = `[FEN "7k/8/R7/8/8/8/8/1R2K3 w - - 0 1"] {Line 9: the ladder (1912).} *`
	annotated := func(text string, depth, lines int) string {
		judge, g := classic(t, "chess", text, depth)
		judge.Lines = lines
		return string(analyse(t, judge, g).Annotate("me").Append(nil))
	}
	shallow, deep := annotated(position, 1, 3), annotated(position, 4, 2)
	if again := annotated(shallow, 4, 2); again != deep || !strings.Contains(again, "Line 9: the ladder (1912).") || !strings.Contains(again, "Best line") {
		t.Errorf("afresh:\n%s\nagain:\n%s", deep, again)
	}
	const mine = "Best line: 1. Ra7, says my coach"
	once := annotated(strings.Replace(position, "Line 9: the ladder (1912).", mine, 1), 4, 2)
	if twice := annotated(once, 4, 2); twice != once || !strings.Contains(twice, mine) {
		t.Errorf("once:\n%s\ntwice:\n%s", once, twice)
	}
}

func TestAVariationIsEvaluatedAfterItsMove(t *testing.T) {
	// Rb8 mates at once, and a move of the king mates at the next turn.
	judge, g := classic(t, "chess", `[FEN "7k/R7/8/8/8/8/8/1R2K3 w - - 0 1"] 1. Rc1 *`, 4)
	judge.Lines = 3
	written := strings.ReplaceAll(string(analyse(t, judge, g).Annotate("me").Append(nil)), "\n", " ")
	_, moves, _ := strings.Cut(written, "1. Rc1")
	if !strings.Contains(moves, "(1. Rb8#)") || strings.Contains(moves, "[%eval #2]") || strings.Count(moves, "[%eval #1]") != 2 {
		t.Error(written)
	}
}

func TestJudgementsAgree(t *testing.T) {
	judge, _ := classic(t, "checkers", "[Event \"?\"]", 3)
	judge.Lines = 3
	for gameSeed := range uint64(5) {
		record, rng := rules.NewRecord(checkers.Game{}, nil), seed.Rand(gameSeed)
		var choices []int
		for !record.Ended() && len(choices) < 60 {
			choices = append(choices, len(record.Legal()))
			_ = record.Play(record.Legal()[rng.IntN(len(record.Legal()))]) // it is legal
		}
		r := analyse(t, judge, pgn.NewGame(record).Tree())
		before := r.Start
		for i, m := range r.Moves {
			fall := float64(before.Score-m.Eval.Score) * float64(1-2*m.Seat)
			switch {
			case fall < -1e-6, choices[i] == 1 && fall > 1e-6, fall > 0.011 && math.Abs(fall-float64(m.Loss)) > 1e-6, fall > 0.041 && m.Mark == "":
				t.Errorf("game %d: from %v to %+v", gameSeed, before, m)
			case len(m.Lines) != min(choices[i], 3) || math.Abs(float64(m.Lines[0].Eval.Score-before.Score)) > 1e-6:
				t.Errorf("game %d: from %v the lines are %+v", gameSeed, before, m.Lines)
			}
			before = m.Eval
		}
	}
}

func TestTheEndOfAGameReachesItsEarlierMoves(t *testing.T) {
	// Legall's mate: one ply does not see it from the bishop's capture of the queen.
	judge, g := classic(t, "chess", "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0", 1)
	if m := analyse(t, judge, g).Moves[9]; m.Eval.String() != "#2" || m.Verdict != "blunder" {
		t.Errorf("got %+v", m)
	}
}

func TestSearchesDoNotGrowWithTheGame(t *testing.T) {
	judge, g := classic(t, "checkers", `[FEN "B:WK32:BK1"] `+strings.Repeat("1-5 32-28 5-1 28-32 ", 250), 1)
	start := judge.Player.Factory
	var steps atomic.Int64
	judge.Step = func() { steps.Add(1) }
	judge.Player.Factory = func(seed uint64) (bots.Bot, error) {
		bot, err := start(seed)
		return shortHistory{bot.(bots.Analyzer), t}, err
	}
	if r := analyse(t, judge, g); len(r.Moves) != 1000 || steps.Load() != analysis.Steps([]analysis.Game{{Tree: g}}) {
		t.Errorf("%d moves in %d steps", len(r.Moves), steps.Load())
	}
}

type shortHistory struct {
	bots.Analyzer
	t *testing.T
}

func (s shortHistory) Analyze(ctx context.Context, record *rules.Record, limits bots.Limits, report func(bots.Analysis)) bots.Analysis {
	if len(record.Moves()) > 300 {
		s.t.Errorf("a search is given %d plies", len(record.Moves()))
	}
	return s.Analyzer.Analyze(ctx, record, limits, report)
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
	for _, d := range builtin.Catalog() {
		net, err := nn.New(nn.ValueKind, d.Rules, d.Encoders()[0], []int{16}, 1)
		if err != nil {
			t.Fatal(err)
		}
		judge := analysis.Judge{Limits: bots.Limits{Depth: 1}}
		if judge.Player.Factory, err = d.NetworkBot(net, bots.SearchOptions{Limits: judge.Limits}); err != nil {
			t.Fatal(err)
		}
		record := rules.NewRecord(d.Rules, nil)
		for range 8 {
			_ = record.Play(record.Legal()[0]) // it is legal
		}
		for _, m := range analyse(t, judge, pgn.NewGame(record).Tree()).Moves {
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
	start := judge.Player.Factory
	judge.Player.Factory = func(seed uint64) (bots.Bot, error) { cancel(); return start(seed) }
	if err := judge.Run(ctx, []analysis.Game{{Tree: g, Number: 1}}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
