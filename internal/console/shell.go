package console

import (
	"regexp"
	"runtime"
	"strings"
)

var (
	plainPOSIX   = regexp.MustCompile(`^[\pL\pN_./:=,+@-]+$`)
	plainWindows = regexp.MustCompile(`^[\pL\pN_./:=+\\-]+$`) // to PowerShell a comma makes a list
)

// ShellWord quotes text for this system's shell.
func ShellWord(text string) string {
	if runtime.GOOS == "windows" {
		return windowsWord(text)
	}
	if plainPOSIX.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// windowsWord suits both cmd.exe and PowerShell where it can, and otherwise PowerShell.
func windowsWord(text string) string {
	switch {
	case plainWindows.MatchString(text):
		return text
	case !strings.ContainsAny(text, "\"$`%“”") && !strings.HasSuffix(text, `\`):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
