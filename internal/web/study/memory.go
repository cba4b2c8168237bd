package study

import (
	"slices"
	"sync"
)

// The most studies, and bytes of their files, that stay in memory while nobody uses them.
const maxOpen, maxOpenBytes = 64, 4 * MaxFile

// A slot is a study's place in memory. Each has its own lock, so that a slow one holds up no other.
type slot struct {
	id          string
	users, size int

	mu    sync.Mutex // no search runs under it
	study *study     // nil until it is read
}

// hold gives some work a study's slot to itself.
func (l *Library) hold(id string, work func(*slot) error) error {
	l.mu.Lock()
	held := &slot{id: id}
	if i := slices.IndexFunc(l.open, func(other *slot) bool { return other.id == id }); i >= 0 {
		held = l.open[i]
		l.open = slices.Delete(l.open, i, i+1)
	}
	l.open = append(l.open, held)
	held.users++
	l.mu.Unlock()

	held.mu.Lock()
	defer held.mu.Unlock()
	defer l.release(held)
	return work(held)
}

// release also drops the slots that are empty or too many.
func (l *Library) release(held *slot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if held.users, held.size = held.users-1, 0; held.study != nil {
		held.size = len(held.study.file.Text)
	}
	count, bytes := 0, 0
	for i, s := range slices.Backward(l.open) {
		if s.size > 0 {
			count, bytes = count+1, bytes+s.size
		}
		if s.users == 0 && (s.size == 0 || count > maxOpen || count > 1 && bytes > maxOpenBytes) {
			l.open = slices.Delete(l.open, i, i+1)
		}
	}
}

// with lends a study to some work.
func with[T any](l *Library, id string, work func(*study) (T, error)) (result T, err error) {
	err = l.hold(id, func(held *slot) (err error) {
		if held.study == nil {
			held.study, err = l.load(id)
		}
		if err == nil {
			result, err = work(held.study)
		}
		return err
	})
	return result, err
}

// place gives a study its place in memory, or with nil takes it away.
func (l *Library) place(id string, s *study) {
	_ = l.hold(id, func(held *slot) error {
		held.study = s
		return nil
	})
}

// Forget drops from memory the study that a key belongs to, after another library that shares
// the storage has written that key.
func (l *Library) Forget(key string) { l.place(key[:min(len(key), idLength)], nil) }
