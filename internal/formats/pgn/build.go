package pgn

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// Tree plays the entry, with its variations, by the rules of game. The error is that of
// [Entry.Replay], and the tree is whole in spite of it, unless the game is past a limit.
func (e *Entry) Tree(game rules.Game) (*Tree, error) {
	g, main, err := e.replay(game)
	t := &Tree{Tags: slices.Clone(e.Tags), Root: &Node{}, game: game, start: main.start.cursor}
	t.swapped, t.namesSquares = main.start.swapped, main.start.swapped && e.namesSquares()
	for _, name := range setupNames {
		if value := e.Tags.Get(name); value != "" {
			t.setup.Set(name, value)
		}
	}
	if t.start != nil && !main.start.swapped {
		t.setup.Delete(countersTag)
		for _, tag := range setupTags(game, t.start.state, e.Tags.Get("FEN") != "") {
			t.setup.Set(tag.Name, tag.Value)
		}
	}
	b := builder{annotator: annotator{}, owner: t.Root, parent: t.Root, at: t.Cursor()}
	b.build(e.tokens, main.playedLine)
	switch tagged := standardResult(e.Tags.Get("Result")); {
	case g.DoubleForfeit:
		t.Tags.Set("Result", doubleForfeit)
	case !isFinished(e.result) || e.result == tagged:
	case !isFinished(tagged):
		t.Tags.Set("Result", e.result)
	default: // there is room for only one result
		b.comment(b.parent, e.result)
	}
	if g.Outcome != nil && t.Tags.Get("Result") == "" {
		t.Tags.Set("Result", Result(g.Outcome, len(game.Seats())))
	}
	return t, err
}

// A builder adds one line to a tree.
type builder struct {
	annotator
	owner  *Node // the move that the line is a variation on, or the root
	parent *Node // of the next move
	last   *Node // the line's latest move, or nil
	// at is the position for the next move, and before is that of the last. Either is nil
	// where it is unknown.
	at, before *Cursor
	// waiting are the tokens that belong to the next move, if one comes.
	waiting        []token
	afterVariation bool
}

func (b *builder) build(tokens []token, played playedLine) {
	ply := 0
	for i, t := range tokens {
		switch {
		case ply < len(played.at) && played.at[ply] == i:
			b.add(&Node{Move: played.moves[ply]})
			mark := t.mark()
			// A star marks a forced move only in PDN. In backgammon it is part of a hit.
			if strings.HasPrefix(mark, "*") && !isPDN(b.before.game) {
				mark = strings.TrimLeft(mark, "*")
			}
			b.remark(b.last, mark)
			b.comment(b.last, played.glued[i])
			ply++
		case t.kind == wordToken && i >= played.end:
			if played.fault == nil {
				// The text itself is broken, so this may be no move, and its variations have no known start.
				b.at = nil
			}
			b.add(&Node{Unplayed: t.written()})
		case b.last == nil, t.kind == commentToken && b.afterVariation:
			b.waiting = append(b.waiting, t)
		case t.kind == variationToken:
			b.vary(t.variation)
		default:
			b.annotate(b.last, t)
		}
	}
	if b.last == nil {
		b.last = b.owner
	}
	for _, t := range b.waiting {
		b.annotate(b.last, t)
	}
}

func (b *builder) add(n *Node) {
	first := b.last == nil && b.owner.Parent == nil
	b.before = branch(b.at)
	b.at = n.advance(b.at)
	b.last, b.parent = n, b.parent.adopt(n)
	var comments []string
	for _, t := range b.waiting {
		if t.kind == variationToken {
			b.vary(t.variation)
		} else if !t.isNotation() {
			comments = append(comments, t.text)
		}
	}
	b.waiting, b.afterVariation = nil, false
	if first {
		b.comment(b.owner, strings.Join(comments, " "))
	} else {
		n.Before = strings.Join(comments, " ")
	}
}

// vary adds a line to play instead of the last move.
func (b *builder) vary(tokens []token) {
	var played playedLine
	if b.before != nil {
		played = playLine(b.before, tokens, false)
	}
	variation := builder{annotator: b.annotator, owner: b.last, parent: b.last.Parent, at: branch(b.before)}
	variation.build(tokens, played)
	b.afterVariation = b.afterVariation || variation.last != b.last
}

// isNotation reports a word that is passed over and says nothing of its own: a move
// number, "e.p.", or the 0-0 that the Result tag takes.
func (t *token) isNotation() bool {
	move := t.move()
	return t.kind == wordToken && (move == "" && t.mark() == "" || move != "" && isDigit(move[0]) || isEnPassant(move))
}

// An annotator holds the comments of a tree's nodes while they grow.
type annotator map[*Node]*strings.Builder

func (a annotator) comment(n *Node, text string) {
	if n.Comment == "" || text == "" { // as for most moves, which have one at most
		n.Comment += text
		return
	}
	if a[n] == nil {
		a[n] = new(strings.Builder)
		a[n].WriteString(n.Comment)
	}
	n.Comment = extend(a[n], text)
}

// annotate gives the node a token that is not a move.
func (a annotator) annotate(n *Node, t token) {
	switch {
	case t.isNotation():
		a.remark(n, t.mark())
	case t.kind == wordToken:
		a.remark(n, t.text)
	case t.kind == glyphToken:
		if number, err := strconv.ParseUint(t.text[1:], 10, 8); err == nil && n.Parent != nil {
			n.NAGs = append(n.NAGs, NAG(number))
		} else {
			a.comment(n, t.text)
		}
	default:
		a.comment(n, t.written())
	}
}

// remark adds text as a glyph if it stands for one, and otherwise as a comment.
func (a annotator) remark(n *Node, text string) {
	if nag, ok := ParseNAG(text); ok && n.Parent != nil {
		n.NAGs = append(n.NAGs, nag)
	} else {
		a.comment(n, text)
	}
}
