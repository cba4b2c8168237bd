package arena

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
)

// syncInterval bounds what a power cut can take. A killed process loses only the
// rounds that it had not yet counted.
const syncInterval = time.Second

// ErrCannotResume is wrapped by the error for a [Tournament.File] that holds
// something other than the start of that tournament. The file is left as it was.
var ErrCannotResume = errors.New("cannot resume")

// An archive is a tournament's file of games. It is the only record, so the totals
// cannot disagree with it. It grows by whole rounds.
type archive struct {
	path     string
	settings []setting
	unlock   func()
	file     *os.File // nil until there is a round to add
	size     int64    // of the whole rounds
	synced   time.Time
}

// openArchive takes the tournament's file, and counts the rounds already in it.
func openArchive(ctx context.Context, t Tournament, y *tally) (_ *archive, err error) {
	a := &archive{path: t.File, settings: t.settings()}
	if info, err := os.Stat(a.path); err == nil && !info.Mode().IsRegular() {
		return nil, a.describe(errors.New("it is a folder or a device, not a file"))
	}
	if err := os.MkdirAll(filepath.Dir(a.path), 0o777); err != nil {
		return nil, a.describe(err)
	}
	if a.unlock, err = dirlock.TakeFile(a.path); err != nil {
		return nil, err
	}
	if !t.Overwrite {
		if err := a.resume(ctx, t, y); err != nil {
			return nil, errors.Join(err, a.close())
		}
	}
	return a, nil
}

func (a *archive) resume(ctx context.Context, t Tournament, y *tally) error {
	file, err := os.Open(a.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	err = a.read(ctx, file, t, y)
	for _, pairing := range y.Pairings {
		if err == nil && pairing.Games-len(t.Game.Rules.Seats()) >= t.Games {
			err = fmt.Errorf("it has %d games to a match, more than the %d asked for", pairing.Games, t.Games)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("%w %s: %w", ErrCannotResume, a.path, err)
	}
	return a.reopen()
}

// read counts the whole rounds, and measures them.
func (a *archive) read(ctx context.Context, file io.Reader, t Tournament, y *tally) error {
	scanner := bufio.NewScanner(file)
	scanner.Buffer(nil, pgn.MaxBytes)
	scanner.Split(splitGames)
	var r round
	var offset int64
	for number, line := 1, 1; ctx.Err() == nil && scanner.Scan(); number++ {
		text := bytes.ReplaceAll(scanner.Bytes(), []byte("\r\n"), []byte("\n"))
		entry, err := pgn.NewReader(bytes.NewReader(text), a.path, t.Game.Rules).Scan()
		if err != nil {
			return errForeign
		}
		if number == 1 {
			if err := checkSettings(a.settings, entry.Tags); err != nil {
				return err
			}
		}
		if err := y.readGame(&r, entry, t.Game.Rules); err != nil {
			return fmt.Errorf("game %d, line %d: %w", number, line, err)
		}
		offset, line = offset+int64(len(scanner.Bytes())), line+bytes.Count(text, []byte("\n"))
		if len(r.games) == len(t.Game.Rules.Seats()) {
			if counted, err := y.add(r); !counted {
				return errors.Join(fmt.Errorf("game %d ends a round that cannot count", number), err)
			}
			a.size, r = offset, round{}
		}
	}
	switch err := scanner.Err(); {
	case !errors.Is(err, errForeign) && !errors.Is(err, bufio.ErrTooLong):
		return err
	case offset > 0:
		return errors.New("its end was not written by a match")
	}
	return errForeign
}

// reopen makes ready to add to the file, and drops a round that was cut short.
func (a *archive) reopen() (err error) {
	if a.file, err = os.OpenFile(a.path, os.O_WRONLY, 0); err == nil {
		err = a.file.Truncate(a.size)
	}
	return a.describe(err)
}

func (a *archive) save(y *tally, r round) error {
	if a.size == 0 {
		return a.add(y.appendRound(nil, r, a.settings))
	}
	return a.add(y.appendRound(nil, r, nil))
}

// add appends text. An earlier file is replaced only now, when there is something
// to put in its place.
func (a *archive) add(text []byte) error {
	if a.file == nil {
		if err := atomicfile.WriteBytes(a.path, text); err != nil {
			return err
		}
		a.size = int64(len(text))
		return a.reopen()
	}
	if _, err := a.file.WriteAt(text, a.size); err != nil {
		_ = a.file.Truncate(a.size) // or else resuming will
		return a.describe(err)
	}
	a.size += int64(len(text))
	if time.Since(a.synced) < syncInterval {
		return nil
	}
	a.synced = time.Now()
	return a.describe(a.file.Sync())
}

func (a *archive) close() (err error) {
	if a.file != nil {
		err = errors.Join(a.file.Sync(), a.file.Close())
	}
	a.unlock()
	return a.describe(err)
}

func (a *archive) describe(err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", a.path, err)
}
