package store

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"time"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

const (
	maxBatch = 1024
	// The journal is emptied when it is this long, or this old.
	checkpointBytes = 32 << 20
	checkpointEvery = time.Minute
)

// commit serves the writers until Close.
func (s *Store) commit() {
	defer close(s.closed)
	ticker := time.NewTicker(checkpointEvery)
	defer ticker.Stop()
	var checkpoint chan struct{} // nil unless one is under way
	for batch := []*write(nil); ; {
		due := false
		select {
		case w := <-s.writes:
			batch = append(batch[:0], w)
			for len(batch) < maxBatch && len(s.writes) > 0 {
				batch = append(batch, <-s.writes)
			}
			s.append(batch)
			due = s.journal.size >= checkpointBytes
		case <-ticker.C:
			due = true
		case <-checkpoint:
			checkpoint = nil
		case <-s.closing:
			if checkpoint != nil {
				<-checkpoint
			}
			s.journal.seal()
			return
		}
		if due && checkpoint == nil {
			checkpoint = make(chan struct{})
			go s.checkpoint(s.journal.seal(), checkpoint)
		}
	}
}

func (s *Store) append(batch []*write) {
	err := s.journal.append(batch)
	if err == nil {
		s.mu.Lock()
		for _, w := range batch {
			s.remember(w)
		}
		s.mu.Unlock()
	}
	for _, w := range batch {
		w.done <- err
	}
}

// checkpoint brings the documents' files up to date, and then deletes the journals
// up to a number. Cut short, it leaves them all for the next time.
func (s *Store) checkpoint(sealed int, done chan<- struct{}) {
	defer close(done)
	s.mu.Lock()
	recent := maps.Clone(s.recent)
	s.mu.Unlock()
	for key, w := range recent {
		select {
		case <-s.closing:
			return
		default:
		}
		if err := s.settle(w); err != nil {
			s.warn(err)
			return
		}
		s.mu.Lock()
		if s.recent[key] == w {
			delete(s.recent, key)
		}
		s.mu.Unlock()
	}
	if err := removeJournals(s.dir, sealed); err != nil {
		s.warn(err)
	}
}

func (s *Store) settle(w *write) error {
	if len(w.document) > 0 {
		return atomicfile.WriteSecret(s.Path(w.key), w.document)
	}
	if err := os.Remove(s.Path(w.key)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
