// Command ship copies the two networks of a run to a folder of models, with their weights rounded so
// that the files hold them in 16 bits. A value network then plays just as before.
//
//	go run ./internal/dev/ship runs/chess models/chess
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: ship RUN FOLDER")
	}
	for _, kind := range []nn.Kind{nn.PolicyKind, nn.ValueKind} {
		net, err := nn.Load(kind.File(os.Args[1]))
		if err == nil {
			mlp.Of(net).Halve()
			err = net.Save(filepath.Join(os.Args[2], kind.FileName()))
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
