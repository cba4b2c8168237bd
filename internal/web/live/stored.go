package live

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// load reads the table from the store, unless that has been done.
func (l *liveTable) load() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.loadLocked()
}

func (l *liveTable) loadLocked() error {
	if l.table != nil {
		return nil
	}
	content, err := l.hub.Storage.Get(l.id)
	if errors.Is(err, fs.ErrNotExist) {
		return noTable()
	}
	var t *table.Table
	if err == nil {
		t, err = table.Decode(content, l.hub.Catalog)
	}
	if err == nil && t.ID != l.id {
		err = errors.New("it holds another table")
	}
	if err != nil && fault.Of(err).Code == fault.UnknownGame {
		return err
	} else if err != nil {
		l.hub.Warn(fmt.Errorf("cannot resume the game in %s: %w", l.hub.Storage.Path(l.id), err))
		return fault.StorageFailed.Because("the game cannot be read; the server's output says why")
	}
	l.saved = content
	l.setTable(t)
	l.list()
	return nil
}

// begin stores a new table.
func (l *liveTable) begin(t *table.Table) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.setTable(t)
	if err := l.write(t.Encode()); err != nil {
		l.setTable(nil)
		return err
	}
	l.list()
	return nil
}

// save stores a game that the table has replaced, if any, and then the table. If it
// cannot, it puts the table back as it was.
func (l *liveTable) save(kept *table.Copy) (err error) {
	if kept != nil {
		err = l.hub.keep(kept)
	}
	var content []byte
	if len(l.table.Members) > 0 {
		content = l.table.Encode()
	}
	if err == nil && !bytes.Equal(content, l.saved) {
		err = l.write(content)
	}
	if err != nil {
		before, damage := table.Decode(l.saved, l.hub.Catalog)
		if damage != nil {
			before = nil
		}
		l.setTable(before)
	} else if content == nil {
		l.setTable(nil)
	}
	return err
}

// expire deletes a table, unless somebody has come to look at it.
func (l *liveTable) expire() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.table == nil {
		_ = l.write(nil) // it has warned, and the next sweep tries again
	}
}

// write stores the table's new form, or with none deletes it.
func (l *liveTable) write(content []byte) error {
	if l.table == nil || !l.table.Temporary {
		if err := l.hub.put(l.id, content); err != nil {
			return err
		}
	}
	l.saved = content
	return nil
}

func (h *Hub) keep(kept *table.Copy) error {
	if err := h.checkRoomToStore(); err != nil {
		return err
	}
	return h.put(kept.ID, kept.Content)
}

func (h *Hub) checkRoomToStore() error {
	if h.Storage.Len() >= h.MaxStored {
		return fault.ServerFull.Because("%d games are stored", h.MaxStored)
	}
	return nil
}

func (h *Hub) put(id string, content []byte) error {
	return fault.OfStorage(h.Storage.Put(id, content), "game", h.Warn)
}

func (l *liveTable) setTable(t *table.Table) {
	l.table = t
	l.loaded.Store(t != nil)
}
