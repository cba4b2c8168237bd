package uci

import (
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	classic "github.com/kingmaker/kingmaker/internal/builtin/chess"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/enginetest"
	"github.com/kingmaker/kingmaker/internal/engine/server"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// A gui talks to a server in a synctest bubble, whose clock is not the real one.
type gui struct {
	t     *testing.T
	input *io.PipeWriter
	ended chan error
	mu    sync.Mutex
	heard strings.Builder
}

func (g *gui) Write(data []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.heard.Write(data)
}

func withGUI(t *testing.T, config server.Config, script func(g *gui)) {
	synctest.Test(t, func(t *testing.T) {
		in, input := io.Pipe()
		g := &gui{t: t, input: input, ended: make(chan error, 1)}
		go func() { g.ended <- Serve(t.Context(), in, g, config) }()
		script(g)
		_ = input.Close()
		if err := <-g.ended; err != nil {
			t.Error(err)
		}
	})
}

// say sends commands, and checks all that the engine says before it goes idle.
func (g *gui) say(commands, want string) {
	g.t.Helper()
	_, _ = io.WriteString(g.input, commands+"\n")
	g.after(0, want)
}

func (g *gui) after(wait time.Duration, want string) {
	g.t.Helper()
	time.Sleep(wait)
	synctest.Wait()
	g.mu.Lock()
	defer g.mu.Unlock()
	if got := strings.TrimSpace(g.heard.String()); !regexp.MustCompile(`(?s)^(` + want + `)$`).MatchString(got) {
		g.t.Errorf("heard\n%s\nwant\n%s", got, want)
	}
	g.heard.Reset()
}

func serving(game rules.Game, factory bots.Factory) server.Config {
	return server.Config{Open: func(server.Settings) (rules.Game, server.Factory, error) {
		return game, enginetest.Serving(factory), nil
	}}
}

func classicChess() server.Config {
	return serving(chess.Game{}, bots.Lookahead(chess.Game{}, classic.Evaluate, bots.SearchOptions{HashMB: 1}))
}

// A sleeper finishes a depth every 100 ms, and uses no processor.
type sleeper struct{ bots.Bot }

func sleepers() server.Config {
	return serving(checkers.Game{}, func(uint64) (bots.Bot, error) { return sleeper{bots.Func(nil)}, nil })
}

func (sleeper) Analyze(ctx context.Context, record *rules.Record, limits bots.Limits, report func(bots.Analysis)) bots.Analysis {
	a := bots.Analysis{Choice: bots.Choice{Move: record.Legal()[0]}, Line: record.Legal()[:1]}
	began := time.Now()
	for (limits.Depth == 0 || a.Depth < limits.Depth) && (limits.Pace == 0 || time.Since(began) < limits.Pace) {
		select {
		case <-ctx.Done():
			return a
		case <-time.After(100 * time.Millisecond):
			a.Depth++
			report(a)
		}
	}
	return a
}

const onlyInfo = `(info depth [^\n]*\n?)*`

func TestHandshakeAndTolerance(t *testing.T) {
	withGUI(t, classicChess(), func(g *gui) {
		g.say("\ufeffuci", `id name [^\n]*\nid author [^\n]*\n(option name [^\n]* type [^\n]*\n)+uciok`)
		g.say("joho \t isready\r", "readyok")
		g.say("\nxyzzy\nstop\nponderhit\ndebug on\nregister name go code 1\nucinewgame", "")
	})
}

func TestChessUsesCoordinatesAndCountsMateInMoves(t *testing.T) {
	withGUI(t, classicChess(), func(g *gui) {
		g.say("position startpos moves f2f3 e7e5 g2g4\ngo depth 3", `.*score mate 1 nodes \d+ nps \d+ time \d+ pv d8h4\nbestmove d8h4`)
		g.say("position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1\ngo mate 2", `.*score mate 2 .*bestmove f6(f7|g6) ponder h8\w\d`)
		g.say("position fen 7k/8/6K1/8/8/8/8/R7 b - - 0 1\ngo depth 4", `.*score mate -1 .*bestmove h8g8 ponder a1a8`)
		g.say("go mate 1", `.*score mate -1 .*bestmove h8g8 ponder a1a8`)
		g.say("position fen 8/5P1k/5K2/8/8/8/8/8 w - - 0 1\ngo depth 5", `.*bestmove f7f8r.*`)
		g.say("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 3", "info depth 0 score mate 0\nbestmove 0000")
		g.say("position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\ngo depth 3", "info depth 0 score cp 0\nbestmove 0000")
	})
}

func TestMultiPVGivesALineForEachOfTheBestMoves(t *testing.T) {
	withGUI(t, classicChess(), func(g *gui) {
		g.say("setoption name MultiPV value 3\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 2",
			`.*info depth 2 multipv 1 score mate 1 [^\n]* pv d8h4\n`+
				`info depth 2 multipv 2 score cp [^\n]*\ninfo depth 2 multipv 3 score cp [^\n]*\nbestmove d8h4`)
		// An only move has one line.
		g.say("position fen 7k/8/8/8/8/8/8/K5R1 b - - 0 1\ngo depth 1", `info depth 1 [^\n]* pv h8h7\nbestmove h8h7`)
		g.say("setoption name MultiPV value 0", `info string error: option MultiPV is unchanged[^\n]*`)
	})
}

func TestSearchMovesBindsEveryBot(t *testing.T) {
	for _, config := range []server.Config{classicChess(), serving(chess.Game{}, bots.First())} {
		withGUI(t, config, func(g *gui) {
			g.say("position startpos moves f2f3 e7e5 g2g4\ngo searchmoves h7h6 g7g6 nodes 500", `.*bestmove (h7h6|g7g6).*`)
		})
	}
}

func TestBadPositionIsNeverSearched(t *testing.T) {
	withGUI(t, classicChess(), func(g *gui) {
		g.say("position startpos moves e2e4 e2e4", `info string error: ply 2: .*e2e4.*`)
		g.say("go depth 1", `info string error: there is no position to search\nbestmove 0000`)
		g.say("position startpos moves\ngo nodes many depth 1", `info string error: go nodes needs.*bestmove \w{4}`)
	})
}

func TestInfiniteWaitsForStop(t *testing.T) {
	for _, config := range []server.Config{sleepers(), serving(checkers.Game{}, bots.First())} {
		withGUI(t, config, func(g *gui) {
			g.say("go infinite", onlyInfo)
			g.after(5050*time.Millisecond, onlyInfo)
			g.say("isready", "readyok")
			g.say("stop\nstop", "bestmove 9-13")
			g.say("go infinite", onlyInfo) // the end of the input must end it
		})
	}
}

func TestTimeLimits(t *testing.T) {
	for command, answerAt := range map[string]time.Duration{
		"go movetime 250":                 250 * time.Millisecond,
		"go depth 3 movetime 900":         300 * time.Millisecond,
		"go btime 25510 wtime 1":          time.Second, // its share, as the pace
		"go btime 110 wtime 9 binc 60000": 50 * time.Millisecond,
		"go btime -5":                     time.Millisecond,
		"go":                              time.Second,
	} {
		withGUI(t, sleepers(), func(g *gui) {
			g.say(command, "")
			g.after(answerAt-time.Microsecond, onlyInfo)
			g.after(time.Microsecond, onlyInfo+"bestmove 9-13")
		})
	}
}

func TestClockStartsAtPonderHit(t *testing.T) {
	withGUI(t, sleepers(), func(g *gui) {
		g.say("go ponder movetime 250", "")
		g.after(3*time.Second, onlyInfo)
		g.say("ponderhit\nponderhit", "")
		g.after(249*time.Millisecond, onlyInfo)
		g.after(time.Millisecond, "bestmove 9-13")

		// The first depth past two thirds of a second's share.
		g.say("go ponder btime 25510 wtime 1", "")
		g.after(3*time.Second, onlyInfo)
		g.say("ponderhit", "")
		g.after(699*time.Millisecond, onlyInfo)
		g.after(time.Millisecond, onlyInfo+"bestmove 9-13")
	})
}

func TestEndOfInputCutsALongSearchShort(t *testing.T) {
	withGUI(t, sleepers(), func(g *gui) {
		g.say("go movetime 3600000", "")
		_ = g.input.Close()
		g.after(2*time.Second, onlyInfo+"bestmove 9-13")
	})
}

func TestOptions(t *testing.T) {
	var opened []server.Settings
	config := server.Config{Open: func(s server.Settings) (rules.Game, server.Factory, error) {
		if s.Model == "missing" {
			return nil, nil, errors.New("no such file")
		}
		opened = append(opened, s)
		return checkers.Game{}, enginetest.Serving(bots.First()), nil
	}}
	withGUI(t, config, func(g *gui) {
		g.say("setoption name  hASH\tvalue 8\nsetoption name Model value my  value models\nsetoption name Clear Hash", "")
		g.say("setoption name Model value missing", "info string error: option Model is unchanged: no such file")
		g.say("setoption name Hash value 0", "info string error: option Hash is unchanged: .*1 to 4096")
		g.say("setoption name Threads value 257", "info string error: option Threads is unchanged: .*1 to 256")
		g.say("setoption name Contempt value 2", `info string error: there is no option "Contempt"`)
		g.say("setoption name Model value <empty>\nsetoption name Threads value 3", "")
	})
	if want := []server.Settings{{}, {HashMB: 8}, {Model: "my  value models", HashMB: 8}, {HashMB: 8}, {HashMB: 8, Threads: 3}}; !slices.Equal(opened, want) {
		t.Errorf("opened %v, want %v", opened, want)
	}
}

func TestCrashOfTheBotStillAnswers(t *testing.T) {
	withGUI(t, serving(checkers.Game{}, func(uint64) (bots.Bot, error) { return bots.Func(nil), nil }), func(g *gui) {
		g.say("go", "info string error: the bot crashed.*bestmove 0000")
	})
}

func TestIntroductionDoesNotWaitForTheBot(t *testing.T) {
	withGUI(t, serving(checkers.Game{}, func(uint64) (bots.Bot, error) {
		time.Sleep(time.Minute)
		return bots.Func(nil), nil
	}), func(g *gui) {
		g.say("uci", ".*uciok")
		g.say("isready", "")
		g.after(time.Minute, "readyok")
	})
}

func TestMovesOfAnotherGameNameIt(t *testing.T) {
	config := sleepers()
	config.Games = []rules.Game{checkers.Game{}, chess.Game{}}
	withGUI(t, config, func(g *gui) {
		g.say("position startpos moves e2e4", "info string error: this engine is playing checkers.*for chess, set its option Game")
	})
}

func TestBookIsForPlayAndNotForAnalysis(t *testing.T) {
	start := chess.Game{}.Start()
	m, _ := chess.Game{}.ParseMove(start, "h4")
	var book engine.Book
	book.Add(start, m)
	_, searching, _ := classicChess().Open(server.Settings{})
	booked := func(seed uint64) (*engine.Bot, error) {
		bot, err := searching(seed)
		bot.Book = &book
		return bot, err
	}
	withGUI(t, server.Config{Open: func(server.Settings) (rules.Game, server.Factory, error) { return chess.Game{}, booked, nil }}, func(g *gui) {
		g.say("go depth 2", `info depth 0 [^\n]*\nbestmove h2h4`)
		g.say("go mate 1", `info depth 1 .*bestmove .*`)
		g.say("position startpos moves h2h4\ngo depth 2", `info depth 1 .*info depth 2 .*bestmove .*`)
	})
}
