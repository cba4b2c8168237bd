// Command train teaches a bot a board game by self-play.
package main

import (
	"os"

	"github.com/kingmaker/kingmaker/cli/train"
	"github.com/kingmaker/kingmaker/games"
)

func main() { os.Exit(train.Main(games.Builtin())) }
