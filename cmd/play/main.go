// Command play plays board games against bots, and bots against each other.
package main

import (
	"os"

	"github.com/kingmaker/kingmaker/cli/play"
	"github.com/kingmaker/kingmaker/games/builtin"
)

func main() { os.Exit(play.Main(builtin.Catalog())) }
