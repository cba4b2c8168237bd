package study

import (
	"regexp"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/board"
)

// commands are what programs leave in comments, such as [%clk 0:05:00]. An edit keeps them all.
var commands = regexp.MustCompile(`\[%(\w*)([^\]]*)\]`)

// Commands are those of a move's comment that the page shows, in the forms that lichess and lidraughts write.
type Commands struct {
	// Clock is the mover's time after the move, and Eval the file's evaluation, as they are written.
	Clock string `json:"clock,omitempty"`
	Eval  string `json:"eval,omitempty"`
	// Drawings are arrows, and marked cells.
	Drawings []Drawing `json:"drawings,omitempty"`
}

// A Drawing is an arrow if its path has two cells, and a mark if it has one.
type Drawing struct {
	Path   []string `json:"path"`
	Colour string   `json:"colour"`
}

var colours = map[byte]string{'G': "green", 'R': "red", 'Y': "yellow", 'B': "blue"}

// The most that is shown of one comment: drawings, and bytes of a value.
const maxDrawings, maxShown = 200, 20

func cellNames(b board.Board) map[string]bool {
	names := map[string]bool{}
	for _, cell := range b.Layout().Cells {
		names[cell.Name] = true
	}
	return names
}

func commandsOf(n *pgn.Node, cells map[string]bool) (c Commands) {
	for _, command := range commands.FindAllStringSubmatch(n.Comment, -1) {
		for i, value := range strings.FieldsFunc(command[2], func(r rune) bool { return r == ',' || r == ' ' || r == '\n' }) {
			switch name := command[1]; {
			case len(value) > maxShown:
			case name == "clk" && i == 0:
				c.Clock = value
			case (name == "eval" || name == "movereval") && i == 0:
				c.Eval = value
			case (name == "cal" || name == "csl") && colours[value[0]] != "" && len(c.Drawings) < maxDrawings:
				if path := pathOf(value[1:], name == "cal", cells); path != nil {
					c.Drawings = append(c.Drawings, Drawing{path, colours[value[0]]})
				}
			}
		}
	}
	return c
}

// pathOf reads one cell, or two with nothing between them. Numbered squares then have two digits each.
func pathOf(text string, arrow bool, cells map[string]bool) []string {
	if cell := strings.TrimPrefix(text, "0"); !arrow && cells[cell] {
		return []string{cell}
	}
	for split := range len(text) {
		if from, to := strings.TrimPrefix(text[:split], "0"), strings.TrimPrefix(text[split:], "0"); arrow && cells[from] && cells[to] && from != to {
			return []string{from, to}
		}
	}
	return nil
}
