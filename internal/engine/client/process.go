package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/lines"
)

// graceTime is how long an engine has to obey stop or quit.
const graceTime = 500 * time.Millisecond

// A process is a running engine with all that it has started. Its errors are
// phrases that follow the engine's name.
type process struct {
	cmd    *exec.Cmd
	input  io.WriteCloser
	output *lines.Reader
	stderr tail
	exited chan struct{}
	// kill ends the engine and its descendants, and waits for the engine.
	kill func()
}

func startProcess(command []string) (*process, error) {
	p := &process{cmd: exec.Command(command[0], command[1:]...), exited: make(chan struct{})}
	// Unlike StdoutPipe, a pipe of our own keeps the last lines after Wait.
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writeEnd.Close()
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = writeEnd, &p.stderr, graceTime
	var killTree func()
	if p.input, err = p.cmd.StdinPipe(); err == nil {
		killTree, err = startTree(p.cmd)
	}
	if err != nil {
		_ = readEnd.Close()
		return nil, err
	}
	killTree = sync.OnceFunc(killTree)
	p.output = lines.NewReader(readEnd)
	go func() {
		_ = p.cmd.Wait() // ProcessState tells how it ended
		killTree()       // a descendant may hold the output open
		close(p.exited)
	}()
	p.kill = sync.OnceFunc(func() {
		killTree()
		_ = p.cmd.Process.Kill() // in case it has left its tree
		<-p.exited
		p.output.Close()
		_ = readEnd.Close()
	})
	return p, nil
}

// send writes a command, or several. An engine that has exited is no error here:
// reading its output finds that, and tells more.
func (p *process) send(limit time.Duration, command string) error {
	written := make(chan struct{})
	go func() {
		defer close(written)
		_, _ = io.WriteString(p.input, command+"\n")
	}()
	ctx, cancel := clock.WithTimeout(context.Background(), limit, errors.New("hung: it does not read its input"))
	defer cancel()
	select {
	case <-written:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// next waits for a line of the engine's output.
func (p *process) next(ctx context.Context) (string, error) {
	line, err := p.output.Next(ctx)
	switch {
	case errors.Is(err, io.EOF):
		return "", p.ending()
	case errors.Is(err, lines.ErrTooLong):
		return "", fmt.Errorf("sent nonsense: %w", err)
	}
	return line, err
}

// ending says why the output has ended.
func (p *process) ending() error {
	select {
	case <-p.exited:
	case <-time.After(2 * graceTime):
		return errors.New("crashed: it closed its output")
	}
	if said := p.stderr.lastLine(); said != "" {
		return fmt.Errorf("crashed (%s), saying %.200q", p.cmd.ProcessState, said)
	}
	return fmt.Errorf("crashed (%s)", p.cmd.ProcessState)
}

// quit lets the engine end by itself, if it is quick.
func (p *process) quit() {
	if p.send(graceTime, "quit") == nil {
		_ = p.input.Close()
		select {
		case <-p.exited:
		case <-time.After(graceTime):
		}
	}
	p.kill()
}

// A tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	const size = 1024
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-size):]
	return len(data), nil
}

func (t *tail) lastLine() string {
	text := bytes.TrimSpace(t.kept)
	return string(text[bytes.LastIndexByte(text, '\n')+1:])
}
