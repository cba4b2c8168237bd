package publish

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/nn"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAModelNamesItsGameAndReplacesTheShippedOnes(t *testing.T) {
	run := t.TempDir()
	yali, err := Choose(builtin.Catalog(), "yali", "")
	must(t, err)
	file := filepath.Join(run, nn.PolicyKind.FileName())
	must(t, yali.Models[1].Save(file))
	for _, path := range []string{run, file} {
		g, err := Choose(builtin.Catalog(), "", path)
		if must(t, err); g.Rules.Name() != yali.Rules.Name() || !g.Has(nn.PolicyKind) || g.Has(nn.ValueKind) {
			t.Errorf("%s gives %s with %d models", path, g.Rules.Name(), len(g.Models))
		}
	}
	if _, err := Choose(builtin.Catalog(), "chess", run); err == nil || !strings.Contains(err.Error(), "not of chess") {
		t.Errorf("another game's model gives %v", err)
	}
}

func TestPublishingAgainReplacesOnlyThePage(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "CNAME"), nil, 0o666))
	must(t, os.Mkdir(filepath.Join(dir, "kingmaker-notes"), 0o777))
	game, err := Choose(builtin.Catalog(), "yali", "")
	must(t, err)
	var site *Site
	for _, game.Think = range []time.Duration{time.Second, time.Minute} {
		site, err = New(t.Context(), game, Files{programFile: []byte("a program")})
		must(t, err)
		must(t, site.Write(dir))
	}
	got, err := fs.Glob(os.DirFS(dir), "*")
	must(t, err)
	if want := slices.Sorted(slices.Values(append(TopFiles(), "CNAME", "kingmaker-notes", site.version))); !slices.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
	for _, name := range []string{homeFile, embeddedFile} {
		for _, link := range regexp.MustCompile(`(?:href|src)="(.*?)"`).FindAllSubmatch(site.top[name], -1) {
			if _, err := fs.Stat(os.DirFS(dir), string(link[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	for name, want := range map[string]string{elementFile: `"embed.html"`, offlineFile: `"published/value.safetensors.gz"`, homeFile: "data-published"} {
		if !strings.Contains(string(site.top[name]), want) {
			t.Errorf("%s lacks %s", name, want)
		}
	}
}
