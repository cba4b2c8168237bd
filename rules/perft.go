package rules

import "context"

// Perft counts the sequences of exactly depth moves from s, paying no heed to
// draw rules. It is the usual test of a move generator.
func Perft(ctx context.Context, game Game, s State, depth int) (uint64, error) {
	if depth <= 0 {
		return 1, nil
	}
	plies := make([]perftPly, depth)
	for i := range plies {
		plies[i].child = game.Start()
	}
	count := perft(ctx, s, plies)
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return count, nil
}

type perftPly struct {
	moves []Move
	child State
}

func perft(ctx context.Context, s State, plies []perftPly) uint64 {
	ply := &plies[0]
	ply.moves = s.AppendMoves(ply.moves[:0])
	if len(plies) == 1 {
		return uint64(len(ply.moves))
	}
	if len(plies) > 3 && ctx.Err() != nil {
		return 0
	}
	var count uint64
	for _, m := range ply.moves {
		ply.child.Play(s, m)
		count += perft(ctx, ply.child, plies[1:])
	}
	return count
}
