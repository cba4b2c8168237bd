package endgame

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// reopen opens the two-piece tables as a new process would, and reports whether it
// solved them.
func reopen(t *testing.T, dir string) (solved bool) {
	t.Helper()
	tables, err := NewCache(american, dir).Open(t.Context(), 2, 1, func(done, total int64) { solved = done == total })
	if err != nil || tables.Name() != open(t, 2).Name() {
		t.Errorf("got %v, %v", tables, err)
	}
	return solved
}

// Files in users' caches, and the runs that name them, depend on this. If it changes, so
// must the version.
func TestTheFormatStands(t *testing.T) {
	if got := open(t, 4).Name(); got != "4 pieces, checksum 11ecbf83" {
		t.Errorf("the tables are now %q", got)
	}
	one, err := build{game: american, pieces: 3, workers: 1}.run(t.Context())
	if err != nil || !bytes.HasPrefix(open(t, 4).(*Tables).values, one.values) {
		t.Errorf("three pieces on one worker differ from the start of four on two: %v", err)
	}
}

func TestDamagedFilesAreRebuilt(t *testing.T) {
	dir := t.TempDir()
	cache := NewCache(american, dir)
	if cache.Built(2) || !reopen(t, dir) || !cache.Built(2) || reopen(t, dir) {
		t.Fatal("the tables are not built exactly once")
	}
	whole, err := os.ReadFile(cache.Path(2))
	if err != nil {
		t.Fatal(err)
	}
	damaged := [][]byte{nil, whole[:headerSize], whole[:len(whole)-1], append(slices.Clone(whole), 0)}
	for _, place := range []int{0, 16, 20, 24, 28, headerSize, len(whole) - 1} {
		flipped := slices.Clone(whole)
		flipped[place] ^= 2
		damaged = append(damaged, flipped)
	}
	for i, content := range damaged {
		if err := os.WriteFile(cache.Path(2), content, 0o666); err != nil {
			t.Fatal(err)
		}
		solved := reopen(t, dir)
		if now, _ := os.ReadFile(cache.Path(2)); !solved || !bytes.Equal(now, whole) {
			t.Errorf("damage %d is not repaired", i)
		}
	}
}

func TestMemoryStandsInForTheFolder(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{"", file} {
		cache := NewCache(american, dir)
		first, err := cache.Open(t.Context(), 2, 1, nil)
		second, _ := cache.Open(t.Context(), 2, 1, nil)
		if err != nil || first != second || !cache.Built(2) {
			t.Errorf("%q: the tables are not kept: %v", dir, err)
		}
		if tables, err := cache.Store(t.Context(), 2, 1, nil); tables != nil || err == nil {
			t.Errorf("%q: Store does not fail before it builds", dir)
		}
	}
}

func TestOneOfManyBuilds(t *testing.T) {
	dir := t.TempDir()
	release, err := dirlock.Take(filepath.Dir(NewCache(american, dir).Path(2)))
	if err != nil {
		t.Fatal(err)
	}
	var waiting, all sync.WaitGroup
	var builds atomic.Int32
	for range 4 {
		waiting.Add(1)
		all.Go(func() {
			_, err := NewCache(american, dir).Open(t.Context(), 2, 1, func(done, total int64) {
				switch done {
				case 0:
					waiting.Done()
				case total:
					builds.Add(1)
				}
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	waiting.Wait()
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := NewCache(american, dir).Open(ctx, 2, 1, func(_, _ int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a wait that is cancelled gives %v", err)
	}
	release()
	if all.Wait(); builds.Load() != 1 {
		t.Errorf("the tables were built %d times", builds.Load())
	}
}

func TestACancelledBuildLeavesNothing(t *testing.T) {
	cache := NewCache(american, t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := cache.Open(ctx, 4, 2, func(done, _ int64) {
		if done > 0 {
			cancel()
		}
	})
	left, _ := os.ReadDir(filepath.Dir(cache.Path(4)))
	if !errors.Is(err, context.Canceled) || cache.Built(4) || len(left) != 1 || left[0].Name() != dirlock.Name {
		t.Errorf("got %v, and the files %v", err, left)
	}
	for _, pieces := range []int{-1, 1, 6} {
		if _, err := cache.Open(t.Context(), pieces, 1, nil); err == nil || cache.Built(pieces) {
			t.Errorf("there are tables of %d pieces", pieces)
		}
	}
}

func TestAWaitForAnotherCallerCanBeCancelled(t *testing.T) {
	cache := NewCache(american, "")
	_, err := cache.Open(t.Context(), 2, 1, func(done, _ int64) {
		if done == 0 { // this call has the lock
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := cache.Open(ctx, 2, 1, nil); !errors.Is(err, context.Canceled) {
				t.Errorf("the second caller gets %v", err)
			}
		}
	})
	if err != nil {
		t.Error(err)
	}
}

// FuzzFile changes a part of a good file. That must be refused, and if it were taken
// must still give answers that make sense.
func FuzzFile(f *testing.F) {
	good := open(f, 2).(*Tables)
	whole := append(good.header(), good.values...)
	var positions []rules.State
	for square := 2; square <= 32; square++ {
		positions = append(positions, parsed(f, fmt.Sprintf("%c:BK1:W%d:H%d", "BW"[square%2], square, 3*square)))
	}
	f.Add(uint16(0), []byte(magic), false)
	f.Add(uint16(20), []byte{3}, true)
	f.Add(uint16(headerSize), bytes.Repeat([]byte{0x7f, 0x80, 0xff}, len(good.values)/3), false)
	f.Fuzz(func(t *testing.T, place uint16, change []byte, cutOff bool) {
		at := int(place) % len(whole)
		content := slices.Concat(whole[:at], change)
		if !cutOff {
			content = append(content, whole[min(len(content), len(whole)):]...)
		}
		if _, err := american.parse(content, 2); (err == nil) != bytes.Equal(content, whole) {
			t.Fatalf("a change of %d bytes at %d gives %v", len(change), at, err)
		}
		if len(content) != len(whole) {
			return
		}
		tables := american.newTables(2, content[headerSize:])
		for _, s := range positions {
			result, plies, found := tables.Probe(s)
			if !found || result*result > 1 || plies < 0 || plies > 0 && (result == 0 || s.Reversible()+plies > 80) {
				t.Fatalf("%s: %d in %d", checkers.Game{}.FormatPosition(s), result, plies)
			}
		}
	})
}
