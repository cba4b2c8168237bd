package study

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// An editing is a request's own copy of a game.
type editing struct {
	*game
	Request
	study *study
	entry entry
	// at is the node of the request, and afterwards the one to show.
	at *pgn.Node
}

// edits are the requests that change a game, by their types.
var edits = map[string]func(*editing) error{
	"play":      (*editing).play,
	"promote":   func(e *editing) error { return e.promote(1) },
	"main-line": func(e *editing) error { return e.promote(pgn.MaxNesting) },
	"remove":    (*editing).remove,
	"note":      (*editing).note,
	"tags":      (*editing).setTags,
	"annotate":  (*editing).annotate,
}

func (s *study) edit(r Request, change func(*editing) error) (View, error) {
	if _, err := s.asked(r); err != nil {
		return View{}, err
	}
	entry := s.games[r.Number-1]
	g := s.read(entry.text())
	e, before := &editing{g, r, s, entry, g.nodes[r.Node]}, g.tree.Append(nil)
	if err := change(e); err != nil {
		return View{}, err
	}
	nodes, after := nodesOf(g.tree), g.tree.Append(nil)
	if bytes.Equal(before, after) {
		return s.view(r.Number, slices.Index(nodes, e.at))
	}
	switch reread := s.read(string(after)); {
	case !g.whole || !reread.whole:
		return View{}, fault.TooLarge.Because("the game is past the limits of a file, and cannot be changed")
	case len(reread.nodes) != len(nodes) || reread.tree.Cursor() == nil:
		return View{}, fault.NotAllowed.Because("with that change the game would not read back as it is")
	}
	return s.replace(r, string(after), slices.Index(nodes, e.at))
}

// play follows the moves that are there already. The end of a finished game stays its end:
// what follows is a variation that repeats its last move.
func (e *editing) play() error {
	e.at = playable(e.at)
	record, end := e.tree.Record(e.at), e.end()
	for _, text := range e.Moves {
		if err := play(record, text); err != nil {
			return err
		}
		if e.at == end {
			e.at = twin(e.at)
		}
		e.at = e.at.Add(record.Moves()[len(record.Moves())-1])
	}
	return nil
}

// end is the last move of a game that the file has as finished, or nil. A game that is
// being entered has none, even if its result has been entered first.
func (e *editing) end() *pgn.Node {
	main, filed := e.tree.MainLine(), e.study.read(e.entry.original)
	if len(main) == 0 || !filed.tree.Finished() || filed.mainLineSum() != e.mainLineSum() {
		return nil
	}
	return main[len(main)-1]
}

// twin is a variation that has the same move as a node.
func twin(n *pgn.Node) *pgn.Node {
	for _, sibling := range n.Parent.Children {
		if sibling != n && sibling.Unplayed == "" && sibling.Move == n.Move {
			return sibling
		}
	}
	made := &pgn.Node{Move: n.Move, Parent: n.Parent}
	n.Parent.Children = append(n.Parent.Children, made)
	return made
}

// promote makes the node's variation the line that it branches from, and so on for some levels.
func (e *editing) promote(levels int) error {
	for n := e.at; n.Parent != nil && levels > 0; n = n.Parent {
		if n.Parent.Children[0] != n {
			n.Promote()
			levels--
		}
	}
	return nil
}

func (e *editing) remove() error {
	if e.at.Parent == nil {
		return fault.NothingToDo.Because("the first position cannot be removed")
	}
	e.at.Remove()
	e.at = e.at.Parent
	return nil
}

func (e *editing) note() error {
	if e.Note == nil {
		return fault.BadRequest.Because("note is missing")
	}
	reword(&e.at.Comment, e.Note.Comment)
	if e.at.Parent == nil {
		return nil
	}
	reword(&e.at.Before, e.Note.Before)
	e.at.NAGs = nil
	for _, glyph := range e.Note.Glyphs {
		if glyph != int(pgn.NAG(glyph)) {
			return fault.BadRequest.Because("there is no glyph %d", glyph)
		}
		e.at.NAGs = append(e.at.NAGs, pgn.NAG(glyph))
	}
	return nil
}

// reword changes the prose of a comment, and keeps its commands.
func reword(comment *string, text string) {
	if text != prose(*comment) {
		text = pgn.Reflow(strings.ReplaceAll(text, "\n", "\n\n")) // a file keeps no other break
		*comment = strings.TrimSpace(strings.Join(append([]string{text}, commands.FindAllString(*comment, -1)...), " "))
	}
}

var tagName = regexp.MustCompile(`^[A-Za-z0-9_]{1,255}$`)

func (e *editing) setTags() error {
	var tags pgn.Tags
	written := e.tree.WrittenTags()
	for _, tag := range e.Tags {
		known := slices.ContainsFunc(written, func(old pgn.Tag) bool { return old.Name == tag.Name })
		switch {
		case pgn.IsSetupTag(tag.Name):
			return fault.BadRequest.Because("the tag %s belongs to the first position, and cannot be edited", tag.Name)
		case !known && !tagName.MatchString(tag.Name):
			return fault.BadRequest.Because("%.40q cannot name a tag: use the letters A to Z, and digits", tag.Name)
		case len(tag.Value) > pgn.MaxValue:
			return fault.TooLarge.Because("a tag has at most %d bytes", pgn.MaxValue).With("limit", pgn.MaxValue)
		case slices.ContainsFunc(tags, func(other pgn.Tag) bool { return strings.EqualFold(other.Name, tag.Name) }):
			return fault.BadRequest.Because("the tag %s is there twice", tag.Name)
		}
		tags = append(tags, pgn.Tag(tag))
	}
	e.tree.Tags = tags
	return nil
}
