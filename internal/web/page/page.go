// Package page holds the files that the browser loads.
//
// They are ES modules with JSDoc types, which have no build step and know no rules. js/art draws the
// pieces, js/board the boards, js/study the study board and js/ui the rest. js/transport.js leads to the
// server, or in a published page to the worker. To add a language, translate lang/en.json, and list it
// in js/i18n.js and texts_test.go. Run these in this folder after a change:
//
//	go test .                      # finds missing and unused texts
//	go test -tags integration .    # needs chromium, and on Linux firefox-esr, WebKitWebDriver and xvfb-run
//	npm ci && npm run check        # ESLint, and TypeScript's strict check
package page

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
)

//go:embed static
var static embed.FS

// shell is the HTML of both pages, which differ only in their script.
//
//go:embed shell.html
var shell string

// kinds are not left to the system, since Windows may call a script plain text.
var kinds = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".json": "application/json", ".svg": "image/svg+xml",
}

// Home serves the page.
func Home() http.Handler { return withScript("main.js") }

// Embedded serves the board that other pages frame.
func Embedded() http.Handler { return withScript("embedded.js") }

func withScript(name string) http.Handler { return file(".html", Shell(name)) }

// Shell is the HTML of the page that runs a script.
func Shell(script string) string { return strings.Replace(shell, "SCRIPT", script, 1) }

// Files returns what the pages load, by the names under static.
func Files() map[string][]byte {
	files := map[string][]byte{}
	_ = fs.WalkDir(static, ".", func(name string, _ fs.DirEntry, _ error) error {
		if content, err := static.ReadFile(name); err == nil { // only a folder fails
			files[strings.TrimPrefix(name, "static/")] = content
		}
		return nil
	})
	return files
}

// Static serves those files.
func Static() map[string]http.Handler {
	handlers := map[string]http.Handler{}
	for name, content := range Files() {
		handlers[name] = file(path.Ext(name), string(content))
	}
	return handlers
}

// file has the browser ask each time whether its copy is current, so that a new
// version of the program never runs an old page.
func file(extension, content string) http.HandlerFunc {
	sum := sha256.Sum256([]byte(content))
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", kinds[extension])
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sum[:8]))
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
	}
}
