package dirlock

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// TakeFile gives one process at a time the right to write a file, which need not exist in its
// folder yet. The lock is a hidden file beside it, which release removes.
//
// A symbolic link is locked with the file that it leads to, since a writer may change either.
func TakeFile(path string) (release func(), err error) {
	if release, err = takeName(path); err != nil {
		return nil, err
	}
	info, err := os.Lstat(path)
	target, targetErr := filepath.EvalSymlinks(path)
	if err != nil || targetErr != nil || info.Mode()&os.ModeSymlink == 0 {
		return release, nil
	}
	releaseLink := release
	releaseTarget, err := takeName(target)
	if err != nil {
		releaseLink()
		return nil, err
	}
	return func() { releaseTarget(); releaseLink() }, nil
}

func takeName(path string) (release func(), err error) {
	// The name is cut short to fit any file system, and the checksum keeps long ones apart. It
	// ignores case, as some file systems do.
	base := filepath.Base(path)
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%.50s.%08x%s", base, crc32.ChecksumIEEE([]byte(strings.ToLower(base))), Name))
	for {
		lock := flock.New(name)
		taken, err := lock.TryLock()
		if err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", path, err)
		}
		if !taken {
			return nil, fmt.Errorf("%s is in use by another process: stop that one, or choose another file", path)
		}
		if !wasRemoved(lock) {
			return func() {
				err := os.Remove(name)
				_ = lock.Unlock()
				if err != nil { // Windows removes no file that is open
					_ = os.Remove(name)
				}
			}, nil
		}
		_ = lock.Unlock()
	}
}

// wasRemoved reports whether the last holder removed the lock's file after this process had opened it.
func wasRemoved(lock *flock.Flock) bool {
	held, err := lock.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(lock.Path())
	return os.IsNotExist(err) || err == nil && !os.SameFile(held, named)
}
