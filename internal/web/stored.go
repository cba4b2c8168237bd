package web

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// load reads the table from the store, unless that has been done.
func (l *live) load() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.table != nil {
		return nil
	}
	content, err := l.server.store.Get(l.id)
	if errors.Is(err, fs.ErrNotExist) {
		return noTable()
	}
	var t *table.Table
	if err == nil {
		t, err = table.Decode(content, l.server.config.Catalog)
	}
	if err == nil && t.ID != l.id {
		err = errors.New("it holds another table")
	}
	if err != nil {
		l.server.config.Warn(fmt.Errorf("cannot resume the game in %s: %w", l.server.store.Path(l.id), err))
		return fault.StorageFailed.Because("the game cannot be read; the server's output says why")
	}
	l.saved = content
	l.setTable(t)
	return nil
}

// begin stores a new table.
func (l *live) begin(t *table.Table, temporary bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.temporary = temporary
	content, err := t.Encode()
	if err == nil {
		err = l.write(content)
	}
	if err == nil {
		l.setTable(t)
		l.list()
	}
	return err
}

// save puts the table back as it was if it cannot be stored.
func (l *live) save() (err error) {
	var content []byte
	if len(l.table.Members) > 0 {
		content, err = l.table.Encode()
	}
	if err == nil && !bytes.Equal(content, l.saved) {
		err = l.write(content)
	}
	if err != nil {
		before, damage := table.Decode(l.saved, l.server.config.Catalog)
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
func (l *live) expire() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.table == nil {
		_ = l.write(nil) // it has warned, and the next sweep tries again
	}
}

// write stores the table's new form, or with none deletes it.
func (l *live) write(content []byte) error {
	if !l.temporary {
		if err := l.server.store.Put(l.id, content); err != nil {
			l.server.config.Warn(fmt.Errorf("cannot store a game: %w", err))
			return fault.StorageFailed.Because("the game cannot be stored; the server's output says why")
		}
	}
	l.saved = content
	return nil
}

func (l *live) setTable(t *table.Table) {
	l.table = t
	l.loaded.Store(t != nil)
}
