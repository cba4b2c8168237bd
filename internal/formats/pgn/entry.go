package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// An Entry is a game's text, split into tags and tokens but not yet played.
type Entry struct {
	Tags         Tags
	Number, Line int
	// Offset is where the text begins and Size is its length, in bytes with LF for each line end.
	Offset int64
	Size   int
	// PastLimit says that the game is past one of the limits, so that its tree is not whole.
	PastLimit bool

	file    string
	tokens  []token
	result  string // the one after the moves, as standardResult spells it
	endLine int
	fault   *Error // what is wrong with the text
	sound   int    // the tokens before the fault
}

type tokenKind uint8

const (
	wordToken tokenKind = iota // what should be a move, with its marks
	commentToken
	glyphToken // such as $4
	variationToken
)

// A token is one piece of move text.
type token struct {
	text      string
	variation []token
	line      int
	number    int32 // the move number before a word, or 0
	dots      uint8 // after that number
	kind      tokenKind
}

const afterMove = "!?*,."

// move is a word without its marks and punctuation, and with plain hyphens.
func (t *token) move() string { return plainDashes(strings.TrimRight(t.text, afterMove)) }

// mark is what is joined to a word's move, such as "!?".
func (t *token) mark() string {
	return strings.Trim(t.text[len(strings.TrimRight(t.text, afterMove)):], ",.")
}

// written is the token as a file has it, but for a comment's braces.
func (t *token) written() string {
	if t.kind == variationToken {
		parts := make([]string, len(t.variation))
		for i := range t.variation {
			parts[i] = t.variation[i].written()
		}
		return "(" + strings.Join(parts, " ") + ")"
	}
	label := strings.Repeat(".", int(t.dots))
	if t.number > 0 {
		label = strconv.Itoa(int(t.number)) + label
	}
	return joinComments(label, t.text)
}

// moveTexts lists the words among tokens that may be moves.
func moveTexts(tokens []token) (moves []string) {
	for i := range tokens {
		if t := &tokens[i]; t.kind == wordToken && t.move() != "" {
			moves = append(moves, t.move())
		}
	}
	return moves
}

func (e *Entry) errorAt(line int, err error) *Error {
	return &Error{File: e.file, Game: e.Number, Line: line, Err: err}
}

// Closed reports whether the moves end with a result or a *.
func (e *Entry) Closed() bool { return e.result != "" }

// HasVariations reports whether there is more to play than the main line.
func (e *Entry) HasVariations() bool {
	return slices.ContainsFunc(e.tokens, func(t token) bool { return t.kind == variationToken })
}

// Replay plays the entry's main line by the rules of game. With an error, which is an
// [*Error], the game still has its tags and the moves before the fault, but no
// outcome; its record is nil if there was no position to start from.
func (e *Entry) Replay(game rules.Game) (*Game, error) {
	g, _, err := e.replay(game)
	return g, err
}

// A mainLine is an entry's main line as it was played.
type mainLine struct {
	start setup
	playedLine
}

func (e *Entry) replay(game rules.Game) (*Game, mainLine, error) {
	g := &Game{Tags: e.Tags, Number: e.Number, Line: e.Line}
	named, err := checkVariant(e.Tags, game)
	if err = cmp.Or(e.Tags.CheckFormat(), err); err != nil {
		return g, mainLine{}, e.errorAt(e.Line, err)
	}
	start, err := e.setup(game)
	if err != nil {
		return g, mainLine{}, e.errorAt(e.Line, err)
	}
	g, main, err := e.replayFrom(game, start, named)
	if old := UnderOldRules(game, start.cursor.state); old != nil && (err != nil || g.Outcome != nil && !g.endsOnBoard()) {
		oldGame, oldMain, oldErr := e.replayFrom(game, setup{cursor: e.numberFrom(game, old)}, named)
		if oldErr == nil && (err != nil || oldGame.endsOnBoard()) {
			return oldGame, oldMain, nil
		}
	}
	return g, main, err
}

func (g *Game) endsOnBoard() bool {
	_, ended := g.Record.Outcome()
	return ended
}

// replayFrom is replay from a given start. named says that the tags name the game.
func (e *Entry) replayFrom(game rules.Game, start setup, named bool) (g *Game, main mainLine, err error) {
	g = &Game{Tags: e.Tags, Number: e.Number, Line: e.Line, Record: rules.NewRecord(game, start.cursor.state)}
	main = e.play(start)
	for _, m := range main.moves {
		if err := g.Record.Play(m); err != nil {
			return g, mainLine{}, e.errorAt(e.Line, err)
		}
	}
	g.Notes = main.notes(e.tokens)
	switch {
	case main.fault != nil:
		if other := e.relative(game, main.start); other != "" && !named {
			main.fault = fmt.Errorf("the moves are those of %s, not %s", other, game.Name())
		}
		return g, main, e.errorAt(e.tokens[main.end].line, main.fault)
	case e.fault != nil:
		return g, main, e.fault
	}
	g.DoubleForfeit = e.doubleForfeit(main.playedLine)
	if g.DoubleForfeit {
		return g, main, nil
	}
	if g.Outcome, err = e.outcome(g.Record, main.start.swapped); err != nil {
		return g, main, e.errorAt(e.endLine, err)
	}
	return g, main, nil
}

func (e *Entry) play(start setup) mainLine {
	tokens := e.tokens
	if e.fault != nil {
		tokens = tokens[:e.sound]
	}
	return mainLine{start, playLine(start.cursor, tokens, e.result == "")}
}

// notes gathers the comments of a line by ply.
func (p playedLine) notes(tokens []token) map[int]Note {
	var notes map[int]Note
	var comment strings.Builder
	last := 0
	for i := 0; i < p.end; i++ {
		if tokens[i].kind != commentToken {
			continue
		}
		if notes == nil {
			notes = map[int]Note{}
		}
		if ply, _ := slices.BinarySearch(p.at, i); ply != last {
			comment.Reset()
			last = ply
		}
		notes[last] = Note{Comment: extend(&comment, tokens[i].text)}
	}
	return notes
}

// relative names the related game that the entry's moves seem to be from. They can
// tell only if the pieces begin where they always do.
func (e *Entry) relative(game rules.Game, start setup) string {
	name, moves := rules.NotationOf(game).Relative, moveTexts(e.tokens)
	if name == nil || len(moves) == 0 || pieces(game, start.cursor.state) != pieces(game, game.Start()) {
		return ""
	}
	return name("", moves)
}
