package console

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"
)

// JSONFlag adds --json, which Report obeys.
func JSONFlag(cmd *cobra.Command) { cmd.Flags().Bool("json", false, "print the result as JSON") }

// GameFlag adds --game. It is empty unless given, and [Program] describes it.
func GameFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("game", "", "")
}

// SeedFlag adds --seed.
func SeedFlag(cmd *cobra.Command) *uint64 {
	return cmd.Flags().Uint64("seed", 1, "the seed of every random choice")
}

// WorkersFlag adds --workers.
func WorkersFlag(cmd *cobra.Command) *int {
	return CountFlag(cmd, "workers", min(runtime.GOMAXPROCS(0), 1024), 1, 1024, "threads to work on (default: all cores)")
}

// CountFlag adds a flag for a whole number from lowest to highest.
func CountFlag(cmd *cobra.Command, name string, fallback, lowest, highest int, usage string) *int {
	c := &count{fallback, lowest, highest}
	cmd.Flags().Var(c, name, usage)
	return &c.value
}

type count struct{ value, lowest, highest int }

func (c *count) String() string { return strconv.Itoa(c.value) }
func (c *count) Type() string   { return "int" }

func (c *count) Set(text string) error {
	value, err := strconv.Atoi(text)
	if err != nil || value < c.lowest || value > c.highest {
		return fmt.Errorf("it must be a whole number from %d to %d", c.lowest, c.highest)
	}
	c.value = value
	return nil
}

// Require marks flags that a command cannot do without.
func Require(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		if err := cmd.MarkFlagRequired(name); err != nil {
			panic(err) // the name is a constant
		}
	}
}

// A wordValue is the value of a flag that takes only some text.
type wordValue[T ~string] struct {
	value T
	parse func(string) (T, error)
}

func (w *wordValue[T]) String() string { return string(w.value) }
func (w *wordValue[T]) Type() string   { return "string" }

func (w *wordValue[T]) Set(text string) (err error) {
	w.value, err = w.parse(text)
	return err
}

// WordFlag adds a flag for the text that parse accepts.
func WordFlag[T ~string](cmd *cobra.Command, name string, fallback T, usage string, parse func(string) (T, error)) *T {
	w := &wordValue[T]{fallback, parse}
	cmd.Flags().Var(w, name, usage)
	return &w.value
}

// PathFlag takes a file with one of some extensions, or with none given a folder, as far as
// completion goes. It refuses the empty text that a shell makes of an unset variable.
func PathFlag(cmd *cobra.Command, name, usage string, extensions ...string) *string {
	path := WordFlag(cmd, name, "", usage, func(text string) (string, error) {
		if text == "" {
			return "", errors.New("it must be a path")
		}
		return text, nil
	})
	SuggestBy(cmd, name, Paths(extensions...))
	return path
}

// Paths completes folders, and files with some extensions.
func Paths(extensions ...string) cobra.CompletionFunc {
	if len(extensions) == 0 {
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	}
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}
