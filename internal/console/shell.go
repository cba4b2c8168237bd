package console

import (
	"regexp"
	"runtime"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=,+@-]+$`)

// ShellWord quotes text for a POSIX shell, or on Windows for PowerShell.
func ShellWord(text string) string {
	bare, quote := text, `'\''`
	if runtime.GOOS == "windows" {
		bare, quote = strings.ReplaceAll(text, `\`, "/"), "''"
	}
	if plainWord.MatchString(bare) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", quote) + "'"
}
