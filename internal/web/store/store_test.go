package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Store {
	s, err := Open(dir, func(err error) { t.Errorf("warning: %v", err) })
	must(t, err)
	return s
}

func holds(t *testing.T, s *Store, key, want string) {
	t.Helper()
	if got, err := s.Get(key); string(got) != want || errors.Is(err, fs.ErrNotExist) != (want == "") {
		t.Fatalf("%s is %.40q (%v), want %.40q", key, got, err, want)
	}
}

func TestAgreesWithAMap(t *testing.T) {
	keys, documents := []string{"firstkey", "secondkey", "thirdkey"}, []string{"", "", "one", " two words ", "three"}
	dir, rng := t.TempDir(), seed.Rand(1)
	s, model := open(t, dir), map[string]string{}
	for range 200 {
		if step := rng.IntN(6); step < 4 {
			key := keys[rng.IntN(len(keys))]
			model[key] = documents[rng.IntN(len(documents))]
			must(t, s.Put(key, []byte(model[key])))
		} else {
			s.Close()
			if s = open(t, dir); step == 5 {
				s.checkpoint(s.journal.number, make(chan struct{}))
			}
		}
		for _, key := range keys {
			holds(t, s, key, model[key])
		}
	}
	s.Close()
}

func TestALongJournalIsEmptiedWhileWritesGoOn(t *testing.T) {
	const writers, size = 8, 256 << 10
	dir := t.TempDir()
	s := open(t, dir)
	document := func(round int) string { return fmt.Sprint(round, strings.Repeat("x", size)) }
	const rounds = checkpointBytes/size/writers + 4
	var writing sync.WaitGroup
	for writer := range writers {
		writing.Go(func() {
			for round := range rounds {
				if err := s.Put(fmt.Sprint("writer0", writer), []byte(document(round))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writing.Wait()
	for began := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(dir, fmt.Sprintf(journalName, 1))); err != nil {
			break
		} else if time.Since(began) > checkpointEvery/2 {
			t.Fatal("the first journal is still there")
		}
	}
	s.Close()
	s = open(t, dir)
	defer s.Close()
	for writer := range writers {
		holds(t, s, fmt.Sprint("writer0", writer), document(rounds-1))
	}
}

func TestATornLastWrite(t *testing.T) {
	whole := appendLine([]byte(journalHeader), &write{key: "somekey1", document: []byte("old")})
	last := appendLine(nil, &write{key: "somekey1", document: []byte("new")})
	for cut := range len(last) - 1 {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, fmt.Sprintf(journalName, 7)), append(bytes.Clone(whole), last[:cut]...), 0o666))
		s := open(t, dir)
		holds(t, s, "somekey1", "old")
		must(t, s.Put("somekey1", []byte("newer")))
		s.Close()
		s = open(t, dir)
		holds(t, s, "somekey1", "newer")
		s.Close()
	}
}

func TestDamageAndStrangers(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, fmt.Sprintf(journalName, 1))
	content := appendLine(appendLine([]byte(journalHeader), &write{key: "damaged1", document: []byte("one")}), &write{key: "sound123", document: []byte("two")})
	must(t, os.WriteFile(path, bytes.Replace(content, []byte("one"), []byte("eno"), 1), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "settings.json"), []byte("{}"), 0o666))
	var warning error
	s, err := Open(dir, func(err error) { warning = err })
	must(t, err)
	holds(t, s, "damaged1", "")
	holds(t, s, "sound123", "two")
	if !strings.Contains(fmt.Sprint(warning), path) || s.Len() != 1 || s.Put("../outside", []byte("x")) == nil {
		t.Errorf("warning %v, with %d documents", warning, s.Len())
	}
	s.Close()
	if err := s.Put("sound123", nil); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("a write after Close: %v", err)
	}
	must(t, os.WriteFile(path, []byte(headerPrefix+"2\n"), 0o666))
	if _, err := Open(dir, nil); !strings.Contains(fmt.Sprint(err), "newer version") {
		t.Errorf("a newer journal: %v", err)
	}
}

func TestAJournalSurvivesACopyAsText(t *testing.T) {
	content := appendLine([]byte(journalHeader), &write{key: "somekey1", document: []byte("kept")})
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, fmt.Sprintf(journalName, 1)), bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n")), 0o666))
	s := open(t, dir)
	defer s.Close()
	holds(t, s, "somekey1", "kept")
}

// Whatever comes before or after it, a whole line is read, and a later write outranks it.
func FuzzJournal(f *testing.F) {
	line := appendLine(nil, &write{key: "somekey1", document: []byte("kept")})
	f.Add(append([]byte(journalHeader), line...), line[:12])
	f.Add([]byte("00000000  \n"), []byte{0, 0})
	f.Add([]byte(headerPrefix+"\x00"), appendLine(nil, &write{key: "otherkey"}))
	f.Add([]byte(headerPrefix+"2"), []byte{})
	newer := regexp.MustCompile(`^kingmaker\s+journal\s+\+?0*([2-9]|1\d)`)
	f.Fuzz(func(t *testing.T, before, after []byte) {
		dir, quiet := t.TempDir(), func(error) {}
		must(t, os.WriteFile(filepath.Join(dir, fmt.Sprintf(journalName, 1)), slices.Concat(before, []byte("\n"), line, after), 0o666))
		s, err := Open(dir, quiet)
		if err != nil && newer.Match(bytes.Join(bytes.Fields(before), []byte(" "))) {
			return
		}
		must(t, err)
		holds(t, s, "somekey1", "kept")
		for key := range s.written {
			if !validKey.MatchString(key) {
				t.Errorf("read the key %q", key)
			}
		}
		must(t, s.Put("somekey1", []byte("newer")))
		s.Close()
		s, err = Open(dir, quiet)
		must(t, err)
		defer s.Close()
		holds(t, s, "somekey1", "newer")
	})
}
