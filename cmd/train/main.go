// Command train teaches a bot a board game by self-play.
package main

import (
	"os"

	"github.com/kingmaker/kingmaker/cli/train"
	"github.com/kingmaker/kingmaker/games/builtin"
)

func main() { os.Exit(train.Main(builtin.Catalog())) }
