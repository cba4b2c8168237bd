package console

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
	"github.com/kingmaker/kingmaker/nn"
)

// ForceFlag adds --force, which [Output.Claim] obeys.
func ForceFlag(cmd *cobra.Command) { cmd.Flags().Bool("force", false, "overwrite an existing output") }

// An Output is a file that a command is about to write.
type Output struct {
	Path string
	// Own, unless nil, tells an existing file that the command may resume or bring up to
	// date without --force.
	Own func(path string) bool
	// Updates names a flag that may give the same file to read, or is "".
	Updates string
	// Unnamed says that the path does not come from the command line.
	Unnamed bool
}

// ClaimFile is [Output.Claim] for a file that is written afresh.
func ClaimFile(cmd *cobra.Command, path string) (release func(), err error) {
	return Output{Path: path}.Claim(cmd)
}

// Claim is the check that every file passes before long work is done for it. The file must be
// one that can be written, and may exist only with --force. Even then it may not be anything
// else that the command line names. Until release no other command can claim it, or two
// could both find it absent, and one result be lost.
func (o Output) Claim(cmd *cobra.Command) (release func(), err error) {
	if err := refuseInputs(o.otherWords(cmd), o.Path); err != nil {
		return nil, err
	}
	if err := atomicfile.Check(o.Path); err != nil {
		return nil, err
	}
	if release, err = dirlock.TakeFile(o.Path); err != nil {
		return nil, err
	}
	force, _ := cmd.Flags().GetBool("force")
	if _, err := os.Lstat(o.Path); err == nil && !force && (o.Own == nil || !o.Own(o.Path)) {
		release()
		return nil, fmt.Errorf("%s exists: choose another name, or overwrite it with --force", o.Path)
	}
	return release, nil
}

// ClaimAll claims the outputs that have a path, or none of them.
func ClaimAll(cmd *cobra.Command, outputs ...Output) (release func(), err error) {
	var held []func()
	releaseAll := func() {
		for _, release := range held {
			release()
		}
	}
	for _, o := range outputs {
		if o.Path == "" {
			continue
		}
		if release, err = o.Claim(cmd); err != nil {
			releaseAll()
			return nil, err
		}
		held = append(held, release)
	}
	return releaseAll, nil
}

// CheckReplaced is the check for the files in a folder that --force is about to replace: none may be
// anything that the command line names. A run's own config.json may start it afresh, though.
func CheckReplaced(cmd *cobra.Command, files []string) error {
	return refuseInputs(words(cmd, "out", "config", "game", "run"), files...) // the last two may be the folder's name too
}

// A word is one of a command line, and source is how the user would find it there.
type word struct{ text, source string }

// words goes through the whole command line, but for some flags, so that no command has a list of
// its inputs from which one could be missing.
func words(cmd *cobra.Command, except ...string) (all []word) {
	for _, arg := range cmd.Flags().Args() {
		all = append(all, word{arg, arg})
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if !slices.Contains(except, flag.Name) {
				all = append(all, word{value, "--" + flag.Name + " " + value})
			}
		}
	})
	return all
}

// otherWords are all but the one that names the output.
func (o Output) otherWords(cmd *cobra.Command) []word {
	all := words(cmd, o.Updates)
	if own := slices.IndexFunc(all, func(w word) bool { return w.text == o.Path && w.source != w.text }); own >= 0 && !o.Unnamed {
		return slices.Delete(all, own, own+1)
	}
	return all
}

func refuseInputs(words []word, outputs ...string) error {
	existing := make([]os.FileInfo, len(outputs))
	for i, path := range outputs {
		existing[i], _ = os.Stat(path)
	}
	for _, w := range words {
		for _, path := range filesNamed(w.text) {
			input, _ := os.Stat(path)
			for i, output := range outputs {
				if os.SameFile(input, existing[i]) || existing[i] == nil && filepath.Ext(path) != "" && samePlace(path, output) {
					return Usagef("%s cannot be written, since the command also uses it, in %s: choose another name", output, w.source)
				}
			}
		}
	}
	return nil
}

// filesNamed lists what a word may stand for: a file, the files of a wildcard, those in the
// options of a bot's spec, and the models and shards in a folder.
func filesNamed(word string) (paths []string) {
	names, _ := filepath.Glob(word) // a bad pattern matches nothing
	names = append(names, word)
	_, options, _ := spec.Parse(word) // most words are no spec
	for _, value := range options {
		names = append(append(names, value), strings.Fields(value)...) // an engine's command has several
	}
	for _, name := range names {
		paths = append(paths, name)
		for _, dir := range []string{name, filepath.Join(name, "games")} {
			entries, _ := os.ReadDir(dir) // most are no folder
			for _, entry := range entries {
				if isModelOrShard(entry.Name()) {
					paths = append(paths, filepath.Join(dir, entry.Name()))
				}
			}
		}
	}
	return paths
}

func isModelOrShard(name string) bool {
	return name == nn.PolicyKind.FileName() || name == nn.ValueKind.FileName() || filepath.Ext(name) == ".parquet"
}

// samePlace compares two paths that need not exist yet.
func samePlace(a, b string) bool {
	a, errA := filepath.Abs(a)
	b, errB := filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}
