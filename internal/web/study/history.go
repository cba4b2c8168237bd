package study

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// The most that a history holds. It lasts while the study is in memory.
const maxSteps, maxHistoryBytes = 200, 4 << 20

// A history has the texts that games have had, the latest last.
type history []step

// A step is a game on one side of a change.
type step struct {
	number int
	text   string
	// node is the one to show with the text, and otherNode on the other side of the change.
	node, otherNode int
}

// last is the place of a game's latest step, or -1.
func (h history) last(number int) int {
	for i, step := range slices.Backward(h) {
		if step.number == number {
			return i
		}
	}
	return -1
}

func (h *history) add(latest step) {
	*h = append(*h, latest)
	bytes := 0
	for i, step := range slices.Backward(*h) {
		bytes += len(step.text)
		if bytes > maxHistoryBytes || len(*h)-i == maxSteps {
			*h = slices.Delete(*h, 0, i)
			return
		}
	}
}

// replace gives the request's game a new text, which can be undone.
func (s *study) replace(r Request, text string, node int) (View, error) {
	old := s.games[r.Number-1].stored
	if err := s.store(r.Number, storedGame{text, old.Review}); err != nil {
		return View{}, err
	}
	s.undos.add(step{r.Number, old.Text, r.Node, node})
	s.redos = slices.DeleteFunc(s.redos, func(step step) bool { return step.number == r.Number })
	return s.view(r.Number, node)
}

// restore takes a game's latest step from one history, and notes the way back in the other.
func (s *study) restore(number int, from, to *history) (View, error) {
	i := from.last(number)
	if i < 0 {
		return View{}, fault.NothingToDo.Because("there is no such change")
	}
	wanted, old := (*from)[i], s.games[number-1].stored
	if err := s.store(number, storedGame{wanted.text, old.Review}); err != nil {
		return View{}, err
	}
	*from = slices.Delete(*from, i, i+1)
	to.add(step{number, old.Text, wanted.otherNode, wanted.node})
	return s.view(number, wanted.node)
}
