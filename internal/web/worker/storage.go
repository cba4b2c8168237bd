package worker

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// A Storage keeps documents in the browser. Each tab has a worker of its own, and all share them.
type Storage interface {
	// Get returns nil if there is no document.
	Get(key string) ([]byte, error)
	// Put deletes the key if the document is empty. It fails with [ErrChanged] rather than
	// replace a version that this worker has not read, and then calls [Worker.Changed].
	Put(key string, document []byte) error
	Keys(prefix string) ([]string, error)
}

// ErrChanged says that another tab has written a document first.
var ErrChanged = errors.New("another tab has changed it")

// Keys begin with these. What a browser has stored under them must go on opening.
const tablePrefix, studyPrefix = "table/", "study/"

// Changed tells the worker that another tab has written a key. It never waits.
func (w *Worker) Changed(key string) {
	if id, found := strings.CutPrefix(key, tablePrefix); found {
		go w.hub.Reload(id)
	} else {
		go w.studies.Forget(strings.TrimPrefix(key, studyPrefix))
	}
}

// A section is the documents whose keys have one prefix, as tables and studies need them.
type section struct {
	host   Host
	prefix string
}

func (s section) Path(key string) string { return s.prefix + key }

// Has leaves a failure for Get or Put to report, since the page forgets what is said not to be there.
func (s section) Has(key string) bool {
	keys, err := s.Keys(key)
	return err != nil || slices.Contains(keys, key)
}

// Len leaves a failure for Put to report.
func (s section) Len() int {
	keys, _ := s.Keys("")
	return len(keys)
}

func (s section) Get(key string) ([]byte, error) {
	document, err := s.host.Get(s.Path(key))
	if err == nil && document == nil {
		err = fs.ErrNotExist
	}
	return document, err
}

func (s section) Put(key string, document []byte) error {
	err := s.host.Put(s.Path(key), document)
	if errors.Is(err, ErrChanged) {
		return fault.Stale.Because("%v", err)
	}
	return err
}

func (s section) Keys(prefix string) ([]string, error) {
	keys, err := s.host.Keys(s.Path(prefix))
	for i, key := range keys {
		keys[i] = strings.TrimPrefix(key, s.prefix)
	}
	return keys, err
}
