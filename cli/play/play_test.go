package play

import (
	"testing"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console/consoletest"
)

func TestHelpExamples(t *testing.T) {
	consoletest.Examples(t, func() *cobra.Command { return program(games.Builtin()) })
}
