// Command play plays Connect Four.
package main

import (
	"os"

	"github.com/kingmaker/kingmaker/cli/play"
	"github.com/kingmaker/kingmaker/examples/connectfour"
)

func main() { os.Exit(play.Main(connectfour.Catalog())) }
