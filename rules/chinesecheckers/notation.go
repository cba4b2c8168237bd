package chinesecheckers

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

const passWord = "pass"

// FormatMove writes a move with a shortest path.
func (Game) FormatMove(s rules.State, m rules.Move) string {
	if m == Pass {
		return passWord
	}
	var names []string
	for _, h := range s.(*State).path(m) {
		names = append(names, h.String())
	}
	return strings.Join(names, "-")
}

// ParseMove reads a move by its two ends, or by any whole path between them. The
// holes may be joined by hyphens, by spaces or by nothing.
func (g Game) ParseMove(s rules.State, text string) (rules.Move, error) {
	m, err := s.(*State).parseMove(strings.ToLower(strings.TrimSpace(text)))
	if err != nil {
		return 0, fmt.Errorf("move %.60q: %w", text, err)
	}
	return m, nil
}

func (s *State) parseMove(text string) (rules.Move, error) {
	legal, mover := s.AppendMoves(nil), s.game.Seats()[s.seat]
	switch {
	case len(legal) == 0:
		return 0, errors.New("the game is over")
	case text == passWord && legal[0] == Pass:
		return Pass, nil
	case text == passWord:
		return 0, fmt.Errorf("%s has a move, and so may not pass", mover)
	}
	path, err := parsePath(text)
	if err != nil {
		return 0, err
	}
	from, to := path[0], path[len(path)-1]
	if seat, occupied := s.At(from); !occupied || seat != s.Seat() {
		return 0, fmt.Errorf("%s has no man on %s", mover, from)
	}
	for i, h := range path[1:] {
		if _, occupied := s.At(h); occupied && h != from {
			return 0, fmt.Errorf("%s is occupied", h)
		}
		if len(path) > 2 && !s.canHop(path[i], h) {
			return 0, fmt.Errorf("%s-%s is no hop", path[i], h)
		}
	}
	if m := newMove(from, to); slices.Contains(legal, m) {
		return m, nil
	}
	return 0, fmt.Errorf("no step or chain of hops leads from %s to %s", from, to)
}

func parsePath(text string) ([]Hole, error) {
	var path []Hole
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("-x:–—− \t", r) }) {
		for word != "" {
			rest := strings.TrimLeft(word[1:], "0123456789")
			if len(rest) == len(word)-1 { // no number follows, so name the whole word
				rest = ""
			}
			h, err := parseHole(word[:len(word)-len(rest)])
			if err != nil {
				return nil, err
			}
			path, word = append(path, h), rest
		}
	}
	if len(path) < 2 {
		return nil, errors.New("write a move by its ends, like d1-e5")
	}
	return path, nil
}

// parseHole reads a lower-case name.
func parseHole(name string) (Hole, error) {
	if len(name) < 2 || name[0] < 'a' || name[0] > 'a'+2*radius {
		return 0, fmt.Errorf("%.20q is no hole: write a row a–q and a number, like e5", name)
	}
	number, err := strconv.ParseUint(name[1:], 10, 16)
	if err != nil {
		return 0, fmt.Errorf("%.20q is no hole: write a row a–q and a number, like e5", name)
	}
	r, count := int(name[0]-'a')-radius, uint64(0)
	for h, p := range &star.points {
		if p.r == r {
			count++
			if count == number {
				return Hole(h), nil
			}
		}
	}
	return 0, fmt.Errorf("%.20s is off the board: row %c has holes 1–%d", name, name[0], count)
}
