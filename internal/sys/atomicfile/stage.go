package atomicfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"
)

const (
	stageName = ".kingmaker-new"
	// journalName lists the old files that a stage does not overwrite. Once it exists the
	// stage is committed, and whoever comes to the folder next can finish moving it in.
	journalName = ".replaces.json"
)

// A Stage is a hidden place within an output folder, where its next content is built. The
// old content stays as it is until [Stage.Commit]. The folder itself is never renamed, so it
// may be the working directory or a link, and may hold the user's own files.
type Stage struct{ dir string }

// NewStage makes an empty stage for the folder dir, which the caller must have locked.
func NewStage(dir string) (Stage, error) {
	if err := Finish(dir); err != nil {
		return Stage{}, err
	}
	Stage{dir}.Discard()
	return ResumeStage(dir)
}

// ResumeStage is NewStage, but keeps the files that an interrupted writer has staged.
func ResumeStage(dir string) (Stage, error) {
	s := Stage{dir}
	if err := Finish(dir); err != nil {
		return s, err
	}
	Sweep(s.Dir())
	if err := os.MkdirAll(s.Dir(), 0o777); err != nil {
		return s, describe(s.Dir(), err)
	}
	return s, nil
}

// Dir is where to write the new files.
func (s Stage) Dir() string { return filepath.Join(s.dir, stageName) }

func (s Stage) journal() string { return filepath.Join(s.Dir(), journalName) }

// Discard removes a stage that was not committed. It does nothing after Commit, and so can be deferred.
func (s Stage) Discard() {
	if _, err := os.Lstat(s.journal()); err != nil {
		_ = os.RemoveAll(s.Dir()) // a leftover costs only space
	}
}

// Commit replaces the old files, which are paths within the folder, by the staged ones.
func (s Stage) Commit(old []string) error {
	staged, err := s.files()
	if err != nil {
		return err
	}
	var obsolete []string
	for _, path := range old {
		name, err := filepath.Rel(s.dir, path)
		if err != nil || !filepath.IsLocal(name) {
			return fmt.Errorf("cannot replace %s: it is not in %s", path, s.dir)
		}
		if _, overwritten := slices.BinarySearch(staged, name); !overwritten {
			obsolete = append(obsolete, filepath.ToSlash(name))
		}
	}
	journal, err := json.Marshal(obsolete)
	if err != nil {
		return err
	}
	if err := WriteBytes(s.journal(), journal); err != nil {
		return err
	}
	return Finish(s.dir)
}

// files lists what is staged, sorted, by paths within the stage.
func (s Stage) files() (names []string, err error) {
	err = fs.WalkDir(os.DirFS(s.Dir()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name()[0] != '.' {
			names = append(names, filepath.FromSlash(name))
		}
		return unlessGone(err)
	})
	slices.Sort(names)
	return names, err
}

// Finish completes a Commit in dir that was cut short, if there is one. Whoever reads a
// folder that is written through a stage calls it first. Each of its steps can be done twice.
func Finish(dir string) error {
	s := Stage{dir}
	if _, err := os.Lstat(s.journal()); err != nil {
		return nil
	}
	if err := s.moveIn(); err != nil {
		return fmt.Errorf("cannot finish replacing the files of %s: %w; nothing is lost, and the next command on it tries again", dir, err)
	}
	return nil
}

func (s Stage) moveIn() error {
	journal, err := os.ReadFile(s.journal())
	if err != nil {
		return unlessGone(err)
	}
	var obsolete []string
	if err := json.Unmarshal(journal, &obsolete); err != nil {
		return err
	}
	root, err := os.OpenRoot(s.dir) // a journal may have come with a folder from anywhere
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range obsolete {
		if err := unlessGone(root.Remove(filepath.FromSlash(name))); err != nil {
			return err
		}
	}
	staged, err := s.files()
	if err != nil {
		return err
	}
	for _, name := range staged {
		path := filepath.Join(s.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := unlessGone(robustio.Rename(filepath.Join(s.Dir(), name), path)); err != nil {
			return err
		}
		syncDir(filepath.Dir(path))
	}
	return os.RemoveAll(s.Dir())
}

// unlessGone forgives the absence of a file that an earlier attempt has dealt with.
func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
