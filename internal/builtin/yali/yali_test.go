package yali_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

// A separate prototype of the bot scored 87% and 99%, in games of 100–145 moves.
func TestYALiClassicAgainstRandom(t *testing.T) {
	const count uint64 = 600
	for spec, want := range map[string][2]float32{"yali": {0.83, 0.93}, "yali:rules=advanced": {0.98, 1}} {
		d := fixture.Game(t, spec)
		var score float32
		var plies uint64
		for i := range count {
			var seats [2]bots.Bot
			seats[i%2], seats[1-i%2] = fixture.Bot(t, d, "classic", 2*i), fixture.Bot(t, d, "random", 2*i+1)
			record := d.NewRecord(nil)
			outcome := fixture.Finish(t, record, seats[:]...)
			score, plies = score+outcome.Scores[i%2], plies+uint64(len(record.Moves()))
		}
		if score /= float32(count); score < want[0] || score > want[1] || plies/count < 100 || plies/count > 145 {
			t.Errorf("%s: classic scores %.3f, in games of %d plies", spec, score, plies/count)
		}
	}
}

func TestYALiClassicChoices(t *testing.T) {
	const (
		bonus  = "s3/4/4/gggg/gggg/4/4/4/4/4/sss1/ssss 7,9,11,12 1,2,3,4 s bonus"
		jump   = "4/4/4/sss1/4/4/4/gggg/1s2/4/ssss/gggg 9,10,11,12 1,2,3,4 s"
		farRow = "sss1/3s/4/4/4/4/4/gggg/s3/4/gggg/sss1 1,2,3,4 1,2,3,4 s"
	)
	d := fixture.Game(t, "yali")
	for _, test := range []struct {
		bot, position, move string
		least, most         int // times in 400
	}{
		{"classic:noise=1", bonus, "s12-s6", 400, 400},
		{"classic:noise=0", farRow, "d11-d12", 400, 400},
		{"classic", farRow, "d11-d12", 280, 340},
		{"classic:noise=0", jump, "b4-b6", 160, 240}, // ties with b4-d6
	} {
		s := gametest.Position(t, d.Rules, test.position)
		bot, record, times := fixture.Bot(t, d, test.bot, 1), d.NewRecord(s), 0
		for range 400 {
			if choice, _ := bot.Move(t.Context(), record); d.Rules.FormatMove(s, choice.Move) == test.move {
				times++
			}
		}
		if times < test.least || times > test.most {
			t.Errorf("%s in %s plays %s %d times in 400", test.bot, test.position, test.move, times)
		}
	}
}

func TestYALiBoard(t *testing.T) {
	const want = `    g     d  c  b  a     s
 1  G  |  S  *  S  S  |  .
 2  G  |  S  S  S  S  |  .                               ____
 3  G  |  .  .  . [S] |  .                  ______-------
 4  G  |  .  .  .  .  |  .       ____-------  /\
 5  .  |  .  .  .  .  |  .                   /__\
 6  .  |  .  .  .  .  |  .       Gold                  Silver
 7  .  |  .  .  .  .  |  .
 8  .  |  .  .  .  .  |  .       Gold's end is down by 2.
 9  .  |  .  .  .  .  |  S
10  .  |  .  .  .  .  |  S
11  .  |  G  G  G  G  |  S
12  .  |  G  G  G  G  |  S
    g     d  c  b  a     s
`
	d := fixture.Game(t, "yali")
	s := d.Rules.Start()
	m, _ := d.Rules.ParseMove(s, "c1-a3")
	s.Play(s, m)
	if got := d.Board(s, board.View{Seat: 1, Before: d.Rules.Start()}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestYALiBoardFitsATerminal(t *testing.T) {
	d, escapes := fixture.Game(t, "yali:rules=advanced"), regexp.MustCompile("\x1b[^m]*m")
	for _, s := range gametest.RandomPositions(d.Rules, 300) {
		for _, colour := range []bool{false, true} {
			board := d.Board(s, board.View{Colour: colour, Before: d.Rules.Start()})
			if plain := !strings.ContainsFunc(board, func(r rune) bool { return r > '~' || r == 0x1b }); plain == colour {
				t.Fatalf("with colour %v:\n%s", colour, board)
			}
			lines := strings.Split(escapes.ReplaceAllString(board, ""), "\n")
			for _, line := range lines {
				if len(lines) > 20 || utf8.RuneCountInString(line) > 80 {
					t.Fatalf("too big:\n%s", board)
				}
			}
		}
	}
}
