package games_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/rules"
)

func findYALi(t *testing.T, spec string) *games.Definition {
	t.Helper()
	d, err := games.Builtin().Find(spec)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func yaliBot(t *testing.T, d *games.Definition, spec string, seed int) bots.Bot {
	t.Helper()
	player, err := d.Player(spec)
	if err != nil {
		t.Fatal(err)
	}
	bot, err := player.New(uint64(seed))
	if err != nil {
		t.Fatal(err)
	}
	return bot
}

// playYALi plays a game, and shows each position to watch.
func playYALi(t *testing.T, d *games.Definition, seats [2]bots.Bot, watch func(*rules.Record)) *rules.Record {
	record := d.NewRecord(nil)
	for len(record.Legal()) > 0 {
		choice, err := seats[record.State().Seat()].Move(t.Context(), record)
		if err == nil {
			err = record.Play(choice.Move)
		}
		if err != nil {
			t.Fatal(err)
		}
		watch(record)
	}
	return record
}

// A separate prototype of the bot scored 87% and 99%, in games of 100–145 moves.
func TestYALiClassicAgainstRandom(t *testing.T) {
	const count = 600
	for spec, want := range map[string][2]float32{"yali": {0.83, 0.93}, "yali:rules=advanced": {0.98, 1}} {
		d := findYALi(t, spec)
		var score float32
		plies := 0
		for i := range count {
			var seats [2]bots.Bot
			seats[i%2], seats[1-i%2] = yaliBot(t, d, "classic", 2*i), yaliBot(t, d, "random", 2*i+1)
			record := playYALi(t, d, seats, func(*rules.Record) {})
			outcome, _ := record.Outcome()
			score, plies = score+outcome.Scores[i%2], plies+len(record.Moves())
		}
		if score /= count; score < want[0] || score > want[1] || plies/count < 100 || plies/count > 145 {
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
	d := findYALi(t, "yali")
	for _, test := range []struct {
		bot, position, move string
		least, most         int // times in 400
	}{
		{"classic:noise=1", bonus, "s12-s6", 400, 400},
		{"classic:noise=0", farRow, "d11-d12", 400, 400},
		{"classic", farRow, "d11-d12", 280, 340},
		{"classic:noise=0", jump, "b4-b6", 160, 240}, // ties with b4-d6
	} {
		s, err := d.Rules.ParsePosition(test.position)
		if err != nil {
			t.Fatal(err)
		}
		bot, record, times := yaliBot(t, d, test.bot, 1), d.NewRecord(s), 0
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
	d := findYALi(t, "yali")
	s := d.Rules.Start()
	m, _ := d.Rules.ParseMove(s, "c1-a3")
	s.Play(s, m)
	if got := d.Board(s, games.View{Seat: 1, Before: d.Rules.Start()}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestYALiBoardFitsATerminal(t *testing.T) {
	d, escapes := findYALi(t, "yali:rules=advanced"), regexp.MustCompile("\x1b[^m]*m")
	playYALi(t, d, [2]bots.Bot{yaliBot(t, d, "random", 1), yaliBot(t, d, "random", 2)}, func(record *rules.Record) {
		for _, colour := range []bool{false, true} {
			board := d.Board(record.State(), games.View{Colour: colour, Before: record.Start()})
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
	})
}
