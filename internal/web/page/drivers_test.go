//go:build integration && linux

package page_test

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

// A driver works a browser other than Chromium, by one of the WebDriver protocols.
type driver interface {
	open(address string)
	// evaluate returns the value of an expression, which is a string.
	evaluate(expression string) string
	perform(actions []object)
}

// launch starts a program with a home folder of its own, and ends it and its children with the test.
func launch(t *testing.T, name string, args ...string) *bufio.Scanner {
	home := t.TempDir()
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), "HOME="+home, "TMPDIR="+home, "XDG_CACHE_HOME="+home)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	messages, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it may have ended already
		_ = cmd.Wait()                                      // which reports the signal
	})
	return bufio.NewScanner(messages)
}

// eventually reports whether something comes true in time.
func eventually(done func() bool) bool {
	for began := time.Now(); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > 2*patience {
			return false
		}
	}
	return true
}

// A firefox speaks WebDriver BiDi, which needs no program beside the browser.
type firefox struct {
	t    *testing.T
	conn *websocket.Conn
	tab  string
}

// offline keeps Firefox from calling home.
const offline = `user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);`

func newFirefox(t *testing.T) driver {
	profile := t.TempDir()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(offline), 0o600))
	messages := launch(t, "firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	address := ""
	for address == "" && messages.Scan() {
		_, address, _ = strings.Cut(messages.Text(), "BiDi listening on ")
	}
	go func() {
		for messages.Scan() { // so that the browser never waits to write
		}
	}()
	conn, _, err := websocket.Dial(t.Context(), address+"/session", nil)
	check(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	f := &firefox{t: t, conn: conn}
	f.call("session.new", object{"capabilities": object{}}, new(any))
	var tree struct{ Contexts []struct{ Context string } }
	f.call("browsingContext.getTree", object{}, &tree)
	f.tab = tree.Contexts[0].Context
	return f
}

func (f *firefox) call(method string, params object, result any) {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), 2*patience)
	defer cancel()
	check(f.t, wsjson.Write(ctx, f.conn, object{"id": 1, "method": method, "params": params}))
	answer := struct {
		Message string
		Result  any
	}{Result: result}
	check(f.t, wsjson.Read(ctx, f.conn, &answer))
	if answer.Message != "" {
		f.t.Fatalf("%s: %s", method, answer.Message)
	}
}

func (f *firefox) open(address string) {
	f.call("browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "complete"}, new(any))
}

func (f *firefox) evaluate(expression string) string {
	var answer struct{ Result struct{ Value string } }
	f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.tab}, "awaitPromise": false}, &answer)
	return answer.Result.Value
}

func (f *firefox) perform(actions []object) {
	f.call("input.performActions", object{"context": f.tab, "actions": actions}, new(any))
}

// A webKit speaks classic WebDriver to WebKitGTK, which needs a screen.
type webKit struct {
	t       *testing.T
	address string
}

func newWebKit(t *testing.T) driver {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())
	messages := launch(t, "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x900x24", "WebKitWebDriver", fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	go func() {
		for messages.Scan() { // so that the browser never waits to write
		}
	}()
	listening := func() bool {
		conn, err := net.Dial("tcp", free.Addr().String())
		return err == nil && conn.Close() == nil
	}
	if !eventually(listening) {
		t.Fatal("WebKitWebDriver has not started")
	}
	w := &webKit{t, "http://" + free.Addr().String() + "/session"}
	var session struct{ SessionID string }
	w.call("", object{"capabilities": object{}}, &session)
	w.address += "/" + session.SessionID
	return w
}

func (w *webKit) call(path string, params object, result any) {
	w.t.Helper()
	body, err := json.Marshal(params)
	check(w.t, err)
	client := http.Client{Timeout: 2 * patience}
	response, err := client.Post(w.address+path, "application/json", bytes.NewReader(body))
	check(w.t, err)
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	check(w.t, json.NewDecoder(response.Body).Decode(&answer))
	if response.StatusCode != http.StatusOK {
		w.t.Fatalf("%s: %s", cmp.Or(path, "a new session"), answer.Value)
	}
	check(w.t, json.Unmarshal(answer.Value, result))
}

func (w *webKit) open(address string) { w.call("/url", object{"url": address}, new(any)) }

func (w *webKit) evaluate(expression string) (value string) {
	w.call("/execute/sync", object{"script": "return " + expression, "args": []any{}}, &value)
	return value
}

func (w *webKit) perform(actions []object) { w.call("/actions", object{"actions": actions}, new(any)) }
