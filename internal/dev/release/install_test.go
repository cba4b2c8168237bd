//go:build integration

package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
)

// A shell runs programs in a folder, with some more variables.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func (s shell) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), s.env...)
	return cmd
}

// expect runs a program, which must succeed and print a match of the pattern.
func (s shell) expect(pattern, program string, args ...string) {
	s.t.Helper()
	var progress strings.Builder
	cmd := s.command(program, args...)
	cmd.Stderr = &progress
	if printed, err := cmd.Output(); err != nil || !regexp.MustCompile(pattern).Match(printed) {
		s.t.Fatalf("%s: %v, want %q in\n%s%s", cmd, err, pattern, printed, &progress)
	}
}

// repository is the checkout, or for one that came without git a commit of its files.
func repository(t *testing.T) string {
	root, err := filepath.Abs("../../..")
	must(t, err)
	if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
		return root
	}
	made := t.TempDir()
	s := shell{t, root, []string{"GIT_DIR=" + made, "GIT_WORK_TREE=" + root, "GIT_CONFIG_GLOBAL=" + os.DevNull}}
	s.expect("", "git", "init")
	s.expect("", "git", "add", "--all")
	s.expect("", "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--message", "All files")
	return made
}

// What is tested is HEAD, so a change must be committed first.
func TestInstalling(t *testing.T) {
	const version, folder = "v1.2.3", "kingmaker-v1.2.3-" + runtime.GOOS + "-" + runtime.GOARCH
	dir := t.TempDir()
	clone, bin, dist := filepath.Join(dir, "a clone"), filepath.Join(dir, "bin"), filepath.Join(dir, "dist")
	origin := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(repository(t)), "/")}
	shell{t, dir, nil}.expect("", "git", "clone", "--depth", "1", origin.String(), clone)
	builder := shell{t, clone, []string{"GOBIN=" + bin}}
	builder.expect("", "go", "install", "./cmd/...")
	builder.expect(folder, "go", "run", "./internal/dev/release", "-out", dist, "-version", version, "-platforms", runtime.GOOS+"/"+runtime.GOARCH)
	cache := t.TempDir() // so that the endgame tables are built only once
	publisher := shell{t, clone, []string{endgame.DirVariable + "=" + cache}}
	publisher.expect(`^\{"game":"checkers","out":".+site","models":\{"policy":"\w{64}","value":"\w{64}"\},"bytes":\d+\}`, filepath.Join(bin, "play"), "publish", "--out", filepath.Join(dir, "site"), "--json")
	must(t, os.RemoveAll(clone))
	publisher.dir = dir
	withoutGo := shell{t, t.TempDir(), append(publisher.env, "PATH="+t.TempDir())}
	for lack, s := range map[string]shell{"cannot find the source": publisher, "needs Go": withoutGo} {
		if said, err := s.command(filepath.Join(bin, "play"), "publish", "--out", "other").CombinedOutput(); err == nil || !strings.Contains(string(said), lack) {
			t.Errorf("publishing gives %v and says %s, want %q", err, said, lack)
		}
	}

	t.Run("from a clone", func(t *testing.T) { use(t, bin, cache, `v\d\S+`) })
	t.Run("from an archive", func(t *testing.T) {
		sums, err := os.ReadFile(filepath.Join(dist, "SHA256SUMS"))
		must(t, err)
		sum, name, _ := strings.Cut(strings.TrimSpace(string(sums)), "  ")
		content, err := os.ReadFile(filepath.Join(dist, name))
		if must(t, err); fmt.Sprintf("%x", sha256.Sum256(content)) != sum {
			t.Errorf("SHA256SUMS is wrong: %s", sums)
		}
		shell{t, dist, nil}.expect("", "tar", "-xf", name)
		for _, pattern := range []string{"README.md", "LICENSE", "docs/installing.md", "licenses/go/LICENSE", "licenses/github.com/spf13/cobra@*/LICENSE*"} {
			if found, _ := filepath.Glob(filepath.Join(dist, folder, pattern)); found == nil {
				t.Errorf("the archive has no %s", pattern)
			}
		}
		use(t, filepath.Join(dist, folder), cache, regexp.QuoteMeta(version))

		// With no Go on the PATH it publishes the very page that the clone did.
		withoutGo.t = t
		withoutGo.expect("Wrote site for checkers", filepath.Join(dist, folder, "play"), "publish", "--out", "site")
		shell{t, dir, nil}.expect("^$", "diff", "-r", "site", filepath.Join(withoutGo.dir, "site"))
	})
}

// use has the programs in bin do their main jobs, in an empty folder.
func use(t *testing.T, bin, cache, version string) {
	s := shell{t, filepath.Join(t.TempDir(), "jeux d'été"), []string{endgame.DirVariable + "=" + cache}}
	must(t, os.Mkdir(s.dir, 0o777))
	for _, name := range []string{"train", "play"} {
		s.expect("^"+name+" version "+version+" ", filepath.Join(bin, name), "--version")
		s.expect("complete .*__start_"+name, filepath.Join(bin, name), "completion", "bash")
	}
	train, play := filepath.Join(bin, "train"), filepath.Join(bin, "play")
	s.expect(`(?m)^match\t`, play, "__complete", "mat") // as that script asks

	engine := s.command(filepath.Join(bin, "kingmaker-chess"))
	engine.Stdin = strings.NewReader("uci\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 2\n")
	if said, err := engine.Output(); err != nil || !strings.HasSuffix(string(said), "bestmove d8h4\n") {
		t.Errorf("the chess engine gives %v, and says\n%s", err, said)
	}

	const opening = `^(9-1[34]|10-1[45]|11-1[56]|12-16)\s`
	s.expect(opening, play, "best", "--bot", "search:depth=4")
	s.expect(`"generation":1,`, train, "--generations", "1", "--first-games", "200", "--games", "30", "--nodes", "10", "--hidden", "16", "--value-hidden", "16", "--json")
	s.expect(opening, play, "best", "--bot", "search:model=runs/checkers,depth=4")
	s.expect(`"games":4,`, play, "match", "policy:model=runs/checkers", "policy", "--games", "4", "--json")

	server := s.command(play, "web", "--listen", "127.0.0.1:0", "--data", "games", "--models", "runs", "--json")
	printed, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the end of the test has killed it
	var report struct{ URL string }
	must(t, json.NewDecoder(printed).Decode(&report))
	for path, want := range map[string]string{"/": "/static/js/main.js", "/static/js/main.js": "import ", "/api/server": "run-search:checkers"} {
		response, err := http.Get(report.URL + path)
		must(t, err)
		body, err := io.ReadAll(response.Body)
		if must(t, response.Body.Close()); err != nil || !strings.Contains(string(body), want) {
			t.Errorf("%s gives %s and %v, with no %q", path, response.Status, err, want)
		}
	}
}
