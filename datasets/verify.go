package datasets

import (
	"fmt"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// verify checks what was read against the rules, so that whoever uses a shard can
// trust every row.
func (s *Shard) verify(game rules.Game) error {
	state := game.Start()
	var moves []rules.Move
	for _, g := range s.Games {
		for _, result := range g.Results {
			if !(result >= 0 && result <= 1) {
				return fmt.Errorf("game %d has the result %v, outside 0 to 1", g.Number, result)
			}
		}
		for i := g.Start; i < g.End; i++ {
			row := s.rows[i]
			if err := state.Unpack(s.Position(i)); err != nil {
				return fmt.Errorf("game %d, ply %d: %w", g.Number, row.Ply, err)
			}
			moves = state.AppendMoves(moves[:0])
			if state.Seat() != int(row.Seat) || !slices.Contains(moves, row.Move) {
				return fmt.Errorf("game %d, ply %d: the move is illegal in its position", g.Number, row.Ply)
			}
			if row.Score < 0 || row.Score > 1 {
				return fmt.Errorf("game %d, ply %d: the score %v is outside 0 to 1", g.Number, row.Ply, row.Score)
			}
		}
	}
	return nil
}

// verifyNumbers checks the games against the range that the header gives.
func (s *Shard) verifyNumbers() error {
	next := s.First
	for _, g := range s.Games {
		if g.Number < next || g.Number-s.First >= s.Played {
			return fmt.Errorf("game %d is out of order, or not among the %d from %d on that the shard covers", g.Number, s.Played, s.First)
		}
		next = g.Number + 1
	}
	return nil
}
