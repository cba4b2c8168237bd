//go:build integration && unix

package cluster_test

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kingmaker/kingmaker/cli/train"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

const (
	token = "the-secret-of-these-tests"
	// patience is met only by a test that has failed.
	patience = 4 * time.Minute
)

func TestMain(m *testing.M) {
	testscript.Main(withCache{m}, map[string]func(){
		"train":     func() { os.Exit(train.Main(builtin.Catalog())) },
		"nats-node": natsNode,
	})
}

// withCache gives the processes one cache of their own, and no token of the user's.
type withCache struct{ *testing.M }

func (m withCache) Run() int {
	cache := gametest.Must(os.MkdirTemp("", "kingmaker-cache"))
	defer os.RemoveAll(cache)
	_, _ = os.Setenv(endgame.DirVariable, cache), os.Unsetenv("KINGMAKER_TOKEN")
	return m.M.Run()
}

// natsNode is one server of a cluster: nats-node NAME PORT CLUSTER_PORT ROUTES DIR.
func natsNode() {
	s := gametest.Must(server.NewServer(&server.Options{
		ServerName: os.Args[1], Host: "127.0.0.1", Port: gametest.Must(strconv.Atoi(os.Args[2])), Authorization: token, AuthTimeout: 30,
		Cluster: server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: gametest.Must(strconv.Atoi(os.Args[3]))},
		Routes:  server.RoutesFromStr(os.Args[4]), JetStream: true, StoreDir: os.Args[5],
	}))
	s.Start()
	for ; ; time.Sleep(20 * time.Millisecond) {
		if s.JetStreamIsLeader() && len(s.JetStreamClusterPeers()) == 3 {
			fmt.Println("leads three")
			select {}
		}
	}
}

// freePorts were free on loopback a moment ago.
func freePorts(count int) (ports []string) {
	for range count {
		listener := gametest.Must(net.Listen("tcp", "127.0.0.1:0"))
		defer listener.Close()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

type process struct {
	t    testing.TB
	cmd  *exec.Cmd
	done chan struct{}
	mu   sync.Mutex
	out  bytes.Buffer
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.out.Write(text)
}

func (p *process) said() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.out.String()
}

// start runs words, split at spaces, and then more arguments.
func start(t testing.TB, words string, more ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	args := append(strings.Fields(words), more...)
	p := &process{t: t, cmd: exec.CommandContext(ctx, args[0], args[1:]...), done: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = p, p
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { _ = p.cmd.Wait(); close(p.done) }()
	t.Cleanup(func() {
		cancel()
		if <-p.done; t.Failed() {
			t.Logf("%v\n%s", args, p.said())
		}
	})
	return p
}

func (p *process) signal(s syscall.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(s); err != nil {
		p.t.Fatalf("%v: %v", s, err)
	}
	if s == syscall.SIGKILL {
		<-p.done
	}
}

func (p *process) exits(status int) *process {
	p.t.Helper()
	if <-p.done; p.cmd.ProcessState.ExitCode() != status {
		p.t.Fatalf("%v ended with %v, not status %d", p.cmd.Args, p.cmd.ProcessState, status)
	}
	return p
}

// token waits for the one that a coordinator has generated.
func (p *process) token() string { return strings.Fields(p.says("KINGMAKER_TOKEN="))[0] }

// says waits for some text, and returns the rest of its line.
func (p *process) says(text string) string {
	p.t.Helper()
	for ended := false; ; {
		if _, rest, found := strings.Cut(p.said(), text); found && strings.Contains(rest, "\n") {
			line, _, _ := strings.Cut(rest, "\n")
			return line
		}
		if ended {
			p.t.Fatalf("%v ended without saying %q", p.cmd.Args, text)
		}
		select {
		case <-p.done:
			ended = true
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// startWorker runs the command that a coordinator has printed, on one thread.
func (p *process) startWorker(name string, more ...string) *process {
	p.t.Helper()
	command := "train worker --workers 1 --name " + name + " --join " + p.says(" worker --join ")
	if strings.Contains(p.said(), "KINGMAKER_TOKEN=") {
		command = "env KINGMAKER_TOKEN=" + p.token() + " " + command
	}
	return start(p.t, command, more...)
}
