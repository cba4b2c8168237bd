package pgn

import (
	"iter"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// A Tree is a game with all that its text says: tags, comments, glyphs, variations
// and the moves that cannot be played. [Entry.Tree] reads one, and [Tree.Append]
// writes it back.
type Tree struct {
	// Tags include the result. Those that name the game and its first position are
	// written as the tree was made, whatever becomes of them here.
	Tags Tags
	// Root stands for the first position. It has no move.
	Root *Node

	game  rules.Game
	start *Cursor // nil if the first position could not be read
	setup Tags    // the tags that name the game and its first position
	// swapped is as in a setup. Such a game keeps its tags, and so the names of its squares.
	swapped, namesSquares bool
}

// A Node is one move of a [Tree].
type Node struct {
	Move rules.Move
	// Unplayed, unless empty, takes the place of Move. It is a word that is no legal
	// move, or that follows one, as it was written and with its number.
	Unplayed string
	// Before is the comment before the move, and Comment the one after it. A file tells
	// them apart only where a variation begins or has just ended.
	Before, Comment string
	NAGs            []NAG

	Parent *Node
	// Children are the moves that can follow: the line goes on with the first, and the
	// others are its variations.
	Children []*Node
}

// NewTree begins a game from a copy of start, or from the game's own start if that is nil.
func NewTree(game rules.Game, start rules.State) *Tree {
	if start == nil {
		start = game.Start()
	}
	setup := setupTags(game, start, false)
	return &Tree{Tags: slices.Clone(setup), Root: &Node{}, game: game, start: newCursor(game, start), setup: setup}
}

// Rules are those that the moves are played by.
func (t *Tree) Rules() rules.Game { return t.game }

// Cursor returns a new cursor at the first position, which numbers the moves as the
// file did. It is nil if that position could not be read.
func (t *Tree) Cursor() *Cursor {
	if t.start == nil {
		return nil
	}
	return t.start.Clone()
}

// MainLine lists the nodes of the game itself, as far as it can be played.
func (t *Tree) MainLine() []*Node {
	var line []*Node
	for n := t.Root; len(n.Children) > 0 && n.Children[0].Unplayed == ""; n = n.Children[0] {
		line = append(line, n.Children[0])
	}
	return line
}

// Record returns the moves that lead to a node, as far as they can be played. It is
// nil if the first position could not be read.
func (t *Tree) Record(n *Node) *rules.Record {
	if t.start == nil {
		return nil
	}
	var path []*Node
	for ; n.Parent != nil; n = n.Parent {
		path = append(path, n)
	}
	record := rules.NewRecord(t.game, t.start.state)
	for _, step := range slices.Backward(path) {
		if step.Unplayed != "" {
			break
		}
		if err := record.Play(step.Move); err != nil {
			break
		}
	}
	return record
}

// Walk visits every node but the root, each after its parent, with a cursor at the
// position before its move. The cursor is nil where that is unknown. It lasts for
// the one call, and must not be moved.
func (t *Tree) Walk(visit func(n *Node, before *Cursor)) {
	for _, n := range t.Root.Children {
		walk(n, t.Cursor(), visit)
	}
}

func walk(n *Node, at *Cursor, visit func(*Node, *Cursor)) {
	for {
		visit(n, at)
		at = n.advance(at)
		if len(n.Children) == 0 {
			return
		}
		for _, variation := range n.Children[1:] {
			walk(variation, branch(at), visit)
		}
		n = n.Children[0]
	}
}

// Lines gives the main line and each variation as far as it can be played, as a record from the
// first position. Unless plies is 0, the lines are cut after so many.
func (t *Tree) Lines(plies int) iter.Seq[*rules.Record] {
	return func(yield func(*rules.Record) bool) {
		var visit func(n *Node, depth int) bool
		visit = func(n *Node, depth int) bool {
			ends := true
			for _, child := range n.Children {
				if child.Unplayed == "" && (plies == 0 || depth < plies) {
					if ends = false; !visit(child, depth+1) {
						return false
					}
				}
			}
			return !ends || yield(t.Record(n))
		}
		if t.start != nil {
			visit(t.Root, 0)
		}
	}
}

// advance takes a cursor past the node's move, and returns nil if that cannot be played.
func (n *Node) advance(at *Cursor) *Cursor {
	if at == nil || n.Unplayed != "" {
		return nil
	}
	at.Play(n.Move)
	return at
}

// branch is Clone for a cursor that may be nil.
func branch(at *Cursor) *Cursor {
	if at == nil {
		return nil
	}
	return at.Clone()
}

// Add returns the child that plays m, and makes it the last if there is none yet. The
// move must be legal in the node's [Tree.Record].
func (n *Node) Add(m rules.Move) *Node {
	for _, child := range n.Children {
		if child.Unplayed == "" && child.Move == m {
			return child
		}
	}
	return n.adopt(&Node{Move: m})
}

func (n *Node) adopt(child *Node) *Node {
	child.Parent, n.Children = n, append(n.Children, child)
	return child
}

// Promote makes the node its parent's first child.
func (n *Node) Promote() {
	if n.Parent != nil {
		n.Remove()
		n.Parent.Children = slices.Insert(n.Parent.Children, 0, n)
	}
}

// Remove takes the node, with all that follows it, from among its parent's children.
func (n *Node) Remove() {
	if n.Parent != nil {
		n.Parent.Children = slices.DeleteFunc(n.Parent.Children, func(child *Node) bool { return child == n })
	}
}

// AddComment adds to the comment after the move.
func (n *Node) AddComment(text string) { n.Comment = joinComments(n.Comment, text) }

// extend adds to a comment that may be made of very many, and returns all of it.
func extend(comment *strings.Builder, text string) string {
	if comment.Len() > 0 && text != "" {
		comment.WriteByte(' ')
	}
	comment.WriteString(text)
	return comment.String()
}

func joinComments(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + " " + second
}
