package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func samples() []file {
	return []file{{"play.exe", []byte("MZ\x00"), true}, {"docs/échecs.md", []byte("one\r\ntwo\n"), false}}
}

func TestWindowsGetsAZip(t *testing.T) {
	name, content, err := pack("kingmaker-v1", "windows", samples())
	must(t, err)
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	must(t, err)
	got := []string{name}
	for _, f := range archive.File {
		content, err := fs.ReadFile(archive, f.Name)
		must(t, err)
		got = append(got, fmt.Sprintf("%s %s %q", f.Name, f.Mode(), content))
	}
	want := []string{"kingmaker-v1.zip", `kingmaker-v1/docs/échecs.md -rw-r--r-- "one\r\ntwo\n"`, `kingmaker-v1/play.exe -rwxr-xr-x "MZ\x00"`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheOrderOfFilesDoesNotMatter(t *testing.T) {
	backward := samples()
	slices.Reverse(backward)
	for _, system := range []string{"linux", "windows"} {
		_, one, err := pack("kingmaker", system, samples())
		must(t, err)
		if _, other, _ := pack("kingmaker", system, backward); !bytes.Equal(one, other) {
			t.Errorf("the archives for %s differ", system)
		}
	}
}

func TestAModulesLicences(t *testing.T) {
	dir := t.TempDir()
	if _, err := moduleLicences("m@v1", dir); !strings.Contains(fmt.Sprint(err), "no licence") {
		t.Errorf("with none: %v", err)
	}
	must(t, os.CopyFS(dir, fstest.MapFS{
		"LICENSE.txt": {}, "NOTICE": {}, "README.md": {}, "license.go": {}, "licenses/ftl.txt": {}, "snappy/Licence": {}, ".github/license.yml": {},
		"THIRD_PARTY_LICENSES/Go": {}, "testdata/COPYING": {},
	}))
	files, err := moduleLicences("m@v1", dir)
	must(t, err)
	var got []string
	for _, f := range files {
		got = append(got, strings.TrimPrefix(f.name, "licenses/m@v1/"))
	}
	if want := []string{"LICENSE.txt", "NOTICE", "THIRD_PARTY_LICENSES/Go", "licenses/ftl.txt", "snappy/Licence"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrongCalls(t *testing.T) {
	must(t, checkCall(nil, "v1.0.0-3-g952cddc-dirty", platforms))
	for want, err := range map[string]error{
		"not a flag":  checkCall([]string{"linux"}, "v1", platforms),
		`is ""`:       checkCall(nil, "", platforms),
		`is "v1 /a"`:  checkCall(nil, "v1 /a", platforms),
		"choose from": checkCall(nil, "v1", []string{"linux"}),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
