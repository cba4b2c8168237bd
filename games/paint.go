package games

import "fmt"

// paint gives text a foreground and a background from the 256 ANSI colours, where
// the view allows colour.
func (v View) paint(text string, foreground, background int) string {
	if !v.Colour {
		return text
	}
	return fmt.Sprintf("\x1b[38;5;%d;48;5;%dm%s\x1b[0m", foreground, background, text)
}
