package study

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// A View is all that there is to show of one game, with the board at one of its nodes.
type View struct {
	Name string `json:"name"`
	Game string `json:"game"`
	// Count is the games in the file.
	Count int `json:"count"`
	Heading
	// Added says that the game is not one of the file's own, and can be removed.
	Added bool   `json:"added,omitempty"`
	Rev   uint32 `json:"rev"`
	Tags  []Tag  `json:"tags"`
	Nodes []Node `json:"nodes"`
	Node  int    `json:"node"`
	Frame Frame  `json:"frame"`
	// Solver says that the game can be practised. It is the user's seat, unless the [Task] finds another.
	Solver  *int         `json:"solver,omitempty"`
	Review  *Review      `json:"review,omitempty"`
	Undo    bool         `json:"undo,omitempty"`
	Redo    bool         `json:"redo,omitempty"`
	Trouble *fault.Error `json:"trouble,omitempty"`
}

// A Tag is one that can be edited, which those of the game and its first position cannot.
type Tag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Node is a move, or as node 0 the first position.
type Node struct {
	board.Played
	// Unplayed marks a word of the file that is no legal move, or that follows one.
	Unplayed bool `json:"unplayed,omitempty"`
	Note
	Commands
	// Children begin with the move that the line goes on with.
	Children []int `json:"children,omitempty"`
}

func played(before *pgn.Cursor, text string) board.Played {
	return board.Played{Text: text, Number: before.Label(), Seat: before.State().Seat(), Roll: rules.Rolling(before.State())}
}

// A Note is what an annotator says of a move.
type Note struct {
	Before  string `json:"before,omitempty"`
	Comment string `json:"comment,omitempty"`
	// Glyphs are numbered as in PGN.
	Glyphs []int `json:"glyphs,omitempty"`
}

func prose(comment string) string {
	return pgn.Reflow(commands.ReplaceAllString(comment, " "))
}

func noteOf(n *pgn.Node) Note {
	note := Note{Before: prose(n.Before), Comment: prose(n.Comment)}
	for _, nag := range n.NAGs {
		note.Glyphs = append(note.Glyphs, int(nag))
	}
	return note
}

// view begins at the root if the node is not there, since a client may remember an older text.
func (s *study) view(number, node int) (View, error) {
	g, err := s.game(number)
	if err != nil {
		return View{}, err
	}
	e := &s.games[number-1]
	v := View{
		Name: s.file.Name, Game: s.file.Game, Count: len(s.games), Heading: e.heading,
		Rev: g.rev, Nodes: g.describe(s.cells), Added: e.original == "", Undo: len(e.stored.Undos) > 0, Redo: len(e.stored.Redos) > 0,
		Frame: Frame{Frame: board.Frame{Pieces: []board.Piece{}, Legal: []board.Move{}}},
	}
	for _, tag := range g.tree.WrittenTags() {
		if !pgn.IsSetupTag(tag.Name) {
			v.Tags = append(v.Tags, Tag(tag))
		}
	}
	if g.fault != nil {
		v.Trouble = badFile(g.fault)
	}
	if g.tree.Cursor() == nil {
		return v, nil
	}
	if node > 0 && node < len(g.nodes) {
		v.Node = slices.Index(g.nodes, playable(g.nodes[node]))
	}
	v.Frame, v.Review = s.frameOf(g.tree.Record(g.nodes[v.Node])), e.stored.Review.of(g)
	if g.isProblem() {
		v.Solver = new(g.statedTask().Solver)
	}
	return v, nil
}

func (g *game) describe(cells map[string]bool) []Node {
	nodes, numbers := []Node{{Note: noteOf(g.tree.Root), Commands: commandsOf(g.tree.Root, cells)}}, map[*pgn.Node]int{g.tree.Root: 0}
	g.tree.Walk(func(n *pgn.Node, before *pgn.Cursor) {
		node := Node{Played: board.Played{Text: n.Unplayed}, Unplayed: true, Note: noteOf(n), Commands: commandsOf(n, cells)}
		if n.Unplayed == "" && before != nil {
			node.Played, node.Unplayed = played(before, g.tree.Rules().FormatMove(before.State(), n.Move)), false
		}
		numbers[n] = len(nodes)
		nodes = append(nodes, node)
	})
	for i, n := range g.nodes {
		for _, child := range n.Children {
			nodes[i].Children = append(nodes[i].Children, numbers[child])
		}
	}
	return nodes
}
