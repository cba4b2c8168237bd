// Package consoletest checks a command tree against its own help.
package consoletest

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/console"
)

// shellToken is a word, whose quotes may hold anything, or a sign that ends a command.
var shellToken = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"|<>&;#])+|[|<>&;#]`)

// Examples fails unless every command has an example of itself, and the flags and
// arguments of each are accepted. No command is run. program must build a new tree.
func Examples(t *testing.T, program func() *cobra.Command) {
	for _, cmd := range console.Commands(program()) {
		own := false
		for line := range strings.Lines(cmd.Example) {
			root := program()
			args, found := call(line, root.Name())
			if !found {
				continue
			}
			for _, other := range console.Commands(root) {
				other.RunE = func(*cobra.Command, []string) error { return nil }
			}
			root.SetArgs(args)
			root.SetOut(io.Discard)
			root.SetErr(io.Discard)
			called, err := root.ExecuteC()
			if err != nil {
				t.Errorf("%s: %v", strings.TrimSpace(line), err)
			}
			own = own || called.Name() == cmd.Name()
		}
		if !own {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
	}
}

// call finds the arguments that a line of shell gives a program.
func call(line, program string) (args []string, found bool) {
	if _, inner, ok := strings.Cut(line, "$("+program); ok {
		line, _, _ = strings.Cut(program+inner, ")")
	}
	args = []string{} // to cobra, nil means the process's own
	for _, token := range shellToken.FindAllString(line, -1) {
		switch {
		case token == "#", found && strings.Contains("|<>&;", token):
			return args, found
		case found:
			args = append(args, strings.NewReplacer(`"`, "", "'", "").Replace(token))
		default:
			found = token == program
		}
	}
	return args, found
}
