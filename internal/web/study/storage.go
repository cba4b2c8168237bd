package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// A Storage keeps documents, each one line of JSON, by keys of letters and digits. A study's
// file is under its id, and each game that has changed or been added under the id and its serial number.
type Storage interface {
	// Get fails with [fs.ErrNotExist] if there is no document.
	Get(key string) ([]byte, error)
	// Put deletes the key if the document is empty. A [fault.Error] reaches the client.
	Put(key string, document []byte) error
	Has(key string) bool
	Keys(prefix string) ([]string, error)
}

// version is that of the stored form.
const version = 1

// An id is all that it takes to open a study, and has 100 random bits.
const idLength = 20

var validID = regexp.MustCompile(fmt.Sprintf(`^[a-z0-9]{%d}$`, idLength))

// A storedFile never changes.
type storedFile struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	Name    string `json:"name"`
	Text    string `json:"text"`
}

// A storedGame is what has been added to one game of a file.
type storedGame struct {
	// Text is empty while the game is as the file has it.
	Text   string        `json:"text,omitempty"`
	Review *storedReview `json:"review,omitempty"`
	Undos  history       `json:"undos,omitempty"`
	Redos  history       `json:"redos,omitempty"`
}

func (l *Library) load(id string) (*study, error) {
	var file storedFile
	err := fs.ErrNotExist
	if validID.MatchString(id) {
		err = l.get(id, &file)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.NotFound.Because("there is no such study")
	}
	var s *study
	if err == nil {
		s, err = l.resume(id, file)
	}
	if err != nil && fault.Of(err).Code != fault.UnknownGame {
		l.Warn(fmt.Errorf("cannot read the study %s: %w", id, err))
		return nil, fault.StorageFailed.Because("the study cannot be read; the server's output says why")
	}
	return s, err
}

func (l *Library) resume(id string, file storedFile) (*study, error) {
	if file.Version != version {
		return nil, fmt.Errorf("it has format version %d, and this Kingmaker reads %d", file.Version, version)
	}
	d, err := l.Catalog.Find(file.Game)
	if err != nil {
		return nil, fault.UnknownGame.Because("%.80s", file.Game)
	}
	s, err := newStudy(l, id, d, file)
	if err != nil {
		return nil, err
	}
	keys, err := l.Storage.Keys(id)
	if err != nil {
		return nil, err
	}
	var serials []int
	for _, key := range keys {
		if serial, err := strconv.Atoi(key[idLength:]); err == nil && serial > 0 {
			serials = append(serials, serial)
		}
	}
	slices.Sort(serials)
	filed := len(s.games)
	for _, serial := range serials {
		var stored storedGame
		if err := l.get(s.key(serial), &stored); err != nil {
			return nil, fmt.Errorf("game %d: %w", serial, err)
		}
		number := serial
		if serial > filed {
			s.games = append(s.games, entry{serial: serial})
			number = len(s.games)
		}
		s.set(number, stored)
	}
	return s, nil
}

func (s *study) key(serial int) string { return s.id + strconv.Itoa(serial) }

// store changes a game. If it fails, nothing has changed.
func (s *study) store(number int, stored storedGame) error {
	err := s.storeAgainIfLost()
	if err == nil {
		err = s.library.put(s.key(s.games[number-1].serial), stored)
	}
	if err == nil {
		s.set(number, stored)
	}
	return err
}

// storeAgainIfLost is for a browser whose storage has been cleared while the study was open.
func (s *study) storeAgainIfLost() error {
	if s.library.Storage.Has(s.id) {
		return nil
	}
	for _, e := range s.games {
		if e.stored.Text != "" || e.stored.Review != nil {
			if err := s.library.put(s.key(e.serial), e.stored); err != nil {
				return err
			}
		}
	}
	return s.library.put(s.id, s.file)
}

// delete takes the file last, so that a deletion which is cut short can be repeated.
func (l *Library) delete(id string) error {
	if !validID.MatchString(id) {
		return nil
	}
	return l.hold(id, func(held *slot) error {
		held.study = nil
		keys, err := l.Storage.Keys(id)
		if err != nil {
			return l.failure(err)
		}
		slices.Sort(keys)
		for _, key := range slices.Backward(keys) {
			if err := l.failure(l.Storage.Put(key, nil)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *Library) get(key string, into any) error {
	document, err := l.Storage.Get(key)
	if err != nil {
		return err
	}
	return json.Unmarshal(document, into)
}

func (l *Library) put(key string, value any) error {
	document, err := json.Marshal(value)
	if err == nil {
		err = l.Storage.Put(key, document)
	}
	return l.failure(err)
}

func (l *Library) failure(err error) error { return fault.OfStorage(err, "study", l.Warn) }
