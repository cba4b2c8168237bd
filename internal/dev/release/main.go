// Command release builds the archives that Kingmaker is published as. Run it at the
// top of a checkout:
//
//	go run ./internal/dev/release
//
// It first compiles the WebAssembly program of play publish, and builds that into each play.
// SHA256SUMS lists only the archives of the latest call.
//
// The tests tagged integration install the last commit from a clone and from an archive, and
// train, play and publish with it in an empty folder.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

var platforms = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}

// A version becomes part of a file's name, and of the linker's arguments.
var validVersion = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z._+-]*$`)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	out := flag.String("out", "dist", "the `folder` for the archives and SHA256SUMS")
	version := flag.String("version", "", "the `version` that they carry (default: what git describe says)")
	chosen := flag.String("platforms", strings.Join(platforms, ","), "the `list` of those to build")
	flag.Parse()
	list := slices.Compact(slices.Sorted(strings.SplitSeq(*chosen, ",")))
	if *version == "" {
		*version, _ = output(nil, "git", "describe", "--tags", "--always", "--dirty") // checked below
	}
	if err := checkCall(flag.Args(), *version, list); err != nil {
		log.Print(err)
		os.Exit(2)
	}
	if err := release(*out, *version, list); err != nil {
		log.Fatal(err)
	}
}

func checkCall(args []string, version string, list []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%q is not a flag (see -help)", args[0])
	}
	if !validVersion.MatchString(version) {
		return fmt.Errorf("the version is %q: give -version one such as v1.0.0", version)
	}
	for _, platform := range list {
		if !slices.Contains(platforms, platform) {
			return fmt.Errorf("there is no platform %q: choose from %s", platform, strings.Join(platforms, ", "))
		}
	}
	return nil
}

func release(out, version string, list []string) error {
	manual, err := readManual()
	if err != nil {
		return fmt.Errorf("%w: run this at the top of a checkout", err)
	}
	sumsPath := filepath.Join(out, "SHA256SUMS")
	if err := atomicfile.Check(sumsPath); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "kingmaker-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	log.Print("building for published pages")
	overlay, err := overlayPage(scratch)
	if err != nil {
		return err
	}
	var sums []byte
	for _, platform := range list {
		log.Print("building for ", platform)
		system, processor, _ := strings.Cut(platform, "/")
		built, err := build(system, processor, version, overlay)
		if err != nil {
			return err
		}
		name, content, err := pack(fmt.Sprintf("kingmaker-%s-%s-%s", version, system, processor), system, slices.Concat(manual, built))
		if err == nil {
			err = atomicfile.WriteBytes(filepath.Join(out, name), content)
		}
		if err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
	}
	return atomicfile.WriteBytes(sumsPath, sums)
}
