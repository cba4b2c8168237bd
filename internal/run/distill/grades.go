package distill

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/rules"
)

// Grades are samples end to end. Each is the number of a position's moves as a varint, the packed
// position, and a byte for each move's regret.
type Grades []byte

// Samples packs the grades for learning.
func (g Grades) Samples(game rules.Game) (learn.Samples, error) {
	samples, err := g.split(len(game.Start().AppendPacked(nil)))
	return learn.PackGraded(samples), err
}

// Check refuses grades from elsewhere that could not be learned.
func (g Grades) Check(game rules.Game) error {
	state := game.Start()
	size := len(state.AppendPacked(nil))
	samples, err := g.split(size)
	var moves []rules.Move
	for _, sample := range samples {
		if err := state.Unpack(sample[:size]); err != nil {
			return err
		}
		regrets := sample[size:]
		if moves = state.AppendMoves(moves[:0]); len(moves) != len(regrets) || rules.Rolling(state) ||
			slices.Min(regrets) > 0 || slices.Max(regrets) > learn.MaxRegret {
			return errors.New("the grades of a position do not fit its moves")
		}
	}
	return err
}

func (g Grades) split(positionSize int) (samples [][]byte, _ error) {
	for len(g) > 0 {
		moves, head := binary.Uvarint(g)
		if head <= 0 || moves == 0 || moves > uint64(len(g)) || head+positionSize+int(moves) > len(g) {
			return nil, errors.New("the grades stop in the middle of a position")
		}
		end := head + positionSize + int(moves)
		samples, g = append(samples, g[head:end]), g[end:]
	}
	return samples, nil
}
