// Package publish writes the page as a folder for any static host, with package worker,
// compiled to WebAssembly, in place of the server.
//
// At the top of the folder are the few files that others link to. All else is in a folder that
// is named after its contents, so that no cache can mix the files of two versions.
package publish

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/internal/web/page"
)

// Files are contents by their names, which have forward slashes.
type Files map[string][]byte

// The files at the top of a published folder.
const homeFile, embeddedFile, elementFile, offlineFile = "index.html", "embed.html", "embed.js", "kingmaker-offline.js"

// TopFiles lists them, in the order in which they are written.
func TopFiles() []string { return []string{homeFile, embeddedFile, elementFile, offlineFile} }

// versionName is the form of the name of a version's folder.
var versionName = regexp.MustCompile(`^kingmaker-[0-9a-f]{12}$`)

// A Site is a page that is ready to be written.
type Site struct {
	version       string // its folder
	top, contents Files
}

// New puts together the page, a game and the program that plays it.
func New(ctx context.Context, game Game, program Files) (*Site, error) {
	files, err := game.files(ctx)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, program)
	s := &Site{contents: page.Files()}
	for name, content := range files {
		s.contents["published/"+name] = content
	}
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(s.contents)) {
		fmt.Fprintf(sum, "%s %d\n%s", name, len(s.contents[name]), s.contents[name])
	}
	s.version = fmt.Sprintf("kingmaker-%x", sum.Sum(nil)[:6])
	inline := s.take("published/current.js")
	s.top = Files{
		homeFile: s.html("main.js", inline), embeddedFile: s.html("embedded.js", inline),
		elementFile: bytes.Replace(s.take("embed.js"), []byte(`"/embed"`), []byte(`"`+embeddedFile+`"`), 1),
	}
	s.top[offlineFile], err = s.serviceWorker(s.take("published/offline.js"))
	return s, err
}

// take removes a file from the version's folder, since it belongs at the top.
func (s *Site) take(name string) []byte {
	defer delete(s.contents, name)
	return s.contents[name]
}

// html is the server's page with relative addresses, and with the policy that the server sends as a header.
// It runs transport.js first, so that the worker starts while the other modules are still on their way.
func (s *Site) html(script string, inline []byte) []byte {
	inline = bytes.ReplaceAll(inline, []byte("\r"), nil) // as a browser does before it takes the sum
	sum := sha256.Sum256(inline)
	return []byte(strings.NewReplacer(
		`<html lang="en">`, `<html lang="en" data-published>`,
		`<title>`, `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval' `+
			`'sha256-`+base64.StdEncoding.EncodeToString(sum[:])+`'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'">`+"\n  <title>",
		`icon.svg">`, `icon.svg">`+"\n  <script>"+string(inline)+"</script>",
		`</head>`, `  <script defer src="`+s.version+`/published/as-file.js"></script>`+"\n</head>",
		`<script type="module"`, `<script type="module" src="`+s.version+`/js/transport.js"></script>`+"\n  "+`<script type="module"`,
		`"/static/`, `"`+s.version+"/",
	).Replace(page.Shell(script)))
}

// serviceWorker tells its script what to keep. The top files go into the script itself, so
// that they are sure to be of the same version.
func (s *Site) serviceWorker(script []byte) ([]byte, error) {
	texts := map[string]string{}
	for name, content := range s.top {
		texts[name] = string(content)
	}
	site, err := json.Marshal(map[string]any{"version": s.version, "files": slices.Sorted(maps.Keys(s.contents)), "top": texts})
	return bytes.Replace(script, []byte(`{ version: "", files: [], top: {} }`), site, 1), err
}

// Size counts the site's bytes as they are written.
func (s *Site) Size() (size int) {
	for _, files := range []Files{s.top, s.contents} {
		for _, content := range files {
			size += len(content)
		}
	}
	return size
}

// Write puts the site in a folder, in place of an earlier one, and leaves all other files
// alone. If it is cut short, the folder still holds a whole page.
func (s *Site) Write(dir string) error {
	for name, content := range s.contents {
		if err := writeFile(filepath.Join(dir, s.version, filepath.FromSlash(name)), content); err != nil {
			return err
		}
	}
	for _, name := range TopFiles() {
		if err := writeFile(filepath.Join(dir, name), s.top[name]); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if err == nil && entry.IsDir() && versionName.MatchString(entry.Name()) && entry.Name() != s.version {
			err = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	return err
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot make the folder: %w", err)
	}
	return atomicfile.WriteBytes(path, content)
}

func readFiles(tree fs.FS, dir string, names ...string) (files Files, err error) {
	files = Files{}
	for _, name := range names {
		if files[name], err = fs.ReadFile(tree, path.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// compress is for the large files, which the page unpacks itself, since many hosts would send them as they are.
func compress(content []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and a buffer does not fail
	_, _ = w.Write(content)
	_ = w.Close()
	return packed.Bytes()
}
