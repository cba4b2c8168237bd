// Command train teaches a bot Connect Four by self-play.
package main

import (
	"os"

	"github.com/kingmaker/kingmaker/cli/train"
	"github.com/kingmaker/kingmaker/examples/connectfour"
)

func main() { os.Exit(train.Main(connectfour.Catalog())) }
