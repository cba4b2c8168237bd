// Command ship copies the two networks of a run to a folder of models, with their weights rounded so
// that the files hold them in 16 bits. A value network then plays just as before.
//
//	go run ./internal/dev/ship runs/chess models/chess
package main

import (
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/neural/tensors"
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
			halve(mlp.Of(net))
			err = net.Save(filepath.Join(os.Args[2], kind.FileName()))
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

// halve first takes a value network's weights to the integers that it plays by, so that none is rounded twice.
func halve(net *mlp.Net) {
	for phase := range net.Phases() {
		for i, layer := range net.Phase(phase).Layers {
			for j, weight := range layer.Weights() {
				if net.Value {
					scale := [...]float64{1 << kernel.SumBits, 1 << kernel.WeightBits}[i]
					weight = float32(math.Round(float64(weight)*scale) / scale)
				}
				layer.Weights()[j] = tensors.Half(weight)
			}
		}
	}
}
