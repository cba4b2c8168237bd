//go:build integration && unix

package uci_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

// mockSpec returns the spec of a mock engine, and what reads the commands that it
// has had. The test fails if the mock or its helper outlives it.
func mockSpec(t *testing.T, fault, options string) (botSpec string, commands func() string) {
	log := filepath.Join(t.TempDir(), "log")
	file, err := os.Create(log)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer file.Close()
		eventually(t, "no process is left", func() bool { return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil })
	})
	return "uci:cmd=" + spec.Quote(fmt.Sprintf("'%s' mock '%s' '%s'", os.Args[0], fault, log)) + options, func() string {
		content, _ := os.ReadFile(log)
		return string(content)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came true that %s", what)
		}
	}
}

func newBot(t *testing.T, gameSpec, botSpec string) (bots.Bot, *rules.Record, error) {
	t.Helper()
	d, err := builtin.Catalog().Find(gameSpec)
	if err != nil {
		t.Fatal(err)
	}
	player, err := players.Load(d, botSpec)
	if err != nil {
		t.Fatal(err)
	}
	bot, err := player.Start(1)
	if err == nil {
		t.Cleanup(func() { _ = bot.Close() })
	}
	return bot, d.NewRecord(nil), err
}

func mustBot(t *testing.T, gameSpec, botSpec string) (bots.Bot, *rules.Record) {
	t.Helper()
	bot, record, err := newBot(t, gameSpec, botSpec)
	if err != nil {
		t.Fatal(err)
	}
	return bot, record
}

func TestDialogue(t *testing.T) {
	botSpec, commands := mockSpec(t, "stubborn", ",option.skill level=3,depth=6,nodes=5000,time=2s")
	bot, record := mustBot(t, "checkers", botSpec)
	start, _ := record.Game().ParsePosition("W:W32:B11")
	record = rules.NewRecord(record.Game(), start)
	reply, _ := record.Game().ParseMove(start, "32-28")
	_ = record.Play(reply)
	move, _ := record.Game().ParseMove(record.State(), "11-15")
	if choice, err := bot.Move(t.Context(), record); err != nil || choice != (bots.Choice{Move: move, Depth: 6, Nodes: 1234, Score: 1, Mate: 7}) {
		t.Errorf("the choice is %+v, %v", choice, err)
	}
	_ = bot.Close()
	const want = "uci\nsetoption name Skill Level value 3\nisready\nucinewgame\nisready\n" +
		"position fen W:W32:B11 moves 32-28\ngo depth 6 nodes 5000 movetime 2000\nquit\n"
	if commands() != want {
		t.Errorf("the engine was sent\n%s", commands())
	}
}

func TestFaultsInPlayAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"crash", "", `crashed (exit status 3), saying "out of cheese"`},
		{"illegal", "", `played an illegal move, "1-32", in B:W21`},
		{"no move", "", "answered without a move"},
		{"endless line", "", "longer than 1 MB"},
		{"frozen", ",time=10ms,timeout=1s", "hung: no move after 1.01s"},
		{"babbler", ",time=10ms,timeout=1s", "hung: no move after 1.01s"},
		{"frozen", ",depth=3,timeout=1s", "hung: no answer to isready"},
		{"dreamer", ",depth=3,timeout=1s", "hung: no move after 12s"},
	} {
		t.Run(c[0], func(t *testing.T) {
			t.Parallel()
			botSpec, _ := mockSpec(t, c[0], c[1])
			bot, record := mustBot(t, "checkers", botSpec)
			for range 2 {
				if _, err := bot.Move(t.Context(), record); err == nil || !strings.Contains(err.Error(), c[2]) {
					t.Errorf("the error is %v, want %s", err, c[2])
				}
			}
		})
	}
}

func TestFailedHandshake(t *testing.T) {
	for _, c := range [][3]string{
		{"mute", ",timeout=200ms", "asked for uciok, it gave no answer in 400ms"},
		{"stillborn", "", "out of cheese"},
		{"sound", ",option.Skill=1", `no option "Skill"`},
		{"sound", ",option.Skill Level=10", "from 0 to 9"},
	} {
		botSpec, _ := mockSpec(t, c[0], c[1])
		if _, _, err := newBot(t, "checkers", botSpec); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("the error is %v, want %s", err, c[2])
		}
	}
}

func TestCancelledBotServesAgain(t *testing.T) {
	botSpec, commands := mockSpec(t, "dreamer", ",time=1h")
	bot, record := mustBot(t, "checkers", botSpec)
	for range 2 {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := bot.Move(ctx, record); !errors.Is(err, context.Canceled) {
			t.Errorf("the error is %v", err)
		}
	}
	if strings.Count(commands(), "\nstop\n") != 2 {
		t.Errorf("the engine was sent\n%s", commands())
	}
}

func TestSignalsLeaveNoProcess(t *testing.T) {
	fixture.HeedHangUps(t)
	for _, c := range []struct {
		name, fault, side, awaited string
		signal                     syscall.Signal
		status                     int
	}{
		{"Ctrl-C in a search", "frozen", "white", "go ", syscall.SIGINT, 130},
		{"Ctrl-C in the handshake", "mute", "white", "uci", syscall.SIGINT, 130},
		{"a closed terminal at the prompt", "stubborn", "black", "isready", syscall.SIGHUP, 130},
		{"kill -9", "frozen", "white", "go ", syscall.SIGKILL, -1},
	} {
		t.Run(c.name, func(t *testing.T) {
			botSpec, commands := mockSpec(t, c.fault, ",time=1h,timeout=1h")
			game := exec.CommandContext(t.Context(), os.Args[0], "play", "--side", c.side, "--bot", botSpec)
			if _, err := game.StdinPipe(); err != nil {
				t.Fatal(err)
			}
			if err := game.Start(); err != nil {
				t.Fatal(err)
			}
			eventually(t, "the engine is asked", func() bool { return strings.Contains(commands(), c.awaited) })
			_ = game.Process.Signal(c.signal)
			if _ = game.Wait(); game.ProcessState.ExitCode() != c.status {
				t.Errorf("play ended with %s", game.ProcessState)
			}
		})
	}
}

func TestStockfishMatesRandom(t *testing.T) {
	stockfish, record := mustBot(t, "chess", "uci:cmd=stockfish,depth=6,option.Hash=1")
	random, _ := mustBot(t, "chess", "random")
	var last bots.Choice
	for _, ended := record.Outcome(); !ended; _, ended = record.Outcome() {
		var err error
		if last, err = []bots.Bot{stockfish, random}[record.State().Seat()].Move(t.Context(), record); err != nil {
			t.Fatal(err)
		}
		_ = record.Play(last.Move)
	}
	if outcome, _ := record.Outcome(); outcome.Scores[0] != 1 || last.Score != 1 || last.Depth != 6 || last.Nodes == 0 {
		t.Errorf("the outcome is %+v after %+v", outcome, last)
	}
}

func TestOwnEnginePlaysEveryGame(t *testing.T) {
	for _, d := range builtin.Catalog() {
		command := fmt.Sprintf("'%s' play engine --bot first --game %s", os.Args[0], d.Rules.Name())
		engine, record := mustBot(t, d.Rules.Name(), "uci:cmd="+spec.Quote(command))
		random, _ := mustBot(t, d.Rules.Name(), "random")
		for ply := 0; ply < 60 && len(record.Legal()) > 0; ply++ {
			if ply == 30 {
				record = d.NewRecord(record.State())
			}
			if rules.Rolling(record.State()) {
				_ = record.Play(record.Legal()[ply%len(record.Legal())])
				continue
			}
			if choice, err := engine.Move(t.Context(), record); err != nil || choice.Move != record.Legal()[0] {
				t.Fatalf("%s, ply %d: %+v, %v", d.Rules.Name(), ply, choice, err)
			}
			choice, _ := random.Move(t.Context(), record)
			_ = record.Play(choice.Move)
		}
	}
}

func TestProcessIsKeptBetweenGamesUnlessRestarted(t *testing.T) {
	for options, processes := range map[string]int{"": 1, ",restart=on": 4} {
		botSpec, commands := mockSpec(t, "sound", options)
		d := builtin.Catalog()[0]
		player, err := players.Load(d, botSpec)
		if err != nil {
			t.Fatal(err)
		}
		release := player.KeepAlive()
		for range 4 {
			bot, err := player.Start(1)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := bot.Move(t.Context(), d.NewRecord(nil)); err != nil {
				t.Error(err)
			}
			_ = bot.Close()
		}
		release()
		if log := commands(); strings.Count(log, "uci\n") != processes || strings.Count(log, "quit\n") != processes || strings.Count(log, "ucinewgame\n") != 4 {
			t.Errorf("with %q the engine was sent\n%s", options, log)
		}
	}
}

func TestSuspensionIsNoHang(t *testing.T) {
	botSpec, commands := mockSpec(t, "slow", ",time=10ms,timeout=2s")
	best := exec.CommandContext(t.Context(), os.Args[0], "play", "best", "--bot", botSpec)
	var out strings.Builder
	best.Stdout, best.Stderr = &out, &out
	if err := best.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the engine is asked", func() bool { return strings.Contains(commands(), "go ") })
	_ = best.Process.Signal(syscall.SIGSTOP)
	time.Sleep(2700 * time.Millisecond)
	_ = best.Process.Signal(syscall.SIGCONT)
	if err := best.Wait(); err != nil || out.String() != "11-15\n" {
		t.Errorf("play ended with %v, and said %s", err, out.String())
	}
}
