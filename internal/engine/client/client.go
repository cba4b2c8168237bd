// Package client makes a bot of an outside engine. It runs the process, notices when that
// crashes or hangs, and keeps it between games. A [Protocol] supplies the words.
//
// An engine must be ready within two timeouts, and forfeits if it writes a line of over 1 MB.
// Time for which Kingmaker is suspended does not count against it. At the end it is told to quit
// and given half a second, and is then killed with every process that it started. Only a process
// that leaves its group, as a daemon does, escapes.
package client

import (
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/rules"
)

// DefaultTimeout suits an engine that needs no long time to load.
const DefaultTimeout = 5 * time.Second

// A Protocol is one way of talking to engines.
type Protocol struct {
	Name string
	// NewGame and Ping are commands. Pong answers Ping, and Done a search. Refusal, unless it is
	// empty, is the answer of an engine that cannot obey.
	NewGame, Ping, Pong, Done, Refusal string
	// Split cuts an engine's line into its first word and the rest. The word is "" for a line
	// that means nothing.
	Split func(line string) (word string, args []string)
	// Handshake greets a new process and sets its options.
	Handshake func(ask Ask, options map[string]string) error
	// Search writes the commands that start one. clocks is nil or has an entry for each seat.
	Search func(record *rules.Record, limits bots.Limits, clocks []clock.Clock) string
	// ReadInfo reads the words of an info line, and BestMove picks the move from those of Done.
	ReadInfo  func(args []string) Info
	BestMove  func(args []string) string
	ParseMove MoveParser
}

// A MoveParser reads a legal move of a record's position.
type MoveParser func(record *rules.Record, text string) (rules.Move, error)

// Ask sends some commands and waits for a line that begins with answer. The lines before it go to
// other, unless that is nil.
type Ask func(commands, answer string, other func(word string, args []string)) error

// An Engine is an outside program, and how it is to play. Its fields must not change once it is
// in use.
type Engine struct {
	Protocol Protocol
	// Command is the program and its arguments.
	Command []string
	Options map[string]string
	// Limits are those of a move that is not on a clock.
	Limits bots.Limits
	// Timeout is how long the engine may overrun its time before it counts as hung.
	Timeout time.Duration

	mu      sync.Mutex
	keepers int
	idle    []*process
}

// Check fails if there is no such program.
func (e *Engine) Check() error {
	_, err := exec.LookPath(e.Command[0])
	if err == nil {
		return nil
	}
	err = fmt.Errorf("cannot start the engine %s: %w", e.Command[0], errors.Unwrap(err))
	if _, absent := exec.LookPath("./" + e.Command[0]); absent == nil {
		err = fmt.Errorf("%w; for the one in this folder, write cmd=./%s", err, e.Command[0])
	}
	return err
}

// New is a [bots.Factory]. Each bot has a process to itself for one game.
func (e *Engine) New(uint64) (bots.Bot, error) {
	for p := e.takeIdle(); p != nil; p = e.takeIdle() {
		b := &bot{engine: e, process: p}
		if b.begin(false) == nil {
			return b, nil
		}
		p.kill() // it did not survive the wait, which has cost it no game
	}
	p, err := startProcess(e.Command)
	if err != nil {
		return nil, fmt.Errorf("cannot start the engine %s: %w", e.Command[0], err)
	}
	b := &bot{engine: e, process: p}
	if err := b.begin(true); err != nil {
		return nil, b.fail(fmt.Errorf("failed the %s handshake: %w", e.Protocol.Name, err))
	}
	return b, nil
}

// KeepAlive keeps the process of a closed bot for a later one, until release is called.
func (e *Engine) KeepAlive() (release func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.keepers++
	return sync.OnceFunc(func() {
		e.mu.Lock()
		var unwanted []*process
		e.keepers--
		if e.keepers == 0 {
			unwanted, e.idle = e.idle, nil
		}
		e.mu.Unlock()
		var quitting sync.WaitGroup
		for _, p := range unwanted {
			quitting.Go(p.quit)
		}
		quitting.Wait()
	})
}

func (e *Engine) takeIdle() (p *process) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if last := len(e.idle) - 1; last >= 0 {
		p, e.idle = e.idle[last], e.idle[:last]
	}
	return p
}

// retire ends a healthy process whose game is over, unless it is to be kept.
func (e *Engine) retire(p *process) {
	e.mu.Lock()
	kept := e.keepers > 0
	if kept {
		e.idle = append(e.idle, p)
	}
	e.mu.Unlock()
	if !kept {
		p.quit()
	}
}
