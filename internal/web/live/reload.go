package live

// Reload reads a table again, after another hub that shares the storage has changed it, as
// the tabs of a published page do. Such a storage refuses to overwrite what this hub has not
// read, with [fault.Stale], and Reload must then follow.
func (h *Hub) Reload(id string) {
	l, err := h.reserve(id, func() bool { return false })
	if err != nil {
		return // it is not in memory
	}
	defer h.release(l)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timer.stop() // the other hub has charged the time
	l.setTable(nil)
	_ = l.loadLocked() // without a table its sessions are sent away, and hear why when they return
	l.trouble = nil
	l.publish()
}
