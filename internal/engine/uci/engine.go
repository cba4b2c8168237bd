package uci

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// DefaultTimeout suits an engine that needs no long time to load.
	DefaultTimeout = 5 * time.Second
	// The handshake, and a move that has no time limit, get this many timeouts.
	handshakeTimeouts = 2
	untimedTimeouts   = 12
)

// An Engine is an outside program, and how it is to play.
type Engine struct {
	// Command is the program and its arguments.
	Command []string
	Options map[string]string
	Limits  bots.Limits
	// Timeout is how long the engine may overrun its time before it counts as hung.
	Timeout time.Duration
}

// Factory makes bots that each run the engine for one game. It fails at once if
// there is no such program.
func (e Engine) Factory() (bots.Factory, error) {
	if _, err := exec.LookPath(e.Command[0]); err != nil {
		err = fmt.Errorf("cannot start the engine %s: %w", e.Command[0], errors.Unwrap(err))
		if _, absent := exec.LookPath("./" + e.Command[0]); absent == nil {
			err = fmt.Errorf("%w; for the one in this folder, write cmd=./%s", err, e.Command[0])
		}
		return nil, err
	}
	return func(uint64) (bots.Bot, error) {
		process, err := startProcess(e.Command)
		if err != nil {
			return nil, fmt.Errorf("cannot start the engine %s: %w", e.Command[0], err)
		}
		b := &engineBot{Engine: e, process: process}
		if err := b.handshake(); err != nil {
			return nil, b.fail(fmt.Errorf("failed the UCI handshake: %w", err))
		}
		return b, nil
	}, nil
}

type engineBot struct {
	Engine
	process *process
	failure error
}

// fail ends the engine, whose later answers could belong to earlier questions.
func (b *engineBot) fail(cause error) error {
	b.process.kill()
	b.failure = fmt.Errorf("engine %s %w", filepath.Base(b.Command[0]), cause)
	return b.failure
}

func (b *engineBot) handshake() error {
	limit := handshakeTimeouts * b.Timeout
	ctx, cancel := context.WithTimeoutCause(context.Background(), limit, fmt.Errorf("gave no answer in %s", limit))
	defer cancel()
	offered := offers{}
	ask := func(command, keyword string) error {
		err := b.process.send(limit, command)
		if err == nil {
			_, err = b.process.await(ctx, keyword, offered.read)
		}
		if err != nil {
			return fmt.Errorf("asked for %s, it %w", keyword, err)
		}
		return nil
	}
	if err := ask("uci", "uciok"); err != nil {
		return err
	}
	var commands []string
	for _, name := range slices.Sorted(maps.Keys(b.Options)) {
		command, err := offered.command(name, b.Options[name])
		if err != nil {
			return err
		}
		commands = append(commands, command)
	}
	return ask(strings.Join(append(commands, "ucinewgame", "isready"), "\n"), "readyok")
}

func (b *engineBot) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	if b.failure != nil {
		return bots.Choice{}, b.failure
	}
	choice := bots.Choice{Score: 0.5}
	answer, err := b.search(ctx, record, &choice)
	if err == nil {
		choice.Move, err = readBestMove(record, answer)
	}
	if err != nil {
		if err = b.fail(err); ctx.Err() == nil {
			return bots.Choice{}, err
		}
	}
	if choice.Depth == 0 && choice.Nodes == 0 {
		choice.Score = 0
	} else {
		choice.Depth = max(choice.Depth, 1) // some engines count nodes but no depth
	}
	return choice, ctx.Err()
}

// search returns the words that follow "bestmove". When ctx ends it asks the engine
// to stop, so that the bot can be used again.
func (b *engineBot) search(ctx context.Context, record *rules.Record, choice *bots.Choice) ([]string, error) {
	if err := b.process.send(b.Timeout, formatPosition(record)+"\n"+goCommand(b.Limits)); err != nil {
		return nil, err
	}
	var watcher sync.WaitGroup
	defer watcher.Wait()
	wait, giveUp := context.WithCancelCause(context.Background())
	defer giveUp(nil)
	heard := make(chan struct{}, 1)
	watcher.Go(func() { giveUp(b.watch(ctx, wait, heard)) })
	return b.process.await(wait, "bestmove", func(words []string) {
		select {
		case heard <- struct{}{}:
		default:
		}
		if words[0] == "info" {
			readInfo(choice, words[1:])
		}
	})
}

// watch says why the wait for a move must end, unless the wait ends first. An
// engine with no time limit shows that it is alive by answering isready.
func (b *engineBot) watch(ctx, wait context.Context, heard <-chan struct{}) error {
	limit := b.Limits.Time + b.Timeout
	var pulse <-chan time.Time
	if b.Limits.Time == 0 {
		limit, pulse = untimedTimeouts*b.Timeout, time.Tick(b.Timeout)
	}
	late, interrupted, pinged := time.After(limit), ctx.Done(), false
	for {
		var command string
		select {
		case <-wait.Done():
			return nil
		case <-heard:
			pinged = false
			continue
		case <-late:
			if ctx.Err() != nil {
				return errors.New("hung: it did not obey stop")
			}
			return fmt.Errorf("hung: no move after %s (timeout= gives it longer)", limit)
		case <-pulse:
			if pinged {
				return fmt.Errorf("hung: no answer to isready in %s (timeout= gives it longer)", b.Timeout)
			}
			command, pinged = "isready", true
		case <-interrupted:
			command, late, interrupted = "stop", time.After(graceTime), nil
		}
		_ = b.process.send(graceTime, command) // silence or the end of output follows
	}
}

func (b *engineBot) Close() error {
	if b.failure == nil {
		b.process.quit()
		b.failure = errors.New("the engine has been closed")
	}
	return nil
}

func goCommand(limits bots.Limits) string {
	command := "go"
	if limits.Depth > 0 {
		command += fmt.Sprintf(" depth %d", limits.Depth)
	}
	if limits.Nodes > 0 {
		command += fmt.Sprintf(" nodes %d", limits.Nodes)
	}
	if limits.Time > 0 {
		command += fmt.Sprintf(" movetime %d", max(1, limits.Time.Milliseconds()))
	}
	return command
}

func readBestMove(record *rules.Record, words []string) (rules.Move, error) {
	game, s := record.Game(), record.State()
	if len(words) == 0 {
		return 0, fmt.Errorf("sent bestmove without a move in %s", game.FormatPosition(s))
	}
	m, err := game.ParseMove(s, words[0])
	if ambiguous, ok := errors.AsType[*rules.AmbiguousError](err); ok {
		return 0, fmt.Errorf("played an illegal move in %s: %w", game.FormatPosition(s), ambiguous)
	}
	if err != nil {
		return 0, fmt.Errorf("played an illegal move, %.40q, in %s", words[0], game.FormatPosition(s))
	}
	return m, nil
}
