package publish

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/sys/source"
)

// The files of a program: itself, Go's script that runs it, and the licences of its parts.
const programFile, runnerFile, licencesFile = "play.wasm.gz", "wasm_exec.js", "licenses.txt"

// programFolder is the main package of the WebAssembly program, within that of the play command.
const programFolder = "wasm"

//go:embed prebuilt
var prebuilt embed.FS

// Program returns the WebAssembly program that belongs to the running command. A release
// carries it. Any other build compiles it from the command's source, and calls compiling first.
// It must be called on the main goroutine, whose stack tells where that source is.
func Program(ctx context.Context, compiling func()) (Files, error) {
	if _, err := fs.Stat(prebuilt, "prebuilt/"+programFile); err == nil {
		return readFiles(prebuilt, "prebuilt", programFile, runnerFile, licencesFile)
	}
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("this play was built from source, and needs Go on the PATH to compile the page's WebAssembly: " +
			"install Go, or use the play of a release archive")
	}
	dir, err := findSource(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(dir, programFolder)); err != nil {
		return nil, fmt.Errorf("the page's program %s is missing: copy examples/connectfour/cmd/play/wasm there from Kingmaker, "+
			"and give it your game's catalog", filepath.Join(dir, programFolder))
	}
	compiling()
	return Compile(ctx, dir)
}

// findSource returns the folder of the running command's main package.
func findSource(ctx context.Context) (string, error) {
	var path string
	if info, known := debug.ReadBuildInfo(); known {
		path = info.Path
	}
	if dir, found := source.Folder(ctx, mainFolder(), path); found {
		return dir, nil
	}
	return "", cmp.Or(ctx.Err(), errors.New("cannot find the source of this play, from which the page's WebAssembly is compiled: "+
		"run the command within the clone that it was built from, or use the play of a release archive"))
}

func mainFolder() string {
	var stack [128]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack[:])])
	for {
		if frame, more := frames.Next(); frame.Function == "main.main" || !more {
			return filepath.Dir(frame.File)
		}
	}
}

// Compile builds the WebAssembly program of the play command whose source is in a folder.
// The result names no path of this machine, and is the same wherever the source is.
func Compile(ctx context.Context, dir string) (Files, error) {
	scratch, err := os.MkdirTemp("", "kingmaker-publish")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "play.wasm")
	if _, err := goTool(ctx, dir, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", built, "./"+programFolder); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(built)
	if err != nil {
		return nil, err
	}
	root, err := goTool(ctx, dir, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	files, err := readFiles(os.DirFS(root), "lib/wasm", runnerFile)
	if err != nil {
		return nil, fmt.Errorf("the Go in %s has no script to run WebAssembly with: %w", root, err)
	}
	files[programFile] = compress(program)
	files[licencesFile], err = licences(ctx, dir, root)
	return files, err
}

// licences joins those of Go and of the program's modules, which ask to go wherever it does.
func licences(ctx context.Context, dir, goRoot string) (text []byte, err error) {
	listed, err := goTool(ctx, dir, "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", "./"+programFolder)
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listed+"\nGo "+goRoot, "\n"))) {
		module, folder, _ := strings.Cut(line, " ")
		if folder == "" {
			continue
		}
		names, _ := fs.Glob(os.DirFS(folder), "LICEN[CS]E*") // the pattern is sound
		for _, name := range names {
			if licence, err := os.ReadFile(filepath.Join(folder, name)); err == nil { // or it is a folder
				text = fmt.Appendf(text, "==== %s\n\n%s\n", module, licence)
			}
		}
	}
	return text, nil
}

// goTool runs the go command for WebAssembly, and returns what it prints.
func goTool(ctx context.Context, dir string, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &complaint
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "GOWASM=", "CGO_ENABLED=0")
	printed, err := cmd.Output()
	if err != nil {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("go %s for WebAssembly: %w\n%s", args[0], err, bytes.TrimSpace(complaint.Bytes())))
	}
	return strings.TrimSpace(string(printed)), nil
}
