//go:build integration && unix

package uci_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/cli/play"
	"github.com/kingmaker/kingmaker/games/builtin"
)

// TestMain lets the test program stand in for play, and for a mock engine.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 1 && os.Args[1] == "play":
		os.Args = os.Args[1:]
		os.Exit(play.Main(builtin.Catalog()))
	case len(os.Args) > 1 && os.Args[1] == "mock":
		mock(os.Args[2], os.Args[3])
	default:
		m.Run()
	}
}

// mock is a checkers engine with one fault. It logs its commands, and it and a
// helper that never ends by itself hold a lock on the log for as long as they live.
func mock(fault, logPath string) {
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	log, err := os.OpenFile(logPath, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		err = syscall.Flock(int(log.Fd()), syscall.LOCK_SH)
	}
	helper := exec.Command("sleep", "60")
	helper.Stdout, helper.ExtraFiles = os.Stdout, []*os.File{log}
	if err != nil || helper.Start() != nil {
		os.Exit(9)
	}
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		fmt.Fprintln(log, input.Text())
		switch command := strings.Fields(input.Text())[0]; {
		case fault == "mute":
		case command == "uci" && fault == "stillborn", command == "go" && fault == "crash":
			fmt.Fprintln(os.Stderr, "loading\nout of cheese")
			os.Exit(3)
		case command == "uci":
			fmt.Print("Mock 1.0\r\noption name Skill Level type spin default 1 min 0 max 9\r\nuciok\r\n")
		case command == "isready":
			fmt.Println("readyok")
		case command == "go":
			mockSearch(fault)
		case command == "stop" && fault == "dreamer":
			fmt.Println("bestmove 11-15")
		case command == "quit" && fault != "stubborn":
			return
		}
	}
	time.Sleep(time.Minute)
}

func mockSearch(fault string) {
	switch fault {
	case "dreamer": // alive, but with no move until told to stop
	case "frozen":
		time.Sleep(time.Minute)
	case "babbler":
		for range 60000 {
			fmt.Println("info nodes 1")
			time.Sleep(time.Millisecond)
		}
	case "endless line":
		fmt.Print(strings.Repeat("x", 2<<20))
	case "illegal":
		fmt.Println("bestmove 1-32")
	case "slow":
		time.Sleep(3 * time.Second)
		fmt.Println("bestmove 11-15")
	case "no move":
		fmt.Println("bestmove")
	default:
		fmt.Println("info depth 6 score mate 4 nodes 1234\n\nbestmove 11-15 ponder 23-19")
	}
}
