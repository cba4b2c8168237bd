package train

import (
	"fmt"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// maxDeviation, in logits, is some five times what rounding does to a trained
// network, and far below what a wrong scale or an overflow would.
const maxDeviation = 0.1

// checkIntegers makes sure that a value network plays as it was trained, over
// positions of random games.
func checkIntegers(net *nn.Network, game *games.Definition) error {
	if net.Kind != nn.ValueKind {
		return nil
	}
	value, err := nn.NewValue(net, game.Rules, game.EncoderOf(net))
	if err != nil {
		return err
	}
	const count, plies = 500, 100
	rng, positions := seed.Rand(0), make([]rules.State, count)
	var moves []rules.Move
	from := game.Rules.Start()
	for i := range positions {
		positions[i] = game.Rules.Start()
		moves = from.AppendMoves(moves[:0])
		if i%plies != 0 && len(moves) > 0 {
			positions[i].Play(from, moves[rng.IntN(len(moves))])
		}
		from = positions[i]
	}
	if deviation := mlp.Of(net).Deviation(game.EncoderOf(net), value.Outputs, nn.UnitsPerLogit, positions); !(deviation <= maxDeviation) {
		return fmt.Errorf("the value network's integer outputs are %.2f logits from its float ones: try a lower learning rate", deviation)
	}
	return nil
}
