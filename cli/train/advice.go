package train

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/nn"
)

// botSpec names the bot that plays by a model file or a run.
func botSpec(kind nn.Kind, model string) string {
	bot := "policy"
	if kind == nn.ValueKind {
		bot = "search"
	}
	return bot + ":model=" + spec.Quote(filepath.ToSlash(model)) // Git Bash would eat a backslash
}

// playCommand is what to type in order to play that bot.
func playCommand(kind nn.Kind, model string) string {
	return program("play") + " --bot " + console.ShellWord(botSpec(kind, model))
}

func forced(cmd *cobra.Command) bool {
	force, _ := cmd.Flags().GetBool("force") // false for a command without the flag
	return force
}

// resumeAdvice says how to go on with interrupted work, which --force would replace.
func resumeAdvice(cmd *cobra.Command) string {
	if forced(cmd) {
		return "the same command without --force goes on from there"
	}
	return "the same command goes on from there"
}

// program names play or train in the way that train was started.
func program(name string) string {
	dir := filepath.Dir(os.Args[0])
	if info, ok := debug.ReadBuildInfo(); ok && strings.Contains(dir, "go-build") { // where "go run" builds
		return "go run ." + path.Join(strings.TrimPrefix(path.Dir(info.Path), info.Main.Path), name)
	}
	// PowerShell passes the whole path, however little was typed.
	if found, err := exec.LookPath(name); err == nil && filepath.Dir(found) == dir {
		return name
	}
	prefix, _ := filepath.Split(os.Args[0])
	word := console.ShellWord(prefix + name)
	if runtime.GOOS == "windows" && word != prefix+name {
		return "& " + word // or PowerShell would only print it
	}
	return word
}
