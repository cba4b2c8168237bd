package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// The handshake, and a move that has no time limit, get this many timeouts.
	handshakeTimeouts = 2
	untimedTimeouts   = 12
	// watchInterval is how often a search is checked for having hung.
	watchInterval = 50 * time.Millisecond
)

// A bot is an engine's process for the length of one game. All its waits are by a
// [clock.Stopwatch], since the engine is not to blame when this process is suspended.
type bot struct {
	engine  *Engine
	process *process
	failure error
}

// fail ends the engine, whose later answers could belong to earlier questions.
func (b *bot) fail(cause error) error {
	b.process.kill()
	b.failure = fmt.Errorf("engine %s %w", filepath.Base(b.engine.Command[0]), cause)
	return b.failure
}

// begin makes the process ready for a game.
func (b *bot) begin(fresh bool) error {
	protocol, limit := b.engine.Protocol, handshakeTimeouts*b.engine.Timeout
	ctx, cancel := clock.WithTimeout(context.Background(), limit, fmt.Errorf("gave no answer in %s", limit))
	defer cancel()
	ask := func(commands, answer string, other func(string, []string)) error {
		err := b.process.send(limit, commands)
		if err == nil {
			_, err = b.await(ctx, answer, other)
		}
		if err != nil {
			return fmt.Errorf("asked for %s, it %w", answer, err)
		}
		return nil
	}
	if fresh {
		if err := protocol.Handshake(ask, b.engine.Options); err != nil {
			return err
		}
	}
	return ask(protocol.NewGame+"\n"+protocol.Ping, protocol.Pong, nil)
}

// await reads up to a line that begins with answer, and returns the rest of that line.
func (b *bot) await(ctx context.Context, answer string, other func(word string, args []string)) ([]string, error) {
	for {
		line, err := b.process.next(ctx)
		if err != nil {
			return nil, err
		}
		switch word, args := b.engine.Protocol.Split(line); {
		case word == answer:
			return args, nil
		case word != "" && word == b.engine.Protocol.Refusal:
			return nil, fmt.Errorf("refused, saying %.200q", strings.Join(args, " "))
		case other != nil:
			other(word, args)
		}
	}
}

func (b *bot) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	found, err := b.Search(ctx, record, b.engine.Limits, nil)
	return found.Choice, err
}

// Search implements [engine.Outsider]. Not every engine keeps to the moves of a record that has been narrowed.
func (b *bot) Search(ctx context.Context, record *rules.Record, limits bots.Limits, clocks []clock.Clock) (bots.Analysis, error) {
	if b.failure != nil {
		return bots.Analysis{}, b.failure
	}
	allowed, protocol := limits.Time, b.engine.Protocol
	if clocks != nil {
		allowed = engine.Tighter(allowed, max(clocks[record.State().Seat()].Left, time.Millisecond))
	}
	var findings Findings
	var best rules.Move
	answer, err := b.search(ctx, protocol.Search(record, limits, clocks), allowed, &findings)
	if err == nil {
		text := protocol.BestMove(answer)
		if best, err = protocol.ParseMove(record.Clone(), text); err != nil {
			err = illegal(record, text, err)
		}
	}
	if err != nil {
		return bots.Analysis{}, cmp.Or(ctx.Err(), b.fail(err))
	}
	return findings.analysis(record, best, limits.Lines, protocol.ParseMove), ctx.Err()
}

// search returns the engine's answer. When ctx ends it asks the engine to stop, so that the bot
// can be used again.
func (b *bot) search(ctx context.Context, commands string, allowed time.Duration, findings *Findings) ([]string, error) {
	if err := b.process.send(b.engine.Timeout, commands); err != nil {
		return nil, err
	}
	var watcher sync.WaitGroup
	defer watcher.Wait()
	wait, giveUp := context.WithCancelCause(context.Background())
	defer giveUp(nil)
	heard := make(chan struct{}, 1)
	watcher.Go(func() { giveUp(b.watch(ctx, wait, allowed, heard)) })
	return b.await(wait, b.engine.Protocol.Done, func(word string, args []string) {
		select {
		case heard <- struct{}{}:
		default:
		}
		if word == "info" {
			findings.Add(b.engine.Protocol.ReadInfo(args))
		}
	})
}

// watch says why the wait for a move must end, unless the wait ends first. An engine with no
// time allowed it shows that it is alive by answering a ping.
func (b *bot) watch(ctx, wait context.Context, allowed time.Duration, heard <-chan struct{}) error {
	timeout, ping := b.engine.Timeout, b.engine.Protocol.Ping
	limit := allowed + timeout
	if allowed == 0 {
		limit = untimedTimeouts * timeout
	}
	stopwatch := clock.NewStopwatch()
	defer stopwatch.Stop()
	ticks, interrupted := time.Tick(watchInterval), ctx.Done()
	nextPing, pinged := timeout, false
	// An error in sending is left out here, since silence or the end of the output follows.
	for {
		select {
		case <-wait.Done():
			return nil
		case <-heard:
			pinged = false
		case <-interrupted:
			limit, interrupted = stopwatch.Elapsed()+graceTime, nil
			_ = b.process.send(graceTime, "stop")
		case <-ticks:
		}
		switch now := stopwatch.Elapsed(); {
		case now >= limit && ctx.Err() != nil:
			return errors.New("hung: it did not obey stop")
		case now >= limit:
			return fmt.Errorf("hung: no move after %s (timeout= gives it longer)", limit)
		case allowed > 0 || now < nextPing:
		case pinged:
			return fmt.Errorf("hung: no answer to %s in %s (timeout= gives it longer)", ping, timeout)
		default:
			nextPing, pinged = now+timeout, true
			_ = b.process.send(graceTime, ping)
		}
	}
}

func (b *bot) Close() error {
	if b.failure == nil {
		b.engine.retire(b.process)
		b.failure = errors.New("the engine has been closed")
	}
	return nil
}
