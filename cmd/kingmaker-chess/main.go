// Command kingmaker-chess is "play engine --game chess", for a chess GUI that lets its user
// pick a file but pass no arguments.
package main

import (
	"os"
	"slices"

	"github.com/kingmaker/kingmaker/cli/play"
	"github.com/kingmaker/kingmaker/games/builtin"
)

func main() {
	os.Args = slices.Insert(os.Args, 1, "engine", "--game", "chess")
	os.Exit(play.Main(builtin.Catalog()))
}
