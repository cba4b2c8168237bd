package gnubg_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/gnubg"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

var game = backgammon.Game{}

func open(path string) (*pgn.Game, error) {
	r, err := pgn.Open(path, textfile.Decoder{})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return firstGame(r)
}

func firstGame(r *pgn.Reader) (*pgn.Game, error) {
	entry, err := r.Scan()
	if err != nil {
		return nil, err
	}
	return entry.Replay(game)
}

func read(t *testing.T, text string) (*pgn.Game, error) {
	path := filepath.Join(t.TempDir(), "game")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return open(path)
}

// randomGame is played to its end, or else Black resigns it.
func randomGame(number uint64) *pgn.Game {
	record := rules.NewRecord(game, nil)
	referee.PlayRandom(record, []int{9, 10, 1000}[number%3], seed.Rand(number))
	g := pgn.NewGame(record, "search:depth=1,model=a/very/long/path/to/a/run", `Zoë "Z"`)
	if g.Outcome == nil {
		g.Outcome = new(rules.Win(0, "Black resigns"))
	}
	g.Tags.Set("Date", "2026.03.04")
	return g
}

func TestSavedGamesReadBack(t *testing.T) {
	for number := range uint64(18) {
		want := randomGame(number)
		for _, name := range []string{"game.mat", "game.pgn"} {
			text := string(gametest.Must(gamefile.Text(want, name)))
			got, err := read(t, text)
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			moves := want.Record.Moves()
			if name == "game.mat" && moves[len(moves)-1] == backgammon.Pass { // which a match file leaves unsaid
				moves = moves[:len(moves)-1]
			}
			if !slices.Equal(got.Record.Moves(), moves) || *got.Outcome != *want.Outcome ||
				got.Player(0) != want.Player(0) || got.Player(1) != want.Player(1) || got.Tags.Get("Date") != "2026.03.04" {
				t.Fatalf("%v and %v come of\n%s", got.Tags, got.Outcome, text)
			}
		}
	}
}

func TestASetUpPositionIsNoMatchFile(t *testing.T) {
	g := pgn.NewGame(gametest.Play(t, game, "/38AAAAMAgAAAA white", "6-2"))
	if _, err := gamefile.Text(g, "game.MAT"); err == nil || gamefile.Extension(g.Record) != ".pgn" {
		t.Errorf("it is saved as %s, and a .mat gives %v", gamefile.Extension(g.Record), err)
	}
}

const (
	sampleMat = `; [Site "The club"]
; [Variation "Backgammon"]

1 point match

 Game 1
 Ann Lee : 0                    Bo : 0
  1)                             21: 6/4 6/5
  2) 44: 24/20*(2) 13/9(2)       66: Cannot Move
  3) 13: 8/5 6/5                 64: ???
      Wins 1 point and the match
`
	sampleSGF = `(;FF[4]GM[6]CA[UTF-8]MI[length:1][game:0]PW[Ann Lee]PB[Bo]PC[The club]RE[W+1R]C[a \] and a )]
;B[21sust]A[0][sust E ver 3];W[44xtxtmimi];B[66];W[31hefe];B[64])`
)

func TestOtherProgramsFiles(t *testing.T) {
	want := gametest.Play(t, game, "", "1-2 6/4,6/5 4-4 24/20*(2),13/9(2)")
	for _, text := range []string{sampleMat, "\ufeff" + strings.ReplaceAll(sampleMat, "\n", "\r\n"), sampleSGF} {
		g, err := read(t, text)
		if err != nil || len(g.Record.Moves()) != 9 || !slices.Equal(g.Record.Moves()[:4], want.Moves()) || g.Outcome.Scores[0] != 1 ||
			g.Player(0) != "Ann Lee" || g.Player(1) != "Bo" || g.Tags.Get("Site") != "The club" {
			t.Errorf("%+v, %v come of\n%s", g, err, text)
		}
	}
}

func TestWhatIsRefused(t *testing.T) {
	for _, c := range []struct{ text, from, to, want string }{
		{sampleMat, "1 point match", "7 point match", "a match to 7 points"},
		{sampleMat, "1 point match", "0 point match", "a money session"},
		{sampleMat, "64: ???", "Doubles => 2", "line 10: the doubling cube"},
		{sampleMat, `"Backgammon"`, `"NackGammon"`, "NackGammon"},
		{sampleMat, "13/9(2)", "13/8(2)", "line 9: at move 2"},
		{sampleMat, "  3) 13:", "  3) oops 13:", "line 10: \"3) oops"},
		{sampleSGF, "length:1", "length:5", "a match to 5 points"},
		{sampleSGF, "[length:1]", "", "a money session"},
		{sampleSGF, "B[64]", "B[double]", "the doubling cube"},
		{sampleSGF, ";B[21", ";AE[a:y];B[21", "set up by hand"},
		{sampleSGF, "B[64])", "B[64]", "cut off"},
	} {
		if _, err := read(t, strings.Replace(c.text, c.from, c.to, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %s", c.to, err, c.want)
		}
	}
}

func FuzzToPGN(f *testing.F) {
	f.Add(sampleMat)
	f.Add(sampleSGF)
	f.Fuzz(func(t *testing.T, text string) {
		respelled, err := gnubg.ToPGN(text)
		if err != nil {
			return
		}
		g, err := firstGame(pgn.NewReader(strings.NewReader(respelled), "fuzz"))
		if err != nil || !gnubg.Holds(g.Record) {
			return
		}
		saved := string(gametest.Must(gamefile.Text(g, "game.mat")))
		if _, err := gnubg.ToPGN(saved); err != nil {
			t.Errorf("%v in\n%s", err, saved)
		}
	})
}
