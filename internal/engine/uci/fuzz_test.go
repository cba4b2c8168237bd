package uci

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine/enginetest"
	"github.com/kingmaker/kingmaker/internal/engine/server"
	"github.com/kingmaker/kingmaker/internal/formats/lines"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
)

func FuzzServe(f *testing.F) {
	f.Add("uci\nposition fen B:W14,23:B9 moves 9x27\ngo wtime 5 btime 99999999999999999999 movestogo -1\n")
	f.Add("setoption name value value\ngo ponder searchmoves 9-13 x\nponderhit\nposition moves\ngo")
	f.Add("setoption name Game value chess\r\nposition fen 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1 moves e1c1\ngo mate 1\nisready\nstop")
	f.Add("setoption name Model value random\nucinewgame\ngo infinite\ngo depth 2 nodes 9 movetime 1\nquit")
	open := func(s server.Settings) (game rules.Game, _ server.Factory, _ error) {
		if game = (checkers.Game{}); s.Game == "chess" {
			game = chess.Game{}
		}
		if s.Model == "random" {
			return game, enginetest.Serving(bots.Random()), nil
		}
		return game, enginetest.Serving(bots.Lookahead(game, func(rules.State) int { return 0 }, bots.SearchOptions{Limits: bots.Limits{Nodes: 20}})), nil
	}
	f.Fuzz(func(t *testing.T, commands string) {
		var out strings.Builder
		if err := Serve(t.Context(), strings.NewReader(commands), &out, server.Config{Open: open, Ceiling: bots.Limits{Nodes: 20}}); err != nil && !errors.Is(err, lines.ErrTooLong) {
			t.Fatal(err)
		}
		for line := range strings.Lines(out.String()) {
			word := strings.Fields(line)[0]
			if !slices.Contains([]string{"id", "option", "uciok", "readyok", "info", "bestmove"}, word) || strings.HasPrefix(line, "info string error: the bot crashed") {
				t.Errorf("the engine said %q", line)
			}
		}
		if strings.Count("\n"+out.String(), "\nbestmove ") > strings.Count(commands, "go") {
			t.Errorf("a move that nobody asked for:\n%s", out.String())
		}
	})
}

// FuzzEngineOutput reads a text as an engine's handshake and answer.
func FuzzEngineOutput(f *testing.F) {
	f.Add("option name A type spin min 1 max\nuciok\nreadyok\nbestmove 11-15 ponder", "A", "1")
	f.Add("option name A type combo var x var y\r\nuciok\r\nreadyok\r\ninfo multipv score cp 99999999999999999999 depth -4 nodes -1\r\nbestmove e2e4", "a", "y")
	f.Fuzz(func(t *testing.T, output, option, value string) {
		for _, game := range []rules.Game{checkers.Game{}, chess.Game{}} {
			enginetest.ReadOutput(t, Protocol(), game, output, map[string]string{option: value})
		}
	})
}
