package uci

import (
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/nn"
)

// formatScore counts a forced result in moves, as the protocol does, not in plies.
func formatScore(a bots.Analysis) string {
	switch {
	case a.Mate > 0:
		return fmt.Sprintf("mate %d", (a.Mate+1)/2)
	case a.Mate < 0:
		return fmt.Sprintf("mate %d", (a.Mate-1)/2)
	}
	return fmt.Sprintf("cp %d", a.Eval)
}

// centipawns undoes search.Expectation.
func centipawns(expected float32) int {
	p := min(max(float64(expected), 1e-6), 1-1e-6)
	return int(math.Round(nn.Scale * math.Log(p/(1-p))))
}

// readInfo updates a choice from the words that follow "info".
func readInfo(choice *bots.Choice, words []string) {
	words, _ = cut(words, "string")
	_, rank := cut(words, "multipv")
	number, ranked := numberAt(rank, 0)
	bestLine := !ranked || number <= 1
	for i, word := range words {
		value, ok := numberAt(words, i+1)
		switch {
		case !ok:
		case word == "nodes":
			choice.Nodes = max(0, value)
		case !bestLine:
		case word == "depth":
			choice.Depth = int(max(0, min(value, math.MaxInt16)))
		case word == "cp":
			choice.Score = search.Expectation(int(max(-search.Win, min(value, search.Win))))
		case word == "mate" && value > 0:
			choice.Score = 1
		case word == "mate":
			choice.Score = 0
		}
	}
}
