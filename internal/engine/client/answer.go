package client

import (
	"errors"
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// maxLines bounds the lines that an engine can make us keep.
const maxLines = 256

// An Info is what one line of an engine tells of its search. What it does not tell is 0.
type Info struct {
	// Rank is 1 for the best line, and counts on through the next best.
	Rank, Depth, Nodes int64
	// Score is nil unless there is an exact one: a bound says little of the position. Only its
	// Score, Eval and Mate are set.
	Score *bots.Choice
	Line  []string
}

// Eval is the score for an engine's evaluation, in hundredths of a pawn or a man.
func Eval(eval int64) *bots.Choice {
	bounded := int(max(-search.Win, min(eval, search.Win)))
	return &bots.Choice{Eval: bounded, Score: search.Expectation(bounded)}
}

// Mate is the score for a forced win in so many plies, or unless they are positive a loss.
func Mate(plies int64) *bots.Choice {
	if plies <= 0 {
		return &bots.Choice{Mate: int(max(-math.MaxInt16, min(plies, -1)))}
	}
	return &bots.Choice{Mate: int(min(plies, math.MaxInt16)), Score: 1}
}

// Findings gather the infos of one search.
type Findings struct {
	depth, nodes int64
	scored       []Info // the latest of each rank
}

// Add takes in an info.
func (f *Findings) Add(info Info) {
	place := int(min(max(info.Rank, 1), maxLines)) - 1
	if place == 0 && info.Depth > 0 {
		f.depth = info.Depth
	}
	if f.nodes = max(f.nodes, info.Nodes); info.Score == nil || place > len(f.scored) {
		return
	}
	info.Depth = f.depth
	if place == len(f.scored) {
		f.scored = append(f.scored, Info{})
	}
	f.scored[place] = info
}

// Choice is the engine's last word on its best move.
func (f *Findings) Choice(m rules.Move) (choice bots.Choice) {
	if len(f.scored) > 0 {
		choice = f.scored[0].choice()
	}
	choice.Move, choice.Nodes = m, f.nodes
	return choice
}

func (info Info) choice() bots.Choice {
	choice := *info.Score
	choice.Depth = int(max(1, min(info.Depth, math.MaxInt16))) // some engines give a score and no depth
	return choice
}

// analysis reads up to so many lines from a record's position, each as far as its moves are legal.
func (f *Findings) analysis(record *rules.Record, best rules.Move, lines int, parse MoveParser) bots.Analysis {
	found := bots.Analysis{Choice: f.Choice(best), Line: []rules.Move{best}}
	for place, info := range f.scored[:min(lines, len(f.scored))] {
		ahead := record.Clone()
		for _, text := range info.Line {
			if m, err := parse(ahead, text); err != nil || ahead.Play(m) != nil {
				break
			}
		}
		switch line := ahead.Moves()[len(record.Moves()):]; {
		case len(line) == 0:
		case line[0] == best:
			found.Line = line
		case place > 0:
			other := bots.Analysis{Choice: info.choice(), Line: line}
			other.Move = line[0]
			found.Others = append(found.Others, other)
		}
	}
	return found
}

// illegal words the fault of an engine whose move could not be read.
func illegal(record *rules.Record, move string, cause error) error {
	position := record.Game().FormatPosition(record.State())
	if ambiguous, ok := errors.AsType[*rules.AmbiguousError](cause); ok {
		return fmt.Errorf("played an illegal move in %s: %w", position, ambiguous)
	}
	if move == "" {
		return fmt.Errorf("answered without a move in %s", position)
	}
	return fmt.Errorf("played an illegal move, %.40q, in %s", move, position)
}
