//go:build integration && unix

package cli_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
)

func output(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	cmd, stderr := exec.CommandContext(t.Context(), program, args...), new(bytes.Buffer)
	cmd.Stderr = stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, stderr)
	}
	return out
}

func smallRun(dir string, more ...string) []string {
	return append(strings.Fields("--first-games 500 --games 60 --game-growth 0 --nodes 15 --hidden 32 --value-hidden 32 --seed 9 --out"), append([]string{dir}, more...)...)
}

func modelBytes(t *testing.T, dir string) []byte {
	t.Helper()
	return output(t, "cat", filepath.Join(dir, "policy.safetensors"), filepath.Join(dir, "value.safetensors"))
}

func TestKillsAtRandomMomentsDoNotChangeTheModels(t *testing.T) {
	steady, broken := t.TempDir(), t.TempDir()
	began := time.Now()
	output(t, "train", smallRun(steady, "--generations", "12", "--workers", "1")...)
	// The kills come later and later, so that the run ends on any machine.
	rng, span, kills := rand.New(rand.NewPCG(1, 1)), time.Since(began)/8, 0
	for ; ; kills, span = kills+1, span*21/20 {
		cmd, stderr := exec.CommandContext(t.Context(), "train", smallRun(broken, "--generations", "12", "--workers", "4")...), new(bytes.Buffer)
		cmd.Stderr = stderr
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		timer := time.AfterFunc(time.Duration(rng.Int64N(int64(span))), func() { _ = cmd.Process.Kill() })
		err := cmd.Wait()
		if timer.Stop(); strings.Contains(stderr.String(), "damaged") || cmd.ProcessState.ExitCode() > 0 {
			t.Fatalf("after %d kills: %v\n%s", kills, err, stderr)
		}
		if err == nil {
			break
		}
	}
	if kills < 3 || !bytes.Equal(modelBytes(t, steady), modelBytes(t, broken)) {
		t.Errorf("after %d kills the models differ, or those were too few", kills)
	}
	if a, b := inspect(t, steady), inspect(t, broken); a != b || a.Games != 500+12*60 {
		t.Errorf("the steady run has %+v, and the killed one %+v", a, b)
	}
}

type counts struct{ Games, Rows int }

func inspect(t *testing.T, path string) (c counts) {
	t.Helper()
	if err := json.Unmarshal(output(t, "train", "inspect", path, "--json"), &c); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSignalsKeepFinishedShards(t *testing.T) {
	fixture.HeedHangUps(t)
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		dir := t.TempDir()
		cmd := exec.CommandContext(t.Context(), "train", "selfplay", "--games", "1000000000", "--out", dir)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		var shards []string
		for deadline := time.Now().Add(time.Minute); len(shards) == 0 && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			shards, _ = filepath.Glob(filepath.Join(dir, "*.parquet"))
		}
		if out, err := exec.CommandContext(t.Context(), "train", "selfplay", "--out", dir).CombinedOutput(); !bytes.Contains(out, []byte("in use")) {
			t.Errorf("a second writer: %v, %s", err, out)
		}
		_ = cmd.Process.Signal(signal)
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || inspect(t, dir).Rows < 1<<18 {
			t.Errorf("after %v: status %d, %+v", signal, cmd.ProcessState.ExitCode(), inspect(t, dir))
		}
	}
}

// A limit on file size fails writes as a full disk does.
func TestAFullDiskLeavesTheRunWhole(t *testing.T) {
	dir := t.TempDir()
	output(t, "train", smallRun(dir, "--generations", "1")...)
	before := modelBytes(t, dir)
	limited := append([]string{"-c", `ulimit -f 40 && exec train "$@"`, "sh"}, smallRun(dir, "--generations", "2")...)
	out, err := exec.CommandContext(t.Context(), "sh", limited...).CombinedOutput()
	if err == nil || !bytes.Contains(out, []byte("cannot write "+dir)) || !bytes.Contains(out, []byte("file too large")) {
		t.Errorf("got %v, %s", err, out)
	}
	if !bytes.Equal(before, modelBytes(t, dir)) || inspect(t, dir).Games != 560 {
		t.Error("the run changed")
	}
}

func TestAFullDiskOrAKillLeavesTheOldDataset(t *testing.T) {
	dir := t.TempDir()
	source, games, data := filepath.Join(dir, "source"), filepath.Join(dir, "games.pdn"), filepath.Join(dir, "data")
	output(t, "train", "selfplay", "--games", "12000", "--keep", "all", "--out", source) // three shards
	output(t, "train", "export", source, "--out", games)
	output(t, "train", "selfplay", "--games", "10", "--out", data)
	want, replace := inspect(t, data), []string{"--keep", "all", "--workers", "1", "--out", data, "--force"}
	for _, command := range [][]string{{"import", games}, {"selfplay", "--games", "1000000"}} {
		command = append(command, replace...)
		out, err := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -f 40 && exec train "$@"`, "sh"}, command...)...).CombinedOutput()
		if err == nil || !bytes.Contains(out, []byte("file too large")) || inspect(t, data) != want {
			t.Errorf("%s on a full disk: %v, %s", command[0], err, out)
		}

		cmd, ended := exec.CommandContext(t.Context(), "train", command...), make(chan error, 1)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		go func() { ended <- cmd.Wait() }()
		for staged := []string(nil); len(staged) == 0 && len(ended) == 0; time.Sleep(time.Millisecond) {
			staged, _ = filepath.Glob(filepath.Join(data, ".*", "games-*.parquet")) // the pattern is sound
		}
		_ = cmd.Process.Kill()
		if err := <-ended; err == nil || inspect(t, data) != want {
			t.Errorf("%s, killed after its first shard, changed the dataset: %v", command[0], err)
		}
	}
}

func TestOtherProgramsReadOurFiles(t *testing.T) {
	dir := t.TempDir()
	output(t, "train", smallRun(dir, "--generations", "1")...)
	var got map[string]counts
	if err := json.Unmarshal(output(t, "python3", "testdata/read.py", dir), &got); err != nil {
		t.Fatal(err)
	}
	if want := inspect(t, dir); got["pyarrow"] != want || got["duckdb"] != want || want.Games != 560 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
