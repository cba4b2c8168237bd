package console

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
)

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
