//go:build integration

package page_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
)

// scratch holds the play command and its endgame tables, for all tests of published pages.
var (
	removeScratch = func() {}
	scratch       = sync.OnceValues(func() (string, error) {
		dir, err := os.MkdirTemp("", "kingmaker-page")
		if err != nil {
			return "", err
		}
		removeScratch = func() { _ = os.RemoveAll(dir) }
		if said, err := exec.Command("go", "build", "-o", dir, "../../../cmd/play").CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w: %s", err, said)
		}
		return dir, nil
	})
)

// play runs that command, and returns what it prints.
func play(t testing.TB, args ...string) []byte {
	t.Helper()
	dir, err := scratch()
	check(t, err)
	var complaint strings.Builder
	cmd := exec.Command(filepath.Join(dir, "play"), args...)
	cmd.Env, cmd.Stderr = append(cmd.Environ(), endgame.DirVariable+"="+dir), &complaint
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("play %q: %v: %s", args, err, &complaint)
	}
	return printed
}

// A host is a plain file server, with a page in a sub-folder. Only HTTPS allows a service worker.
type host struct {
	*httptest.Server
	dir, address string
}

// The folder's name is one that the server's own page would take for a room's.
const subFolder = "/room/my bot/"

func newHost(t testing.TB) *host {
	root := t.TempDir()
	server := httptest.NewTLSServer(http.FileServer(http.Dir(root)))
	t.Cleanup(server.Close)
	return &host{server, filepath.Join(root, subFolder), fmt.Sprintf("https://%s:%d%s", laptop, portOf(server), subFolder)}
}

func (h *host) publish(t testing.TB, args ...string) *host {
	t.Helper()
	play(t, append([]string{"publish", "--out", h.dir, "--force"}, args...)...)
	return h
}

// resolve runs a script that gives a promise, and returns its value.
func resolve[T any](d *device, script string) T {
	d.t.Helper()
	value, err := chromedp.Run(d.ctx, chromedp.Evaluate[T](script, func(p *runtime.EvaluateParams) { p.AwaitPromise = new(true) }))
	check(d.t, err)
	return value
}

// A best move is what the page and the command say alike.
type bestMove struct {
	Move         string
	Depth, Nodes int
}

func (d *device) best(bot, position string) bestMove {
	d.t.Helper()
	await[bool](d, `"kingmaker" in window`)
	return resolve[bestMove](d, fmt.Sprintf(`kingmaker.best({bot: %q, position: %q})`, bot, position))
}

func nativeBest(t testing.TB, args ...string) (best bestMove) {
	t.Helper()
	check(t, json.Unmarshal(play(t, append([]string{"best", "--json"}, args...)...), &best))
	return best
}
