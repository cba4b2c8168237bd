package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

const (
	programs        = "./cmd/..."
	versionVariable = "github.com/kingmaker/kingmaker/internal/console.release"
)

// build returns a platform's programs, and the licences of what is linked into them.
func build(system, processor, version string) ([]file, error) {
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
	if _, err := output(env, "go", "build", "-ldflags", "-s -w -X "+versionVariable+"="+version, "-o", dir, programs); err != nil {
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
