package board

import (
	"math"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
)

// A Move is all that it takes to offer a move and to animate it.
type Move struct {
	Text      string   `json:"text"`
	Seat      int      `json:"seat"`
	Path      []string `json:"path"`
	Captures  []string `json:"captures,omitempty"`
	Promotion string   `json:"promotion,omitempty"`
	// Also is the path of a second piece.
	Also  []string `json:"also,omitempty"`
	Bonus bool     `json:"bonus,omitempty"`
	// Drop is the new piece that takes the path, on the cell where it ends.
	Drop *Piece `json:"drop,omitempty"`
	// Changes are the other pieces that appear, or take the place of others.
	Changes []Piece `json:"changes,omitempty"`
	// Dice are the faces of a roll.
	Dice []int `json:"dice,omitempty"`
	// Steps, if there are any, tell all that the move does.
	Steps []Step `json:"steps,omitempty"`
}

// Move describes the legal move m of s.
func (b Board) Move(s rules.State, m rules.Move) Move { return b.movesOf(s).describe(m) }

// A content is what a cell holds. Its zero value is an empty cell.
type content struct {
	piece  board.Piece
	filled bool
}

// A describer describes the moves of one position, by comparing it with what each leads to.
type describer struct {
	Board
	s, next rules.State
	// before and after are those two positions. expected is the first with only the
	// moving piece moved.
	before, expected, after []content
}

func (b Board) movesOf(s rules.State) *describer {
	d := &describer{Board: b, s: s}
	if b.layout != nil {
		d.next, d.before = b.game.Start(), b.contents(nil, s)
	}
	return d
}

func (b Board) contents(buf []content, s rules.State) []content {
	for cell := range b.layout.Cells {
		var c content
		if piece, filled := b.layout.At(s, cell); filled {
			c = content{piece, true}
		}
		buf = append(buf, c)
	}
	return buf
}

func (d *describer) describe(m rules.Move) Move {
	text := d.game.FormatMove(d.s, m)
	if d.layout == nil {
		return Move{Text: text, Seat: d.s.Seat(), Path: []string{}}
	}
	return d.describeBy(m, text, d.layout.Path(nil, d.s, m))
}

// routes sorts the layout's routes into the other paths of legal moves, and the refused. It
// goes by the moves as already described, since a flying king can have hundreds of routes,
// and to write one move the rules may follow them all.
func (d *describer) routes(legal []rules.Move, described []Move) (others []Move, refused []Refusal) {
	if d.layout == nil || d.layout.Routes == nil {
		return nil, nil
	}
	for _, route := range d.layout.Routes(d.s) {
		path, i := d.names(route.Path), slices.Index(legal, route.Move)
		if route.Refusal != "" {
			refused = append(refused, Refusal{path, Code(strings.ReplaceAll(route.Refusal, ",", ""))})
		} else if i >= 0 && !slices.Equal(path, described[i].Path) {
			others = append(others, d.describeBy(route.Move, described[i].Text, route.Path))
		}
	}
	return others, refused
}

func (d *describer) describeBy(m rules.Move, text string, path []int) Move {
	move := Move{Text: text, Seat: d.s.Seat(), Path: []string{}}
	if d.layout.Dice != nil {
		move.Dice = d.layout.Dice(d.s, m)
	}
	if d.layout.Steps != nil && len(path) > 0 {
		move.Path = d.names(path)
		for _, step := range d.layout.Steps(d.s, m) {
			move.Steps = append(move.Steps, d.step(step))
		}
		return move
	}
	d.next.Play(d.s, m)
	d.after, d.expected = d.contents(d.after[:0], d.next), append(d.expected[:0], d.before...)
	move.Bonus = d.layout.Status != nil && d.layout.Status(d.next).Facts["bonus"] != 0

	var emptied, changed []int
	if len(path) > 0 {
		move.Path, emptied = d.names(path), d.follow(path[0], path[len(path)-1], &move)
	}
	for cell, now := range d.after {
		switch {
		case now == d.expected[cell]:
		case now.filled:
			changed = append(changed, cell)
		case !slices.Contains(emptied, cell):
			emptied = append(emptied, cell)
		}
	}
	// One piece that vanishes and appears elsewhere has moved, as a rook does in castling.
	if len(emptied) == 1 && len(changed) == 1 && d.expected[emptied[0]] == d.after[changed[0]] && !d.expected[changed[0]].filled {
		move.Also = d.names([]int{emptied[0], changed[0]})
		return move
	}
	slices.SortStableFunc(emptied, func(a, b int) int { return d.hopOver(path, a) - d.hopOver(path, b) })
	move.Captures = d.names(emptied)
	for _, cell := range changed {
		move.Changes = append(move.Changes, d.named(cell, d.after[cell].piece))
	}
	return move
}

// follow takes the move's own piece to the end of its path, and returns that cell if it
// captures there.
func (d *describer) follow(from, to int, move *Move) (captured []int) {
	left, arrived := d.before[from], d.after[to]
	if from != to && d.before[to].filled && (left.piece.Count == 0 || d.before[to].piece.Seat != left.piece.Seat) {
		captured = []int{to}
	}
	d.expected[from] = content{}
	d.expected[to] = left
	switch {
	case !arrived.filled:
	case !left.filled:
		move.Drop, d.expected[to] = new(d.named(to, arrived.piece)), arrived
	case arrived.piece.Seat == left.piece.Seat && arrived.piece.Kind != left.piece.Kind:
		move.Promotion, d.expected[to] = d.kinds[arrived.piece.Kind], arrived
	}
	return captured
}

// hopOver finds the first hop of a path that passes over a cell, or else the path's length.
func (d *describer) hopOver(path []int, cell int) int {
	apart := func(a, b int) float64 {
		return math.Hypot(d.layout.Cells[a].X-d.layout.Cells[b].X, d.layout.Cells[a].Y-d.layout.Cells[b].Y)
	}
	for hop := 1; hop < len(path); hop++ {
		if from, to := path[hop-1], path[hop]; apart(from, cell)+apart(cell, to)-apart(from, to) < 1e-3 {
			return hop
		}
	}
	return len(path)
}

func (b Board) names(cells []int) (names []string) {
	for _, cell := range cells {
		names = append(names, b.layout.Cells[cell].Name)
	}
	return names
}
