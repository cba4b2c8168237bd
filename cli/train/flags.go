package train

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/nn"
)

// A word is the value of a flag that takes only some text.
type word[T ~string] struct {
	value T
	parse func(string) (T, error)
}

func (w *word[T]) String() string { return string(w.value) }
func (w *word[T]) Type() string   { return "string" }

func (w *word[T]) Set(text string) (err error) {
	w.value, err = w.parse(text)
	return err
}

func wordFlag[T ~string](cmd *cobra.Command, name string, fallback T, usage string, parse func(string) (T, error)) *T {
	w := &word[T]{fallback, parse}
	cmd.Flags().Var(w, name, usage)
	return &w.value
}

const keepUsage = "whose `moves` to keep: winners, unbeaten (those who drew too) or all"

func keepFlag(cmd *cobra.Command, fallback datasets.Keep, usage string) *datasets.Keep {
	keep := wordFlag(cmd, "keep", fallback, usage, datasets.ParseKeep)
	console.Suggest(cmd, "keep", string(datasets.Winners), string(datasets.Unbeaten), string(datasets.All))
	return keep
}

func netFlag(cmd *cobra.Command, usage string) *nn.Kind {
	kind := wordFlag(cmd, "net", nn.PolicyKind, usage, func(text string) (nn.Kind, error) {
		if kind := nn.Kind(text); kind == nn.PolicyKind || kind == nn.ValueKind {
			return kind, nil
		}
		return "", errors.New("it must be policy or value")
	})
	console.Suggest(cmd, "net", string(nn.PolicyKind), string(nn.ValueKind))
	return kind
}

// pathFlag takes a file with one of some extensions, or with none given a folder, as far as
// completion goes. It refuses the empty text that a shell makes of an unset variable.
func pathFlag(cmd *cobra.Command, name, usage string, extensions ...string) *string {
	path := wordFlag(cmd, name, "", usage, func(text string) (string, error) {
		if text == "" {
			return "", errors.New("it must be a path")
		}
		return text, nil
	})
	console.SuggestBy(cmd, name, paths(extensions...))
	return path
}

// paths completes folders, and files with some extensions.
func paths(extensions ...string) cobra.CompletionFunc {
	if len(extensions) == 0 {
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	}
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

// outputFlags adds what every subcommand that writes has: --out, --force and --json.
func outputFlags(cmd *cobra.Command, usage string, extensions ...string) (out *string) {
	out = pathFlag(cmd, "out", usage, extensions...)
	console.Require(cmd, "out")
	console.ForceFlag(cmd)
	console.JSONFlag(cmd)
	return out
}
