package display

import "fmt"

// Paint gives text a foreground and a background from the 256 ANSI colours, if colour
// is allowed.
func Paint(allowed bool, text string, foreground, background int) string {
	if !allowed {
		return text
	}
	return fmt.Sprintf("\x1b[38;5;%d;48;5;%dm%s\x1b[0m", foreground, background, text)
}
