package console

import (
	"regexp"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/kingmaker/kingmaker/internal/formats/display"
)

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Width is how many columns of a terminal some text takes.
func Width(text string) int { return uniseg.StringWidth(colourCode.ReplaceAllString(text, "")) }

// WriteTable lines up rows of equal length. It sets the first textColumns to the left, and the
// rest, as numbers, to the right.
func WriteTable(w *strings.Builder, rows [][]string, textColumns int) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(display.Printable(cell)))
		}
	}
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			cell = display.Printable(cell)
			if padding := strings.Repeat(" ", widths[i]-Width(cell)); i < textColumns {
				line += cell + padding + "  "
			} else {
				line += padding + cell + "  "
			}
		}
		w.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}
