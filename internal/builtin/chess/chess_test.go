package chess_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
)

// finishChess has two bots play a game out, from the start if fen is empty.
func finishChess(t *testing.T, fen string, seed uint64, specs ...string) rules.Outcome {
	t.Helper()
	d := fixture.Game(t, "chess")
	return fixture.Finish(t, gametest.Play(t, d.Rules, fen, ""), fixture.Bot(t, d, specs[0], 2*seed), fixture.Bot(t, d, specs[1], 2*seed+1))
}

func TestChessClassicMatesABareKing(t *testing.T) {
	for name, fen := range map[string]string{
		"queen":        "8/8/8/4k3/8/8/8/KQ6 w - -",
		"rook":         "8/8/8/4k3/8/8/8/KR6 w - -",
		"Black's rook": "kr6/8/8/8/4K3/8/8/8 w - -",
		"two bishops":  "8/8/8/4k3/8/8/8/KBB5 w - -",
		"pawn":         "4k3/8/4K3/8/4P3/8/8/8 w - -",
	} {
		if outcome := finishChess(t, fen, 1, "classic:nodes=10000", "classic:nodes=10000"); outcome.Reason != "checkmate" {
			t.Errorf("%s: the game ends by %s", name, outcome.Reason)
		}
	}
}

func TestChessClassicBeatsGreedy(t *testing.T) {
	for seed := range uint64(6) {
		specs := []string{"greedy", "greedy"}
		specs[seed%2] = "classic:depth=2"
		if outcome := finishChess(t, "", seed, specs...); outcome.Scores[seed%2] != 1 {
			t.Errorf("game %d ends %+v", seed, outcome)
		}
	}
}

func TestChessFirstGamesAreMostlyDecisive(t *testing.T) {
	d := fixture.Game(t, "chess")
	decisive := 0
	for seed := range uint64(100) {
		if finishChess(t, "", seed, d.Settings().FirstBots...).Reason == "checkmate" {
			decisive++
		}
	}
	if decisive < 75 {
		t.Errorf("%d of 100 games are decisive", decisive)
	}
}

func TestChessBoard(t *testing.T) {
	d := fixture.Game(t, "chess")
	before, record := gametest.Play(t, d.Rules, "", "e4 f6"), gametest.Play(t, d.Rules, "", "e4 f6 Qh5")
	const want = `1  R  N  B  K [.] B  N  R
2  P  P  P  .  P  P  P  P
3  .  .  .  .  .  .  .  .
4  .  .  .  P  .  .  .  .
5 [Q] .  .  .  .  .  .  .
6  .  .  p  .  .  .  .  .
7  p  p  .  p  p  p  p  p
8  r  n  b !k! q  b  n  r
   h  g  f  e  d  c  b  a
`
	if got := d.Board(record.State(), board.View{Seat: 1, Before: before.State()}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	const third = "3  .  .  .  .  .  .  .  .    3  2:0  2:0  3:0  2:0  2:0  3:0  2:0  2:0\n"
	if got := d.Board(record.Start(), board.View{Attacks: true}); !strings.Contains(got, third) {
		t.Errorf("got\n%swant the line\n%s", got, third)
	}
	// White's rook stands on a dark square, and the next is light.
	corner := regexp.MustCompile("1 \x1b\\[38;5;231;48;5;95m ♜ \x1b\\[0m\x1b\\[38;5;231;48;5;137m ♞")
	if got := d.Board(record.Start(), board.View{Colour: true}); !corner.MatchString(got) {
		t.Errorf("got %q", got)
	}
}
