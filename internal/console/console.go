// Package console is what the train and play commands share: exit statuses,
// signals, common flags, completion, results and progress.
package console

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
)

// The exit statuses, other than 0.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usagef is fmt.Errorf for a wrong call, which exits with status 2.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs a [Program], unless its catalog has a mistake.
func Main(name string, catalog games.Catalog, program func(games.Catalog) *cobra.Command) int {
	if err := checkCatalog(catalog); err != nil {
		Notef(new(cobra.Command), "%s: %s", name, Explain(err))
		return statusFailed
	}
	return execute(program(catalog))
}

// execute runs a [Program] on the process's arguments, and returns its exit status.
// Ctrl-C, SIGTERM and a closed terminal end the commands' context; a second signal
// ends the process.
func execute(root *cobra.Command) int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup, which listening would undo
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop)

	began := false // cobra has accepted the flags and arguments
	for _, cmd := range Commands(root) {
		watchRun(cmd, &began)
	}
	root.SilenceErrors, root.SilenceUsage = true, true
	cmd, err := root.ExecuteContextC(ctx)
	_, misused := errors.AsType[usageError](err)
	_, badSpec := errors.AsType[*spec.Error](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		Notef(cmd, "%s: interrupted", cmd.CommandPath())
		return statusInterrupted
	case !began:
		Notef(cmd, "%s: %s (see '%s --help')", cmd.CommandPath(), Explain(err), cmd.CommandPath())
		return statusUsage
	}
	Notef(cmd, "%s: %s", cmd.CommandPath(), Explain(err))
	if misused || badSpec {
		return statusUsage
	}
	return statusFailed
}

func watchRun(cmd *cobra.Command, began *bool) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
			*began = true
			defer func() {
				if fault := recover(); fault != nil {
					err = fmt.Errorf("internal error, please report it: %v", fault)
				}
			}()
			return run(cmd, args)
		}
	}
}
