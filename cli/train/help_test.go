package train

import (
	"testing"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/console/consoletest"
)

func TestHelpExamples(t *testing.T) {
	consoletest.Examples(t, func() *cobra.Command { return console.Program(builtin.Catalog(), commands) })
}
