// Package graded is positions whose moves have been graded, as they travel from the search to the policy's fit.
package graded

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// A move's regret is how much worse it is than the best. The policy learns to prefer each move
// in proportion to exp(−regret/RegretSteps).
const (
	RegretSteps = 16
	MaxRegret   = 8 * RegretSteps
)

// Positions lie end to end. Each is the number of its moves as a varint, the packed position, and
// a byte for each move's regret.
type Positions []byte

// Append adds a position, with the regrets of its legal moves in their order.
func (p Positions) Append(s rules.State, regrets []byte) Positions {
	return append(s.AppendPacked(binary.AppendUvarint(p, uint64(len(regrets)))), regrets...)
}

// Check refuses positions from elsewhere that could not be learned.
func (p Positions) Check(game rules.Game) error {
	state := game.Start()
	size := len(state.AppendPacked(nil))
	samples, err := p.Split(game)
	var moves []rules.Move
	for _, sample := range samples {
		if err := state.Unpack(sample[:size]); err != nil {
			return err
		}
		regrets := sample[size:]
		if moves = state.AppendMoves(moves[:0]); len(moves) != len(regrets) || rules.Rolling(state) ||
			slices.Min(regrets) > 0 || slices.Max(regrets) > MaxRegret {
			return errors.New("the grades of a position do not fit its moves")
		}
	}
	return err
}

// Split gives each position with its regrets, and without their number.
func (p Positions) Split(game rules.Game) (samples [][]byte, _ error) {
	positionSize := len(game.Start().AppendPacked(nil))
	for len(p) > 0 {
		moves, head := binary.Uvarint(p)
		if head <= 0 || moves == 0 || moves > uint64(len(p)) || head+positionSize+int(moves) > len(p) {
			return nil, errors.New("the grades stop in the middle of a position")
		}
		end := head + positionSize + int(moves)
		samples, p = append(samples, p[head:end]), p[end:]
	}
	return samples, nil
}
