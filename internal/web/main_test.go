package web_test

import (
	"os"
	"testing"

	"github.com/kingmaker/kingmaker/cli/play"
	"github.com/kingmaker/kingmaker/games/builtin"
)

// TestMain lets the tests start the real command in a process of its own.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "web" {
		os.Exit(play.Main(builtin.Catalog()))
	}
	m.Run()
}
