// Package store keeps small documents by key, durably, for many writers at once.
//
// A write is appended to a journal, where all that wait share one sync. From time to
// time the newest version of each document is copied to a file of its own, and the
// journal that held it is deleted. The files hold names and the hashes of secrets, so only their
// owner may read them, whoever may enter the folder.
//
// A journal is named journal-N.log. After the line "kingmaker journal 1" it has a line for each
// write: the CRC-32 of the rest of the line, the key, and the whole document, or nothing if that
// was deleted. It outranks the documents' files, and a torn or damaged line is passed over. A
// journal of a newer version keeps the store from opening.
//
// A document's file is KEY.table. The server keeps a table there as a line of JSON, with its
// version, which is 1, and its game, start, moves, seats, members, clock and settings. Studies
// have a store of their own in studies/. There a study's id names its version, its game, and the
// name and text of its file as it came. The id with a game's serial after it names that game's
// changed text, its review, and the texts that Undo and Redo lead to.
package store

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
)

// extension sets the documents apart from any other files in the folder.
const extension = ".table"

// validKey keeps a key from naming any other file.
var validKey = regexp.MustCompile(`^[a-z0-9]{8,32}$`)

// A Store is a folder, held by one process. It is safe for concurrent use, but the
// writes of one key must follow one another.
type Store struct {
	dir     string
	warn    func(error)
	release func()

	writes  chan *write
	closing chan struct{}
	closed  chan struct{}
	journal journal // the committer's own

	mu      sync.Mutex
	written map[string]time.Time // when each document was
	sizes   map[string]int64
	bytes   int64             // the sum of sizes
	recent  map[string]*write // those whose own file is out of date
}

// A write with no document deletes its key.
type write struct {
	key      string
	document []byte
	done     chan error
}

// Open takes a folder, and recovers what a killed process left in it. warn hears of
// damage, and of failures in the background.
func Open(dir string, warn func(error)) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the folder for games: %w", err)
	}
	release, err := dirlock.Take(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{
		dir: dir, warn: warn, release: release,
		writes: make(chan *write, maxBatch), closing: make(chan struct{}), closed: make(chan struct{}),
		journal: journal{dir: dir}, written: map[string]time.Time{}, sizes: map[string]int64{}, recent: map[string]*write{},
	}
	if err := s.recover(); err != nil {
		release()
		return nil, err
	}
	go s.commit()
	return s, nil
}

func (s *Store) recover() error {
	// A lock that is already there can be taken even in a read-only folder.
	if err := atomicfile.Check(filepath.Join(s.dir, fmt.Sprintf(journalName, 1))); err != nil {
		return err
	}
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		key, isDocument := strings.CutSuffix(entry.Name(), extension)
		isDocument = isDocument && validKey.MatchString(key)
		_, isJournal := journalNumber(entry.Name())
		info, err := entry.Info()
		if err != nil || !isDocument && !isJournal {
			continue
		}
		if isDocument {
			s.written[key] = info.ModTime()
			s.resize(key, info.Size())
		}
		if info.Mode().IsRegular() && info.Mode()&0o077 != 0 {
			_ = os.Chmod(filepath.Join(s.dir, entry.Name()), 0o600) // not every file system has modes
		}
	}
	return s.journal.replay(entries, s.remember, s.warn)
}

func (s *Store) remember(w *write) {
	s.recent[w.key], s.written[w.key] = w, time.Now()
	s.resize(w.key, int64(len(w.document)))
	if len(w.document) == 0 {
		delete(s.written, w.key)
		delete(s.sizes, w.key)
	}
}

func (s *Store) resize(key string, size int64) {
	s.bytes += size - s.sizes[key]
	s.sizes[key] = size
}

// Path is the file of a key.
func (s *Store) Path(key string) string { return filepath.Join(s.dir, key+extension) }

// Get returns a document, which must not be changed, or [fs.ErrNotExist].
func (s *Store) Get(key string) ([]byte, error) {
	s.mu.Lock()
	_, exists := s.written[key]
	w := s.recent[key]
	s.mu.Unlock()
	switch {
	case !exists:
		return nil, fs.ErrNotExist
	case w != nil:
		return w.document, nil
	}
	return os.ReadFile(s.Path(key))
}

// Put returns once a document is on the disk, and keeps the slice. The document is
// one line of text; an empty one deletes the key.
func (s *Store) Put(key string, document []byte) error {
	if !validKey.MatchString(key) {
		return fmt.Errorf("%q is not a key", key)
	}
	w := &write{key, document, make(chan error, 1)}
	select {
	case s.writes <- w:
	case <-s.closed:
	}
	select {
	case err := <-w.done:
		return err
	case <-s.closed:
		select {
		case err := <-w.done:
			return err
		default:
			return fs.ErrClosed
		}
	}
}

// Has reports whether there is a document.
func (s *Store) Has(key string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, exists := s.written[key]
	return exists
}

// Len counts the documents.
func (s *Store) Len() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.written)
}

// Bytes is the size of all documents together.
func (s *Store) Bytes() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.bytes
}

// Keys lists those that begin with a prefix.
func (s *Store) Keys(prefix string) []string {
	return slices.DeleteFunc(s.Since(time.Time{}), func(key string) bool { return !strings.HasPrefix(key, prefix) })
}

// Before lists the keys that were last written before a time.
func (s *Store) Before(limit time.Time) []string { return s.keys(limit.After) }

// Since lists the keys that were last written after a time.
func (s *Store) Since(limit time.Time) []string { return s.keys(limit.Before) }

func (s *Store) keys(wanted func(written time.Time) bool) (keys []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, written := range s.written {
		if wanted(written) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Close frees the folder. What is still in the journal stays there for the next Open.
func (s *Store) Close() {
	close(s.closing)
	<-s.closed
	s.release()
}
