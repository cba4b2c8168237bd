// Package atomicfile writes files that are whole or absent: under a temporary
// name, synced, and then renamed. A [Stage] does the same for the files of a folder together.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// tempPattern matches the temporary names, which readers of a folder pass over.
const tempPattern = ".*.partial"

// ErrHeldOpen is in the error of a write whose content was whole, but could not take the place of
// the earlier file. On Windows that is what a program that has the file open does.
var ErrHeldOpen = errors.New("if another program has it open, close it there")

// Write replaces the file at path by what fill writes, making its folder if
// need be. After an error, an earlier file at path is as it was.
func Write(path string, fill func(io.Writer) error) error { return write(path, 0o666, fill) }

func write(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	if earlier, err := os.Stat(path); err == nil {
		mode &= earlier.Mode().Perm() | 0o600 // a private file stays private
	}
	file, err := createTemp(path, mode)
	if err != nil {
		return err
	}
	temp := file.Name()
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err = fill(buffered); err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		// On Windows this fails while a reader or a virus scanner has either file open.
		err = robustio.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to report
		return describe(path, err)
	}
	syncDir(filepath.Dir(path))
	return nil
}

func createTemp(path string, mode fs.FileMode) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() || path == "" || os.IsPathSeparator(path[len(path)-1]) {
		return nil, fmt.Errorf("cannot write %s: it is a folder or a device, not a file", path)
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, describe(path, err)
	}
	temp := filepath.Join(dir, fmt.Sprintf(".%016x.partial", rand.Uint64()))
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, describe(path, err)
	}
	return file, nil
}

// Check reports why Write could not begin, so that long work can fail before it
// starts and not after.
func Check(path string) error {
	file, err := createTemp(path, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// WriteBytes is Write for content that is at hand.
func WriteBytes(path string, content []byte) error { return write(path, 0o666, from(content)) }

// WriteSecret is WriteBytes for a file that no other user may read, even for a moment.
func WriteSecret(path string, content []byte) error { return write(path, 0o600, from(content)) }

func from(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

// Sweep removes the temporary files that a killed process left in dir. The
// caller must be the only one who writes there.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir) // a leftover costs only space
	for _, entry := range entries {
		if match, _ := filepath.Match(tempPattern, entry.Name()); match {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// syncDir makes a rename durable, on the systems that can sync a folder.
func syncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// describe names the file that the user asked for, not the temporary one.
func describe(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok && filepath.Dir(cause.Path) == filepath.Dir(path) {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = fmt.Errorf("%w; %w", cause.Err, ErrHeldOpen)
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
