package console

import (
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
