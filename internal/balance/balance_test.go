package balance

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/games/hex"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

func run(t *testing.T, d *games.Definition, bot string, count, workers int) *Result {
	t.Helper()
	job := Job{Game: d, Player: gametest.Must(players.Load(d, bot)), Games: count, Seed: 1, Workers: workers}
	return gametest.Must(job.Run(t.Context()))
}

func find(name string) *games.Definition { return gametest.Must(builtin.Catalog().Find(name)) }

func TestHexFavoursTheFirstPlayerOnlyWithoutTheSwap(t *testing.T) {
	for name, favours := range map[string]bool{"hex:size=5,swap=false": true, "hex:size=5,swap=true": false} {
		d := gametest.Must(hex.Catalog().Find(name))
		r := run(t, d, "mcts:model=none,nodes=100", 600, 2)
		if got := Finding([]*Result{r}); strings.Contains(got, "favours "+r.Seats[0]) != favours {
			t.Error(got)
		}
	}
}

func TestTheFirstMoveOfFourInARowIsTheMiddle(t *testing.T) {
	d := find("four-in-a-row")
	start := d.Rules.Start()
	middle := d.Rules.FormatMove(start, start.AppendMoves(nil)[3])
	if first := run(t, d, "mcts:model=none,nodes=500", 20, 2).FirstMoves(); first[0].Move != middle {
		t.Errorf("the first moves are %+v", first)
	}
}

func TestASearchVariesItsGamesWithoutBlunders(t *testing.T) {
	d := find("checkers")
	r := run(t, d, "classic:depth=2", 40, 1)
	if r.Different() < 36 || len(r.FirstMoves()) < 3 || !reflect.DeepEqual(r, run(t, d, "classic:depth=2", 40, 3)) {
		t.Errorf("%d games differ, with the first moves %+v, or the workers matter", r.Different(), r.FirstMoves())
	}
	// Of the four moves here, 14-17 and 14-18 give a man away.
	player := gametest.Must(players.Load(d, "classic:depth=2"))
	record, chosen := gametest.Play(t, d.Rules, "B:W21,22,23:B2,14", ""), map[string]bool{}
	for lots := range uint64(20) {
		bot := varied(gametest.Must(player.Factory(1)), player.Spec, d.Rules, lots)
		chosen[d.Rules.FormatMove(record.State(), gametest.Must(bot.Move(t.Context(), record)).Move)] = true
	}
	if len(chosen) != 2 || chosen["14-17"] || chosen["14-18"] {
		t.Errorf("it chooses among %v", chosen)
	}
}

func TestGamesThatRepeatClaimNothing(t *testing.T) {
	r := run(t, find("checkers"), "first", 0, 2)
	if _, margin := r.Score(0); r.Games != fewestGames || margin < 0.35 || !strings.Contains(Finding([]*Result{r}), "too alike to tell: only 1 of 100") {
		t.Errorf("± %v: %s", margin, Finding([]*Result{r}))
	}
}

// With good play it is known to win about 53%.
func TestTheFirstPlayerOfPigWinsALittleMore(t *testing.T) {
	r := run(t, find("pig"), "search:depth=1", 2000, 2)
	// Without the same dice for each seat, the margin would be 0.022.
	if score, margin := r.Score(0); math.Abs(score-0.53) > 0.015 || margin > 0.015 || r.FirstMoves()[0].Move != "roll" {
		t.Errorf("%v ± %v, with the first moves %+v", score, margin, r.FirstMoves())
	}
}

// scored is a result of different games, of which the first seat has won and drawn so many in 400.
func scored(d *games.Definition, bot string, wins, draws int) *Result {
	r := newResult(Job{Game: d, Player: players.Named(bot, nil)})
	for ; r.Games < 400; r.Games++ {
		outcome := rules.Win(1, "")
		if r.Games < wins {
			outcome = rules.Win(0, "")
		} else if r.Games < wins+draws {
			outcome = rules.Draw(2, "")
		}
		r.Add(r.Games, d.NewRecord(nil), outcome)
		r.played[uint64(r.Games)] = true
	}
	return r
}

func TestFindings(t *testing.T) {
	d := find("chess")
	for want, c := range map[string]struct{ weak, strong, draws int }{
		"chess favours White, who scores 80.0% ± 4.1 with strong. The edge grows with skill, from 55.0% ± 4.9.": {220, 320, 0},
		"chess favours Black, who scores 60.0% ± 4.8 with strong. The edge shrinks with skill":                  {80, 160, 0},
		"chess favours White only among weaker bots: the score goes from 70.0% ± 4.6 to 50.0% ± 4.9":            {280, 200, 0},
		"with weak. The strongest bot's 53.0% ± 4.9 fits that too.":                                             {228, 212, 0},
		"chess shows no edge for any seat: White scores 52.0% ± 4.9 with strong.":                               {200, 208, 0},
		"no clear edge, but it takes more games to rule one out: White scores 55.0% ± 4.9 with strong.":         {200, 220, 0},
		"But 90% of those games are drawn.":                                                                     {20, 20, 360},
	} {
		if got := Finding([]*Result{scored(d, "weak", c.weak, c.draws), scored(d, "strong", c.strong, c.draws)}); !strings.Contains(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

// A strong bot finds one move clearly best for much of this game's opening.
func TestAStrongBotsGamesStillDiffer(t *testing.T) {
	if r := run(t, find("four-in-a-row"), "search:nodes=100", 100, 2); r.TooAlike() {
		t.Errorf("only %d games differ", r.Different())
	}
}
