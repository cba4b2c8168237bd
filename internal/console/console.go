// Package console is what the train and play commands share: exit statuses,
// signals, common flags, results and progress.
package console

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kingmaker/kingmaker/games"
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

// Run executes a command tree on the process's arguments, and returns its exit
// status. Ctrl-C, SIGTERM and a closed terminal end the commands' context; a
// second signal ends the process.
func Run(root *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop)

	versionFlag(root)
	began := false // cobra has accepted the flags and arguments
	watchRuns(root, &began)
	root.SilenceErrors, root.SilenceUsage = true, true
	cmd, err := root.ExecuteContextC(ctx)
	_, misused := errors.AsType[usageError](err)
	_, badSpec := errors.AsType[*games.SpecError](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		Notef(cmd, "%s: interrupted", cmd.CommandPath())
		return statusInterrupted
	case !began:
		Notef(cmd, "%s: %s (see '%s --help')", cmd.CommandPath(), oneLine(err), cmd.CommandPath())
		return statusUsage
	}
	Notef(cmd, "%s: %s", cmd.CommandPath(), oneLine(err))
	if misused || badSpec {
		return statusUsage
	}
	return statusFailed
}

func watchRuns(cmd *cobra.Command, began *bool) {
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
	for _, sub := range cmd.Commands() {
		watchRuns(sub, began)
	}
}

func oneLine(err error) string {
	return Printable(strings.NewReplacer("\n\n", " ", "\n\t", " ", "\n", "; ").Replace(strings.TrimSpace(err.Error())))
}

// Printable replaces control characters, so that text from a file cannot steer
// the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return '?'
		}
		return r
	}, text)
}

// Notef writes a line of progress or warning to standard error.
func Notef(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln(fmt.Sprintf(format, args...))
}

// Report writes a command's result to standard output: as JSON after --json, and
// otherwise as text writes it.
func Report(cmd *cobra.Command, result any, text func(w *strings.Builder)) error {
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	var out strings.Builder
	text(&out)
	_, err := io.WriteString(cmd.OutOrStdout(), out.String())
	return err
}

// IsTerminal reports whether a command's stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Colour reports whether a stream takes ANSI colours, honouring NO_COLOR.
func Colour(stream io.Writer) bool { return IsTerminal(stream) && os.Getenv("NO_COLOR") == "" }
