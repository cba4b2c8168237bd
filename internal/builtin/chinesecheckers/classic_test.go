package chinesecheckers_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

func chineseTable(t *testing.T, players int) *games.Definition {
	t.Helper()
	return fixture.Game(t, fmt.Sprint("chinese-checkers:players=", players))
}

// chineseGame seats one lookahead bot among bots of another style.
func chineseGame(t *testing.T, d *games.Definition, others string, game int) (outcome rules.Outcome, seat int) {
	t.Helper()
	table := make([]bots.Bot, len(d.Rules.Seats()))
	seat = game % len(table)
	for i := range table {
		style := others
		if i == seat {
			style = "lookahead"
		}
		table[i] = fixture.Bot(t, d, "classic:style="+style, seed.Derive(uint64(game), uint64(i)))
	}
	return fixture.Finish(t, d.NewRecord(nil), table...), seat
}

// chineseFinishes allows one game in a hundred to reach the move cap. A player whose man is
// walled in by a finished army can never finish, and on a crowded board that can befall two.
func chineseFinishes(t *testing.T, count int) {
	for players := 2; players <= 6; players++ {
		d := chineseTable(t, players)
		var capped []int
		for game := range count {
			if outcome, _ := chineseGame(t, d, "lookahead", game); outcome.Reason != "goal filled" {
				capped = append(capped, game)
			}
		}
		if len(capped) > count/100 || len(capped) > 0 && players < 5 {
			t.Errorf("games %v of %d players end with no goal filled", capped, players)
		}
	}
}

func chineseBeatsSimplerStyles(t *testing.T, players, count int) {
	d := chineseTable(t, players)
	for _, style := range []string{"farthest", "rear", "varied", "disuse"} {
		var score float32
		for game := range count {
			outcome, seat := chineseGame(t, d, style, game)
			score += outcome.Scores[seat] / float32(count)
		}
		t.Logf("%d players: lookahead scores %.1f%% against %s", players, 100*score, style)
		if score < 0.65 {
			t.Fail()
		}
	}
}

func TestChineseLookaheadFinishes(t *testing.T) { chineseFinishes(t, 8) }
func TestChineseLookaheadWins(t *testing.T)     { chineseBeatsSimplerStyles(t, 2, 16) }

func TestChineseStyles(t *testing.T) {
	const (
		// a1 can hop b1 to c1, and i5 can hop j5 to k5. The men of the front are
		// home, where they have no forward move.
		twoHops = "R:R=a1,i5,n1,n2,o1-q1:B=b1,j5,e1-e4,e10-e13"
		// Only the front man's double hop gains four rows.
		longHop = "R:R=a1,i5,n1,n2,o1-q1:B=b1,j5,l5,e1-e4,e11-e13"
		// The step e7-f7 leads to a ladder of three hops; i7 has a hop at once.
		ladder = "R:R=e7,i7,n1,n2,o1-q1:B=g6,i4,k4,j7,a1-c3"
	)
	d := chineseTable(t, 2)
	for _, c := range []struct{ options, position, want string }{
		{"style=farthest", twoHops, "a1-c1"},
		{"style=farthest", longHop, "i5-k5-m5"},
		{"style=rear", "R:R=a1,k5,n1,n2,o1-q1:B=l5,e1-e4,e9-e13", "k5-m5"},
		{"style=rear", "R:R=a1,m8,n1,n2,n4,o1,o3-q1:B=n3,e1-e4,e9-e13", "a1-b"},
		{"style=farthest", "R:R=a1,m8,n1,n2,n4,o1,o3-q1:B=n3,e1-e4,e9-e13", "m8-"},
		{"style=varied", longHop, "i5-k5-m5"},
		{"style=disuse", longHop, "i5-k5-m5"},
		{"turns=1", ladder, "i7-k7"},
		{"turns=2", ladder, "e7-f7"},
		{"turns=3", "R:R=m5,n2-q1:B=i1-j1", "m5-n1"},
	} {
		s := gametest.Position(t, d.Rules, c.position)
		choice, err := fixture.Bot(t, d, "classic:"+c.options, 1).Move(t.Context(), d.NewRecord(s))
		if got := d.Rules.FormatMove(s, choice.Move); err != nil || !strings.HasPrefix(got, c.want) {
			t.Errorf("%s plays %s (%v) in %s, want %s", c.options, got, err, c.position, c.want)
		}
	}
}

// Two men can each gain one row, from distances 12 and 6, and the rear one has just
// made five moves. Their lots are 13² to 7², and with disuse 13² to 6 × 7².
func TestChineseLots(t *testing.T) {
	d := chineseTable(t, 2)
	record := gametest.Play(t, d.Rules, "R:R=e6,k5,n1,n2,o1-q1:B=a1-c3,e1-e4", "e6-e7 e4-f4 e7-e6 f4-e4 e6-e7 e4-f4 e7-e6 f4-e4 e6-e7 e4-f4")
	for style, want := range map[string]float64{"varied": 169.0 / (169 + 49), "disuse": 169.0 / (169 + 6*49)} {
		const draws = 2000
		bot, share := fixture.Bot(t, d, "classic:style="+style, 1), 0.0
		for range draws {
			if choice, _ := bot.Move(t.Context(), record); strings.HasPrefix(d.Rules.FormatMove(record.State(), choice.Move), "e7") {
				share += 1.0 / draws
			}
		}
		if share < want-0.04 || share > want+0.04 {
			t.Errorf("%s moves the rear man %.2f of the time, want %.2f", style, share, want)
		}
	}
}

func TestChineseLookaheadIsCancelled(t *testing.T) {
	d := chineseTable(t, 2)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fixture.Bot(t, d, "classic:turns=4", 1).Move(ctx, d.NewRecord(nil)); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
