package client

import (
	"errors"
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// SetEval gives a choice an engine's evaluation, in hundredths of a pawn or a man.
func SetEval(choice *bots.Choice, eval int64) {
	choice.Eval, choice.Mate = int(max(-search.Win, min(eval, search.Win))), 0
	choice.Score = search.Expectation(choice.Eval)
}

// SetMate gives a choice a forced win in so many plies, or unless they are positive a loss.
func SetMate(choice *bots.Choice, plies int64) {
	choice.Eval, choice.Mate, choice.Score = 0, int(min(plies, math.MaxInt16)), 1
	if plies <= 0 {
		choice.Mate, choice.Score = int(max(-math.MaxInt16, min(plies, -1))), 0
	}
}

// SetDepth gives a choice the depth that an engine claims.
func SetDepth(choice *bots.Choice, depth int64) {
	choice.Depth = int(max(0, min(depth, math.MaxInt16)))
}

// Illegal words the fault of an engine whose move could not be read.
func Illegal(record *rules.Record, move string, cause error) error {
	position := record.Game().FormatPosition(record.State())
	if ambiguous, ok := errors.AsType[*rules.AmbiguousError](cause); ok {
		return fmt.Errorf("played an illegal move in %s: %w", position, ambiguous)
	}
	if move == "" {
		return fmt.Errorf("answered without a move in %s", position)
	}
	return fmt.Errorf("played an illegal move, %.40q, in %s", move, position)
}
