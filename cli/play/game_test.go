package play

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// bareGame has nothing but what a definition must have.
func bareGame() *games.Definition {
	return &games.Definition{Rules: checkers.Game{}, Encoder: encode.Checkers()}
}

func playTyping(t *testing.T, d *games.Definition, typed string, args ...string) (string, error) {
	return playUntil(t.Context(), d, typed, args...)
}

func playUntil(ctx context.Context, d *games.Definition, typed string, args ...string) (string, error) {
	var out strings.Builder
	cmd := gameCommand(games.Catalog{d})
	cmd.SetArgs(append([]string{"--seed=1"}, args...))
	cmd.SetIn(strings.NewReader(typed))
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	err := cmd.ExecuteContext(ctx)
	return out.String(), err
}

func TestBareDefinitionIsPlayable(t *testing.T) {
	out, err := playTyping(t, bareGame(), "hint\n\x1b[2J\n11-15\n", "--hint=first")
	for _, want := range []string{"mcts:model=none stands in for search", "\nB:W21,22,", "Hint: ", "White plays "} {
		if err != nil || !strings.Contains(out, want) || strings.Contains(out, "\x1b") {
			t.Fatalf("want %q and no escape, got %v and\n%s", want, err, out)
		}
	}
}

func TestMoveCapStopsOnlyBots(t *testing.T) {
	d := bareGame()
	d.MoveCap = 3
	if out, _ := playTyping(t, d, "11-15\n23-19\n8-11\n22-17\n4-8\n", "--bot=human"); strings.Count(out, " plays ") != 5 {
		t.Errorf("people were cut short:\n%s", out)
	}
	if out, _ := playTyping(t, d, "", "--bot=first", "--bot=first"); strings.Count(out, " plays ") != 3 {
		t.Errorf("bots were not stopped:\n%s", out)
	}
}

type failingBot struct{ bots.Func }

func (failingBot) Move(context.Context, *rules.Record) (bots.Choice, error) {
	return bots.Choice{}, errors.New("out of order")
}

func TestFailingBotForfeits(t *testing.T) {
	d := bareGame()
	d.Classic = func(*games.Options) bots.Factory {
		return func(uint64) (bots.Bot, error) { return failingBot{}, nil }
	}
	out, err := playTyping(t, d, "11-15\n", "--bot=classic")
	if err == nil || !strings.Contains(out, "Black wins, 1-0 (White forfeits: out of order)") {
		t.Errorf("got %v and\n%s", err, out)
	}
}

// An interruptedBot has Ctrl-C pressed while it thinks.
type interruptedBot struct {
	bots.Func
	press func()
}

func (b interruptedBot) Move(ctx context.Context, _ *rules.Record) (bots.Choice, error) {
	b.press()
	return bots.Choice{}, ctx.Err()
}

func TestInterruptedGameGoesOnInTheSameSeats(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the quotes are those of a POSIX shell")
	}
	t.Chdir(t.TempDir())
	for flag, want := range map[string]string{
		"--side=black":    "--position W:W21,22:B1,6\n",
		"--save=Jo's.pdn": `--load 'Jo'\''s.pdn' --save 'Jo'\''s.pdn' --force`,
	} {
		ctx, press := context.WithCancel(t.Context())
		d := bareGame()
		d.Classic = func(*games.Options) bots.Factory {
			return func(uint64) (bots.Bot, error) { return interruptedBot{press: press}, nil }
		}
		out, _ := playUntil(ctx, d, "2-6\n", "--bot=classic", "--position=B:W21,22:B1,2", flag)
		press()
		if want = "To go on: play --game checkers --bot human --bot classic " + want; !strings.Contains(out, want) {
			t.Errorf("want %s, got\n%s", want, out)
		}
	}
}

func TestGoingOnInTheSameFileLosesNoAnnotation(t *testing.T) {
	t.Chdir(t.TempDir())
	for moves, annotated := range map[string]bool{
		"1. 11-15 23-19 *":                          false,
		"1. 11-15 {[%clk 0:04:59]} 23-19 *":         false,
		"1. 11-15 {[%clk 0:04:59] mine} 23-19 *":    true,
		"{mine} 1. 11-15 23-19 *":                   true,
		"1. 11-15 23-19?! *":                        true,
		"1. 11-15 (1. 9-14) 23-19 *":                true,
		"1. 11-15 23-19 *\n\n[Event \"another\"] *": true,
	} {
		before := `[KingmakerFormat "1"] ` + moves
		if err := os.WriteFile("game.pdn", []byte(before), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := playTyping(t, bareGame(), "8-11\n", "--bot=human", "--load=game.pdn", "--save=game.pdn", "--force")
		after := string(gametest.Must(os.ReadFile("game.pdn")))
		if (err != nil) != annotated || (after == before) != annotated {
			t.Errorf("%s: got %v, and the file holds\n%s", moves, err, after)
		}
	}
}

func TestTiedSeatsShareAPlace(t *testing.T) {
	d, err := builtin.Catalog().Find("chinese-checkers:players=4")
	if err != nil {
		t.Fatal(err)
	}
	names := d.Rules.Seats()
	end := &rules.Outcome{Scores: [rules.MaxSeats]float32{0, 0.5, 1, 0.5}, Reason: "why"}
	want := "1. " + names[2] + ", 2. " + names[1] + ", 2. " + names[3] + ", 4. " + names[0] + " (why)."
	if got := describeOutcome(d.Rules, end); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestClockInTheTerminal(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		in, keys := io.Pipe()
		go func() {
			defer keys.Close()
			for _, step := range []struct {
				wait time.Duration
				line string
			}{{20 * time.Second, "moves"}, {5 * time.Second, "11-15"}, {time.Minute, "undo"}, {time.Second, "undo"}, {10 * time.Second, "9-13"}, {time.Minute, "quit"}} {
				time.Sleep(step.wait)
				_, _ = io.WriteString(keys, step.line+"\n")
			}
		}()
		var out strings.Builder
		cmd := gameCommand(games.Catalog{bareGame()})
		cmd.SetArgs([]string{"--bot=first", "--clock=1m+3s", "--save=game.pdn"})
		cmd.SetIn(in)
		cmd.SetOut(&out)
		err := cmd.ExecuteContext(t.Context())
		const want = `(?s)Black 1:00> moves.*Black 0:40> 11-15.*Black 0:38> \n.*White wins, 0-1 \(Black loses on time\).*Took back the loss on time.*` +
			`Black 0:38> undo.*Black 1:00> 9-13.*Black 0:53> `
		if err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("got %v and\n%s", err, out.String())
		}
	})
	saved, _ := os.ReadFile("game.pdn")
	if !regexp.MustCompile(`(?s)TimeControl "60\+3".*9-13 \{\[%clk 0:00:53\]\}`).Match(saved) {
		t.Errorf("the file holds\n%s", saved)
	}
}

func TestHintAsksTheOpponentsModel(t *testing.T) {
	d := builtin.Catalog()[0]
	folder := t.TempDir()
	if err := os.CopyFS(folder, d.Models); err != nil {
		t.Fatal(err)
	}
	policy := spec.Quote(filepath.Join(folder, "policy.safetensors"))
	for opponent, want := range map[string]string{
		"search:nodes=5,model=" + spec.Quote(folder): "search:model=" + spec.Quote(folder),
		"policy:model=" + policy:                     "policy:model=" + policy,
		"classic":                                    "",
	} {
		g := terminalGame{def: d, players: []players.Player{{}, {Spec: gametest.Must(players.Parse(d, opponent))}}}
		if got := g.defaultHintSpec(); got != want {
			t.Errorf("against %s the hints come from %q", opponent, got)
		}
	}
}
