package console

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"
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

// Percent writes a share from 0 to 1, as in "74.2%". Only all is 100%, and only none is 0%.
func Percent(share float64, decimals int) string {
	percent := 100 * share
	if step := math.Pow10(-decimals); share > 0 && share < 1 {
		percent = min(max(percent, step), 100-step)
	}
	return fmt.Sprintf("%.*f%%", decimals, percent)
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
