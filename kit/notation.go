package kit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

func (g *game) FormatMove(_ rules.State, move rules.Move) string {
	m := Move(move)
	switch m.form() {
	case stepForm:
		return g.cellName(m.From()) + "-" + g.cellName(m.To())
	case jumpForm:
		return g.cellName(m.From()) + "x" + g.cellName(m.To())
	case rollForm:
		return "die" + strconv.Itoa(m.Face())
	case namedForm:
		if index := m.field(0); index > 0 && index <= len(g.Names) {
			return g.Names[index-1]
		}
		return "pass"
	}
	text := g.cellName(m.To())
	if g.Gravity && m.form() == dropForm {
		text = strings.TrimRight(text, "0123456789")
	}
	if kind := m.Kind(); kind > 0 && kind < g.kinds {
		text = string(g.letters[kind]) + "@" + text
	}
	return text
}

func (g *game) cellName(cell Cell) string {
	if !g.Board.has(cell) {
		return "off"
	}
	return g.Board.spots[cell].Name
}

// ParseMove ignores case. It also reads a step or a jump with either sign or with none, and a
// drop under gravity with its whole cell.
func (g *game) ParseMove(s rules.State, text string) (rules.Move, error) {
	legal := s.AppendMoves(nil)
	if len(legal) == 0 {
		return 0, errors.New("the game is over")
	}
	loose := &rules.AmbiguousError{Text: text}
	for _, m := range legal {
		written := g.FormatMove(s, m)
		if strings.EqualFold(written, text) {
			return m, nil
		}
		if g.readsLoosely(Move(m), text) {
			loose.Moves, loose.Readings = append(loose.Moves, m), append(loose.Readings, written)
		}
	}
	switch len(loose.Moves) {
	case 0:
		return 0, fmt.Errorf("move %.20q is illegal; a legal one is %s", text, g.FormatMove(s, legal[len(legal)/2]))
	case 1:
		return loose.Moves[0], nil
	}
	return 0, loose
}

func (g *game) readsLoosely(m Move, text string) bool {
	to := g.cellName(m.To())
	if m.From() == Off {
		return g.Gravity && m.form() == dropForm && m.Kind() == 0 && strings.EqualFold(to, text)
	}
	return slices.ContainsFunc([]string{"", "-", "x"}, func(sign string) bool { return strings.EqualFold(g.cellName(m.From())+sign+to, text) })
}
