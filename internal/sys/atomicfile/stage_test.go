package atomicfile

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

type files map[string]string

func (f files) writeTo(t *testing.T, dir string) {
	t.Helper()
	for name, text := range f {
		check(t, WriteBytes(filepath.Join(dir, name), []byte(text)))
	}
}

func (f files) areAllOf(t *testing.T, dir string) {
	t.Helper()
	got := files{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = os.ReadFile(filepath.Join(dir, name))
			got[name] = string(content)
		}
		return err
	}))
	if !maps.Equal(got, f) {
		t.Errorf("the folder holds %v, want %v", got, f)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	before = files{"a": "old", "b": "old", "notes": "mine"}
	after  = files{"a": "new", "sub/c": "new", "notes": "mine"}
)

func staged(t *testing.T) (dir string, stage Stage, old []string) {
	dir = t.TempDir()
	before.writeTo(t, dir)
	stage, err := NewStage(dir)
	check(t, err)
	files{"a": "new", "sub/c": "new"}.writeTo(t, stage.Dir())
	return dir, stage, []string{filepath.Join(dir, "a"), filepath.Join(dir, "b")}
}

func TestAStageReplacesOnlyWhenCommitted(t *testing.T) {
	dir, stage, _ := staged(t)
	check(t, Finish(dir))
	stage.Discard()
	before.areAllOf(t, dir)

	dir, stage, old := staged(t)
	check(t, stage.Commit(old))
	stage.Discard()
	after.areAllOf(t, dir)
}

func TestACommitThatWasCutShortIsFinished(t *testing.T) {
	dir, stage, old := staged(t)
	files{"sub": "a file where a folder must go"}.writeTo(t, dir)
	if err := stage.Commit(old); err == nil {
		t.Fatal("the commit did not fail")
	}
	stage.Discard()
	check(t, os.Remove(filepath.Join(dir, "sub")))
	check(t, Finish(dir))
	after.areAllOf(t, dir)
}

func TestAStageIsResumedOrBegunAnew(t *testing.T) {
	dir, _, _ := staged(t)
	stage, err := ResumeStage(dir)
	check(t, err)
	files{"a": "new", "sub/c": "new"}.areAllOf(t, stage.Dir())
	stage, err = NewStage(dir)
	check(t, err)
	files{}.areAllOf(t, stage.Dir())
}

func TestAJournalRemovesNothingOutsideItsFolder(t *testing.T) {
	outer := t.TempDir()
	all := files{"kept": "mine", "data/" + stageName + "/" + journalName: `["../kept"]`}
	all.writeTo(t, outer)
	if err := Finish(filepath.Join(outer, "data")); err == nil {
		t.Error("the journal was accepted")
	}
	all.areAllOf(t, outer)
}
