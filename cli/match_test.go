//go:build integration && unix

package cli_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"
)

type matchTotals struct{ Games, Wins, Draws, Losses int }

func TestMatchResumesAfterBeingKilled(t *testing.T) {
	command := func(file string, more ...string) *exec.Cmd {
		args := []string{"match", "classic:depth=4", "classic:depth=3", "--games", "300", "--json", "--out", file}
		return exec.CommandContext(t.Context(), "play", append(args, more...)...)
	}
	steady, broken := filepath.Join(t.TempDir(), "steady.pdn"), filepath.Join(t.TempDir(), "broken.pdn")
	for i, signal := range []os.Signal{os.Kill, os.Interrupt, os.Kill} {
		cmd, out := command(broken, "--workers", "3"), new(bytes.Buffer)
		cmd.Stdout = out
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); matchFileTotals(broken).Games < 30*(i+1); time.Sleep(2 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the match saves no games")
			}
		}
		_ = cmd.Process.Signal(signal)
		if cmd.Wait() == nil {
			t.Fatal("the match ended before the signal")
		}
		if signal == os.Interrupt {
			checkMatchTotals(t, out.Bytes(), broken)
			if status := cmd.ProcessState.ExitCode(); status != 130 {
				t.Errorf("exit status %d after Ctrl-C", status)
			}
		}
	}
	var files [2][]byte
	for i, file := range []string{steady, broken} {
		out, err := command(file).Output()
		if err != nil {
			t.Fatal(err)
		}
		checkMatchTotals(t, out, file)
		content, _ := os.ReadFile(file)
		files[i] = regexp.MustCompile(`\[(Date|MatchEffort) .*|\d+(\.\d+)?s\}|\s`).ReplaceAll(content, nil)
	}
	if !bytes.Equal(files[0], files[1]) || matchFileTotals(broken).Games != 300 {
		t.Error("the match that was killed has other games than the one that was not")
	}
}

func TestNohupOutlastsAHangUp(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "nohup", "play", "engine", "--bot", "first")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewScanner(out)
	for range 3 {
		if _, _ = io.WriteString(in, "isready\n"); !answers.Scan() {
			break
		}
		_ = cmd.Process.Signal(syscall.SIGHUP)
		time.Sleep(50 * time.Millisecond) // for the signal to do its harm, if it can
	}
	_ = in.Close()
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func checkMatchTotals(t *testing.T, report []byte, file string) {
	t.Helper()
	var told matchTotals
	if err := json.Unmarshal(report, &told); err != nil || told != matchFileTotals(file) {
		t.Errorf("the report has %+v and the file %+v (error %v)", told, matchFileTotals(file), err)
	}
}

// matchFileTotals counts for the deeper bot, from the tags alone.
func matchFileTotals(path string) (totals matchTotals) {
	content, _ := os.ReadFile(path)
	for _, tags := range regexp.MustCompile(`\[Black "(.*)"\]\n\[Result "(.*)"\]`).FindAllStringSubmatch(string(content), -1) {
		switch totals.Games++; {
		case tags[2] == "1/2-1/2":
			totals.Draws++
		case (tags[2] == "1-0") == (tags[1] == "classic:depth=4"):
			totals.Wins++
		default:
			totals.Losses++
		}
	}
	return totals
}
