package web

import (
	"time"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

func noTable() error { return fault.NotFound.Because("there is no such table") }

// use returns a table, from the disk if it is not in memory. It stays there until
// the caller releases it.
func (s *Server) use(id string) (*live, error) {
	l, err := s.reserve(id, func() bool { return s.store.Has(id) })
	if err != nil {
		return nil, err
	}
	if err := l.load(); err != nil {
		s.release(l)
		return nil, err
	}
	return l, nil
}

// reserve gives a table its place in memory, if it has one or is wanted.
func (s *Server) reserve(id string, wanted func() bool) (*live, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tables[id] == nil {
		if !wanted() {
			return nil, noTable()
		}
		if len(s.tables) >= s.limits.inMemory && !s.evictOldest() {
			return nil, fault.ServerFull.Because("%d tables are in use", len(s.tables))
		}
		s.tables[id] = &live{server: s, id: id, hostSeen: time.Now(), timer: turnTimer{returned: map[int]bool{}}}
	}
	s.tables[id].users++
	return s.tables[id], nil
}

func (s *Server) release(l *live) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.users, l.used = l.users-1, time.Now(); l.users == 0 && !l.loaded.Load() {
		delete(s.tables, l.id)
	}
}

func (s *Server) evictOldest() bool {
	var oldest *live
	for _, l := range s.tables {
		if l.users == 0 && (oldest == nil || l.used.Before(oldest.used)) {
			oldest = l
		}
	}
	if oldest != nil {
		delete(s.tables, oldest.id)
	}
	return oldest != nil
}

// relistRooms reads the listed rooms that have changed in the last day, so that friends
// find them after a restart as they did before it.
func (s *Server) relistRooms() {
	for _, id := range s.store.Since(time.Now().Add(-24 * time.Hour)) {
		if content, err := s.store.Get(id); err != nil || !table.IsListed(content) {
			continue
		}
		if l, err := s.use(id); err == nil { // otherwise it has warned
			s.release(l)
		}
	}
}

// sweep takes idle tables out of memory, and forgotten ones off the disk.
func (s *Server) sweep(now time.Time) {
	s.mu.Lock()
	for id, l := range s.tables {
		if l.users == 0 && now.Sub(l.used) > s.limits.idle {
			delete(s.tables, id)
		}
	}
	s.mu.Unlock()
	for _, id := range s.store.Before(now.Add(-s.limits.kept)) {
		if l, err := s.reserve(id, func() bool { return s.ctx.Err() == nil }); err == nil {
			l.expire()
			s.release(l)
		}
	}
}
