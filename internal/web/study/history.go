package study

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// The most that a game's history holds. Its latest step stays, however large.
const maxSteps, maxHistoryBytes = 200, 1 << 20

// A history has the texts that a game has had, the latest last.
type history []step

// A step is a game on one side of a change.
type step struct {
	Text string `json:"text"`
	// Node is the one to show with the text, and OtherNode on the other side of the change.
	Node      int `json:"node"`
	OtherNode int `json:"other_node"`
}

// with returns a longer history, and leaves this one as it is.
func (h history) with(latest step) history {
	first, bytes := len(h), len(latest.Text)
	for first > max(0, len(h)+1-maxSteps) && bytes+len(h[first-1].Text) <= maxHistoryBytes {
		first--
		bytes += len(h[first].Text)
	}
	return slices.Concat(h[first:], history{latest})
}

// replace gives the request's game a new text, which can be undone.
func (s *study) replace(r Request, text string, node int) (View, error) {
	stored := s.games[r.Number-1].stored
	stored.Text, stored.Undos, stored.Redos = text, stored.Undos.with(step{stored.Text, r.Node, node}), nil
	if err := s.store(r.Number, stored); err != nil {
		return View{}, err
	}
	return s.view(r.Number, node)
}

// restore undoes or redoes a game's latest step. Given a rev, it takes back no change that the client has not seen.
func (s *study) restore(r Request, undo bool) (View, error) {
	g, err := s.game(r.Number)
	if err != nil {
		return View{}, err
	}
	stored := s.games[r.Number-1].stored
	from, to := &stored.Undos, &stored.Redos
	if !undo {
		from, to = to, from
	}
	switch {
	case r.Rev != 0 && r.Rev != g.rev:
		return View{}, stale()
	case len(*from) == 0:
		return View{}, fault.NothingToDo.Because("there is no such change")
	}
	wanted := (*from)[len(*from)-1]
	stored.Text, *from, *to = wanted.Text, (*from)[:len(*from)-1], to.with(step{stored.Text, wanted.OtherNode, wanted.Node})
	if err := s.store(r.Number, stored); err != nil {
		return View{}, err
	}
	return s.view(r.Number, wanted.Node)
}
