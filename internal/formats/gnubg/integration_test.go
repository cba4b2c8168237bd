//go:build integration

package gnubg_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
)

// run gives GNU Backgammon some commands, in a folder that is also its home.
func run(t *testing.T, dir string, commands ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "gnubg", "--tty", "--quiet", "--no-rc")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+dir, "LC_ALL=C.UTF-8")
	cmd.Stdin = strings.NewReader("set confirm new off\nset automatic game off\nset display off\n" + strings.Join(commands, "\n") + "\n")
	said, err := cmd.CombinedOutput()
	if lower := strings.ToLower(string(said)); err != nil || strings.Contains(lower, "warning:") || strings.Contains(lower, "unrecogni") || strings.Contains(lower, "unknown keyword") {
		t.Fatalf("gnubg gives %v:\n%s", err, said)
	}
	return string(said)
}

func summary(g *pgn.Game) string {
	return fmt.Sprint(game.FormatPosition(g.Record.State())[:14], len(g.Record.Moves())/2, g.Outcome.Scores)
}

// What GNU Backgammon saves of a game that it has imported must be that game.
func TestGNUBackgammonImportsAndAnalysesOurGames(t *testing.T) {
	const count = 9
	dir, commands := t.TempDir(), []string{"set analysis chequerplay evaluation plies 0", "set analysis cubedecision evaluation plies 0", "set analysis luck off"}
	for number := range uint64(count) {
		name := fmt.Sprint(number, ".mat")
		if err := os.WriteFile(filepath.Join(dir, name), gametest.Must(gamefile.Text(randomGame(number), name)), 0o666); err != nil {
			t.Fatal(err)
		}
		commands = append(commands, "import mat "+name, "analyse match", "show statistics match", fmt.Sprint("save match ", number, ".sgf"))
	}
	if said := run(t, dir, commands...); strings.Count(said, "Chequerplay rating") != count {
		t.Errorf("not every game is analysed:\n%s", said)
	}
	for number := range uint64(count) {
		got, err := open(filepath.Join(dir, fmt.Sprint(number, ".sgf")))
		if want := randomGame(number); err != nil || summary(got) != summary(want) || got.Player(1) != want.Player(1) {
			t.Errorf("game %d comes back as %+v, %v", number, got, err)
		}
	}
}

func TestWeOpenGNUBackgammonsGames(t *testing.T) {
	const count = 6
	dir := t.TempDir()
	commands := []string{"set player 1 gnu", "set player 0 chequer evaluation plies 0", "set player 1 chequer evaluation plies 0", "set rng mersenne"}
	for number := range count + 1 {
		commands = append(commands, fmt.Sprint("set seed ", number), fmt.Sprint("new match ", 1+number/count*2), "end game",
			fmt.Sprint("export match mat ", number, ".mat"), fmt.Sprint("save match ", number, ".sgf"))
	}
	run(t, dir, commands...)
	for number := range count + 1 {
		mat, matErr := open(filepath.Join(dir, fmt.Sprint(number, ".mat")))
		sgf, sgfErr := open(filepath.Join(dir, fmt.Sprint(number, ".sgf")))
		if number == count {
			if said := fmt.Sprint(matErr, sgfErr); strings.Count(said, "a match to 3 points") != 2 {
				t.Errorf("a longer match gives %s", said)
			}
		} else if matErr != nil || sgfErr != nil || len(mat.Record.Moves()) < 20 || summary(mat) != summary(sgf) {
			t.Errorf("game %d: %+v, %v and %+v, %v", number, mat, matErr, sgf, sgfErr)
		}
	}
}
