package board

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
)

// A Step takes one piece from a cell to another.
type Step struct {
	From string `json:"from"`
	To   string `json:"to"`
	Die  int    `json:"die,omitempty"`
	// Hit is the cell to which it sends the piece that stood in its way.
	Hit string `json:"hit,omitempty"`
	// Next is the index of the stage to which it leads.
	Next int `json:"next,omitempty"`
}

// A Stage is a move that has been entered in part. It has the steps that may follow, or else the text of the whole move.
type Stage struct {
	Steps []Step `json:"steps,omitempty"`
	Move  string `json:"move,omitempty"`
}

func (b Board) step(step board.Step) Step {
	described := Step{From: b.layout.Cells[step.From].Name, To: b.layout.Cells[step.To].Name, Die: step.Die}
	if step.Hit != nil {
		described.Hit = b.layout.Cells[*step.Hit].Name
	}
	return described
}

// turn lists the stages of the legal moves, from the one with no step taken. Steps that differ only in their order lead to one stage.
func (b Board) turn(s rules.State, legal []rules.Move, described []Move) (stages []Stage) {
	if len(described[0].Steps) == 0 {
		return nil
	}
	texts, known := make(map[rules.Move]string, len(legal)), map[string]int{}
	for i, m := range legal {
		texts[m] = described[i].Text
	}
	for queue := [][]board.Step{nil}; len(stages) < len(queue); {
		taken := queue[len(stages)]
		next, whole := b.layout.NextSteps(s, taken)
		var stage Stage
		if len(next) == 0 {
			stage.Move = texts[whole]
		}
		for _, step := range next {
			further := append(slices.Clip(taken), step)
			key := keyOf(further)
			if known[key] == 0 {
				known[key], queue = len(queue), append(queue, further)
			}
			onward := b.step(step)
			onward.Next = known[key]
			stage.Steps = append(stage.Steps, onward)
		}
		stages = append(stages, stage)
	}
	return stages
}

func keyOf(steps []board.Step) string {
	var key []byte
	for _, step := range slices.SortedFunc(slices.Values(steps), func(a, b board.Step) int { return cmp.Or(a.From-b.From, a.To-b.To, a.Die-b.Die) }) {
		for _, number := range [...]int{step.From, step.To, step.Die} {
			key = binary.AppendUvarint(key, uint64(number))
		}
	}
	return string(key)
}
