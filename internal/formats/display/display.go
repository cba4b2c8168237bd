// Package display formats values for people to read.
package display

import (
	"fmt"
	"math"
	"strings"
)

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

// GiveOrTake writes a share with its margin, as in "74.2% ± 3.1".
func GiveOrTake(share, margin float64) string {
	return fmt.Sprintf("%s ± %.1f", Percent(share, 1), 100*margin)
}

// Percent writes a share from 0 to 1, as in "74.2%". Only all is 100%, and only none is 0%.
func Percent(share float64, decimals int) string {
	percent := 100 * share
	if step := math.Pow10(-decimals); share > 0 && share < 1 {
		percent = min(max(percent, step), 100-step)
	}
	return fmt.Sprintf("%.*f%%", decimals, percent)
}
