package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/kingmaker/kingmaker/internal/web/publish"
)

const (
	programs        = "./cmd/..."
	prebuiltFolder  = "internal/web/publish/prebuilt"
	versionVariable = "github.com/kingmaker/kingmaker/internal/console.release"
)

// overlayPage compiles the program of a published page into a folder, and returns the file
// that makes go build embed it in play, which can then publish without Go.
func overlayPage(dir string) (overlay string, err error) {
	for name, value := range map[string]string{"GOWORK": "off", "GOFLAGS": "-trimpath"} { // as in build
		if err := os.Setenv(name, value); err != nil {
			return "", err
		}
	}
	files, err := publish.Compile(context.Background(), "cmd/play")
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for name, content := range files {
		replace[filepath.Join(prebuiltFolder, name)] = filepath.Join(dir, name)
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			return "", err
		}
	}
	content, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	overlay = filepath.Join(dir, "overlay.json")
	return overlay, os.WriteFile(overlay, content, 0o666)
}

// build returns a platform's programs, and the licences of what is linked into them.
func build(system, processor, version, overlay string) ([]file, error) {
	// The builder's own settings would change the bytes, or the processors that run them.
	env := []string{
		"GOOS=" + system, "GOARCH=" + processor, "GOAMD64=v1", "GOARM64=v8.0",
		"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false",
	}
	dir, err := os.MkdirTemp("", "kingmaker-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if _, err := output(env, "go", "build", "-overlay", overlay, "-ldflags", "-s -w -X "+versionVariable+"="+version, "-o", dir, programs); err != nil {
		return nil, err
	}
	files, err := readTree(dir, "", func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	for i := range files {
		files[i].executable = true
	}
	licences, err := linkedLicences(env)
	return append(files, licences...), err
}

// output runs a program with some more variables, and returns what it prints.
func output(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(text)), nil
}
