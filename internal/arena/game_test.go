package arena

import (
	"context"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// scripted plays the first legal move after a wait, and claims a search with the given result.
func scripted(wait time.Duration, claim bots.Choice) players.Player {
	return players.Player{Spec: players.Spec{Name: "scripted", Text: "scripted"}, Factory: func(uint64) (bots.Bot, error) {
		return botFunc(func(ctx context.Context, r *rules.Record) (bots.Choice, error) {
			choice := claim
			choice.Move = r.Legal()[0]
			select {
			case <-time.After(wait):
			case <-ctx.Done():
			}
			return choice, ctx.Err()
		}), nil
	}}
}

func savedText(t *testing.T, tour Tournament) string {
	return strings.Join(strings.Fields(string(load(t, tour.File))), " ")
}

func TestLossOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tour := saving(t, 8)
		tour.Players = []players.Player{scripted(390*time.Millisecond, bots.Choice{Depth: 12, Eval: 31}), scripted(0, bots.Choice{Depth: 3, Mate: -4})}
		tour.Clock = gametest.Must(clock.Parse("1+0.1"))
		s := mustPlay(t, tour)
		// The clock stands at 1.1, 0.81, 0.52 and 0.23.
		if r := s.Pairings[0]; r.Losses != 8 || len(s.Forfeits) != 8 || !strings.Contains(s.Forfeits[0].Reason, "lost on time, with no move in the 0.23s") {
			t.Fatalf("standings %+v", s)
		}
		for _, want := range []string{`[TimeControl "1+0.1"]`, `[Termination "time forfeit"]`, "{book}", "{+0.31/12 0.39s}", "{-M4/3 0s}"} {
			if !strings.Contains(savedText(t, tour), want) {
				t.Errorf("the file lacks %s", want)
			}
		}
		if again := mustPlay(t, tour); len(again.Forfeits) != 8 {
			t.Errorf("the file reads back as %+v", again)
		}
		tour.TimeMargin = 350 * time.Millisecond
		refuses(t, tour, "the margin of time has changed")
		tour.Overwrite = true
		if s := mustPlay(t, tour); len(s.Forfeits) > 0 {
			t.Errorf("with a margin the forfeits are %+v", s.Forfeits)
		}
		tour.TimeMargin, tour.Players[0].Clock = 0, gametest.Must(clock.Parse("1/0.5"))
		if s := mustPlay(t, tour); len(s.Forfeits) > 0 || !regexp.MustCompile(`TimeControlBlack "1/0.5".*TimeControlWhite "1\+0.1"`).MatchString(savedText(t, tour)) {
			t.Errorf("with time odds the forfeits are %+v, and the file is %.900s", s.Forfeits, savedText(t, tour))
		}
	})
}

// A pacer takes all the time that it is allowed.
type pacer struct {
	botFunc
	asked *[]bots.Limits
}

func (p pacer) Analyze(_ context.Context, r *rules.Record, limits bots.Limits, _ func(bots.Analysis)) bots.Analysis {
	*p.asked = append(*p.asked, limits)
	time.Sleep(limits.Time)
	return bots.Analysis{Choice: bots.Choice{Move: r.Legal()[0]}}
}

func TestSearchIsGivenItsShareThroughNoise(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var asked []bots.Limits
		tour := tournament(t, 2, "first", "first")
		tour.Clock = gametest.Must(clock.Parse("1+0.01"))
		tour.Players[0].Factory = func(uint64) (bots.Bot, error) { return pacer{crash, &asked}, nil }
		tour.Players[0].Noise = 0.1
		tour.Players[0].Ceiling.Nodes = 77
		if s := mustPlay(t, tour); len(s.Forfeits) > 0 || len(asked) == 0 {
			t.Fatalf("%d searches, and the forfeits %+v", len(asked), s.Forfeits)
		}
		if l := asked[0]; l.Nodes != 77 || l.Pace < 10*time.Millisecond || l.Time > 200*time.Millisecond {
			t.Errorf("the first search has the limits %+v", l)
		}
	})
}

type fixedTables struct {
	rules.Tables
	result int
}

func (fixedTables) Name() string                         { return "fixed" }
func (f fixedTables) Probe(rules.State) (int, int, bool) { return f.result, 1, true }

func TestAdjudication(t *testing.T) {
	start, err := chess.Game{}.ParsePosition("rn2k3/p7/8/8/8/8/P7/RN2K3 w - - 0 30")
	if err != nil {
		t.Fatal(err)
	}
	says := func(eval int) bots.Choice { return bots.Choice{Depth: 1, Eval: eval, Score: 0.5} }
	resign, draw := referee.Adjudication{ResignMoves: 2, ResignScore: 500}, referee.Adjudication{DrawMoves: 2, DrawScore: 10}
	twoSided, late := resign, draw
	twoSided.TwoSided, late.DrawAfter = true, 32
	const playedOut = -1
	for name, c := range map[string]struct {
		rule         referee.Adjudication
		white, black bots.Choice
		plies        int
		whiteScore   float32
	}{
		"resigns":             {resign, says(-500), says(0), 3, 0},
		"resigns to a mate":   {resign, says(0), bots.Choice{Depth: 1, Mate: -9}, 4, 1},
		"not bad enough":      {resign, says(-499), says(900), playedOut, 0},
		"no search":           {resign, bots.Choice{}, says(900), playedOut, 0},
		"both agree":          {twoSided, says(-500), says(500), 4, 0},
		"both give up":        {twoSided, says(-500), says(-500), playedOut, 0},
		"level":               {draw, says(10), says(-10), 4, 0.5},
		"level from move 32":  {late, says(0), says(0), 6, 0.5},
		"one side plays on":   {draw, says(11), says(0), playedOut, 0},
		"lost in the tables":  {referee.Adjudication{Tables: fixedTables{result: -1}}, says(0), says(0), 0, 0},
		"drawn in the tables": {referee.Adjudication{Tables: fixedTables{result: 0}}, says(0), says(0), 0, 0.5},
	} {
		record := rules.NewRecord(chess.Game{}, start)
		record.Cap = 7
		seated := []players.Player{reversibly(c.white), reversibly(c.black)}
		g, err := Tournament{Adjudication: c.rule}.play(t.Context(), record, seated, 1, 1)
		adjudicated := strings.HasPrefix(g.outcome.Reason, "adjudication")
		if err != nil || adjudicated != (c.plies != playedOut) || adjudicated && (len(record.Moves()) != c.plies || g.outcome.Scores[0] != c.whiteScore) {
			t.Errorf("%s: %+v after %d plies, %v", name, g.outcome, len(record.Moves()), err)
		}
	}
}

// reversibly walks its king along the back row, and claims a search with the given result.
func reversibly(claim bots.Choice) players.Player {
	return players.Player{Factory: func(uint64) (bots.Bot, error) {
		return botFunc(func(_ context.Context, r *rules.Record) (choice bots.Choice, err error) {
			choice = claim
			choice.Move, err = r.Game().ParseMove(r.State(), []string{"Kf1", "Kf8", "Kg1", "Kg8", "Kh1", "Kh8", "Kh2"}[len(r.Moves())])
			return choice, err
		}), nil
	}}
}

func TestOpeningsThatRunOutAreCounted(t *testing.T) {
	tour := saving(t, 6, "greedy", "random")
	tour.Openings = []*rules.Record{line(t, "11-15"), line(t, "11-15")}
	for range 2 { // played, and then read back
		if s := mustPlay(t, tour); s.Extended != 4 {
			t.Errorf("%d games count as extended", s.Extended)
		}
	}
}
