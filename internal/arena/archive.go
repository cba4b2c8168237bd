package arena

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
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
	file     *os.File // nil until there is a round to append
	size     int64    // 0 until there is a round
	gap      string   // the line ends that the file lacks before another game
	synced   time.Time
	// inherited says that the file is still the one that was resumed. That may have other
	// names, by hard links, under which another match appends to it, so this one takes a copy.
	inherited bool
}

// openArchive counts the rounds that are already in the tournament's file.
func openArchive(ctx context.Context, t Tournament, y *tally) (*archive, error) {
	a := &archive{path: t.File, settings: t.settings()}
	if t.Overwrite {
		return a, nil
	}
	return a, a.resume(ctx, t, y)
}

func (a *archive) save(y *tally, r round) error {
	if a.size == 0 {
		return a.add(y.appendRound(nil, r, a.settings))
	}
	return a.add(y.appendRound([]byte(a.gap), r, nil))
}

// add appends text. The first round is written whole or not at all. An earlier file is
// replaced only then, when there is something to put in its place.
func (a *archive) add(text []byte) (err error) {
	if a.size == 0 {
		err = atomicfile.WriteBytes(a.path, text)
		a.size = int64(len(text))
		return err
	}
	if len(text) == 0 {
		return nil
	}
	if a.inherited {
		if err := a.rewrite(func(file io.Reader) io.Reader { return io.LimitReader(file, a.size) }); err != nil {
			return err
		}
	}
	if a.file == nil {
		if a.file, err = os.OpenFile(a.path, os.O_WRONLY, 0); err != nil {
			return a.describe(err)
		}
	}
	if _, err := a.file.WriteAt(text, a.size); err != nil {
		_ = a.file.Truncate(a.size) // or else resuming will
		return a.describe(err)
	}
	a.size, a.gap = a.size+int64(len(text)), ""
	if time.Since(a.synced) < syncInterval {
		return nil
	}
	a.synced = time.Now()
	return a.describe(a.file.Sync())
}

// rewrite replaces the file by what keep reads from it.
func (a *archive) rewrite(keep func(file io.Reader) io.Reader) error {
	target, err := filepath.EvalSymlinks(a.path)
	if err != nil {
		return err
	}
	a.inherited = false
	return atomicfile.Write(target, func(w io.Writer) error {
		file, err := os.OpenFile(target, os.O_RDWR, 0) // so that a file that is read-only stays as it is
		if err != nil {
			return err
		}
		defer file.Close()
		a.size, err = io.Copy(w, keep(file))
		return err
	})
}

func (a *archive) close() (err error) {
	if a.file != nil {
		err = errors.Join(a.file.Sync(), a.file.Close())
	}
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
