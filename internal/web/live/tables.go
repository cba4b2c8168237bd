package live

import (
	"time"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

func noTable() error { return fault.NotFound.Because("there is no such table") }

// use returns a table, from the disk if it is not in memory. It stays there until
// the caller releases it.
func (h *Hub) use(id string) (*liveTable, error) {
	l, err := h.reserve(id, func() bool { return h.Storage.Has(id) })
	if err != nil {
		return nil, err
	}
	if err := l.load(); err != nil {
		h.release(l)
		return nil, err
	}
	return l, nil
}

// reserve gives a table its place in memory, if it has one or is wanted.
func (h *Hub) reserve(id string, wanted func() bool) (*liveTable, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.tables[id] == nil {
		if !wanted() {
			return nil, noTable()
		}
		if len(h.tables) >= h.MaxInMemory && !h.evictOldest() {
			return nil, fault.ServerFull.Because("%d tables are in use", len(h.tables))
		}
		h.tables[id] = &liveTable{hub: h, id: id, hostSeen: time.Now(), timer: turnTimer{returned: map[int]bool{}}}
	}
	h.tables[id].users++
	return h.tables[id], nil
}

func (h *Hub) release(l *liveTable) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if l.users, l.used = l.users-1, time.Now(); l.users == 0 && !l.loaded.Load() {
		delete(h.tables, l.id)
	}
}

func (h *Hub) evictOldest() bool {
	var oldest *liveTable
	for _, l := range h.tables {
		if l.users == 0 && (oldest == nil || l.used.Before(oldest.used)) {
			oldest = l
		}
	}
	if oldest != nil {
		delete(h.tables, oldest.id)
	}
	return oldest != nil
}

// Wake reads a table into memory, which lists it if it is a listed room.
func (h *Hub) Wake(id string) {
	if l, err := h.use(id); err == nil { // otherwise it has warned
		h.release(l)
	}
}

// Evict takes out of memory the tables that nobody has used since a time.
func (h *Hub) Evict(since time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for id, l := range h.tables {
		if l.users == 0 && l.used.Before(since) {
			delete(h.tables, id)
		}
	}
}

// Expire deletes a stored table, unless it is in memory.
func (h *Hub) Expire(id string) {
	if l, err := h.reserve(id, func() bool { return h.ctx.Err() == nil }); err == nil {
		l.expire()
		h.release(l)
	}
}

// Len counts the tables in memory.
func (h *Hub) Len() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.tables)
}
