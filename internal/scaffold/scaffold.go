// Package scaffold writes a Go module for a new game, which begins as a copy of one on the kit.
package scaffold

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/internal/sys/source"
)

const kingmaker = "github.com/kingmaker/kingmaker"

// GameFile is the one file of a new module that its owner has to change.
const GameFile = "game.go"

// Usual is the game that is copied unless another is named.
const Usual = "breakthrough"

// originals are the files of the games that can be copied, within Kingmaker's source.
var originals = map[string]string{
	Usual:           "examples/breakthrough/breakthrough.go",
	"four-in-a-row": "games/fourinarow/fourinarow.go",
	"othello":       "games/othello/othello.go",
	"hex":           "games/hex/hex.go",
	"gomoku":        "games/gomoku/gomoku.go",
	"pig":           "games/pig/pig.go",
}

// Originals lists the games that can be copied.
func Originals() []string { return slices.Sorted(maps.Keys(originals)) }

//go:embed all:template
var template embed.FS

// FindSource returns the folder of Kingmaker's source, which a new module is built with.
func FindSource(ctx context.Context) (string, error) {
	_, file, _, _ := runtime.Caller(0)
	own, found := source.Folder(ctx, filepath.Dir(file), kingmaker+"/internal/scaffold")
	if !found {
		return "", remedy.NameSource.For(errors.New("a new game is built with Kingmaker's source, and this program cannot find it"))
	}
	return filepath.Join(own, "..", ".."), nil
}

var notOnTheKit = []string{"checkers", "draughts", "chess", "chinese-checkers", "yali", "backgammon"}

var notInAName = regexp.MustCompile(`[^a-z0-9]+`)

// Name is what the game in a folder is called. It is never that of a built-in game, whose rules the
// page would show for it.
func Name(dir string) string {
	if whole, err := filepath.Abs(dir); err == nil {
		dir = whole
	}
	name := strings.Trim(notInAName.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-"), "-")
	switch _, taken := originals[name]; {
	case name == "":
		return "my-game"
	case taken && name != Usual, slices.Contains(notOnTheKit, name):
		return "my-" + name
	}
	return name
}

// Write fills a new or empty folder with a module whose game is a copy of one of the [Originals].
func Write(dir, like, sourceDir string) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: name a new folder", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	files, err := moduleFiles(Name(dir), like, sourceDir)
	if err != nil {
		return err
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func moduleFiles(name, like, sourceDir string) (files map[string]string, err error) {
	if sourceDir, err = filepath.Abs(sourceDir); err != nil {
		return nil, err
	}
	files = map[string]string{}
	for _, pair := range [][2]string{{"go.mod", "go.mod"}, {"go.sum", "go.sum"}, {GameFile, originals[like]}} {
		content, err := os.ReadFile(filepath.Join(sourceDir, pair[1]))
		if err != nil {
			return nil, remedy.NameSource.For(fmt.Errorf("%s is not the source of this Kingmaker, since it has no %s", sourceDir, pair[1]))
		}
		files[pair[0]] = strings.ReplaceAll(string(content), "\r\n", "\n")
	}
	files["go.mod"] = goMod(files["go.mod"], name, sourceDir)
	if files[GameFile], err = renamed(files[GameFile], name, like); err != nil {
		return nil, err
	}
	return files, fs.WalkDir(template, "template", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := template.ReadFile(path)
		files[strings.TrimSuffix(strings.TrimPrefix(path, "template/"), ".txt")] = strings.ReplaceAll(string(content), "{{name}}", name)
		return err
	})
}

var (
	goLine      = regexp.MustCompile(`(?m)^go \S+$`)
	requirement = regexp.MustCompile(`(?m)^\t\S+ v\S+`)
)

// goMod requires all that Kingmaker does, so that the module builds with no go mod tidy.
func goMod(own, name, sourceDir string) string {
	return fmt.Sprintf("module example.com/%s\n\n%s\n\nrequire %s v0.0.0\n\nreplace %[3]s => %s\n\nrequire (\n%s // indirect\n)\n",
		name, goLine.FindString(own), kingmaker, strconv.Quote(filepath.ToSlash(sourceDir)),
		strings.Join(requirement.FindAllString(own, -1), " // indirect\n"))
}

var (
	packageClause = regexp.MustCompile(`(?s)^.*?\npackage \w+`)
	aliases       = regexp.MustCompile(` Aliases: \[\]string\{.*?\},`)
)

func renamed(original, name, like string) (string, error) {
	text := packageClause.ReplaceAllLiteralString(original, fmt.Sprintf(
		"// Package game is the rules of %s, which began as a copy of %s.\n// For all that they can use, run: go doc -all %s/kit\npackage game", name, like, kingmaker))
	text = regexp.MustCompile(`Name:\s+"`+like+`"`).ReplaceAllLiteralString(text, "Name: "+strconv.Quote(name))
	formatted, err := format.Source([]byte(aliases.ReplaceAllLiteralString(text, "")))
	return string(formatted), err
}
