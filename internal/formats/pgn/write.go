package pgn

import (
	"bytes"
	"io"
	"strings"
	"unicode"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	lineWidth = 79
	maxValue  = lookahead / 4 // bytes of a tag's value, so that it reads back when escaped
)

var (
	escapeValue   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	escapeComment = strings.NewReplacer("{", "(", "}", ")")
)

// Write writes a game and the blank line after it, in one call of w.Write.
func Write(w io.Writer, g *Game) error {
	_, err := w.Write(Append(nil, g))
	return err
}

// Append appends what Write writes.
func Append(buf []byte, g *Game) []byte {
	result := Result(g.Outcome, len(g.Record.Game().Seats()))
	for _, tag := range g.writtenTags(result) {
		value := strings.ToValidUTF8(tag.Value[:min(len(tag.Value), maxValue)], "")
		buf = append(buf, "["+tag.Name+` "`+escapeValue.Replace(oneLine(value))+"\"]\n"...)
	}
	p := paragraph{text: append(buf, '\n')}
	p.moves(g)
	p.add(result)
	return append(p.text, "\n\n"...)
}

// writtenTags begins with the roster that PGN requires, in its order.
func (g *Game) writtenTags(result string) Tags {
	game := g.Record.Game()
	tags := Tags{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}}
	for seat := range game.Seats() {
		tags.Set(seatTag(game, seat), "?")
	}
	tags.Set("Result", result)
	if notation := rules.NotationOf(game); notation.Tag != "" {
		tags.Set(notation.Tag, notation.Value)
	}
	if start := g.Record.Start(); !bytes.Equal(start.AppendPacked(nil), game.Start().AppendPacked(nil)) {
		tags.Set("SetUp", "1")
		tags.Set("FEN", game.FormatPosition(start))
	}
	for _, tag := range g.Tags {
		switch strings.ToLower(tag.Name) {
		case "result", "setup", "fen", "gametype", "variant":
		default:
			tags.Set(tag.Name, tag.Value)
		}
	}
	if g.Outcome != nil && g.Outcome.Reason != "" {
		tags.Set("Termination", g.Outcome.Reason)
	}
	return tags
}

// oneLine turns control characters and line ends into spaces.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

// A paragraph is move text, wrapped between words.
type paragraph struct {
	text   []byte
	column int
}

func (p *paragraph) add(word string) {
	switch {
	case p.column == 0:
	case p.column+1+len(word) > lineWidth:
		p.text, p.column = append(p.text, '\n'), 0
	default:
		p.text, p.column = append(p.text, ' '), p.column+1
	}
	p.text, p.column = append(p.text, word...), p.column+len(word)
}

func (p *paragraph) moves(g *Game) {
	n := newNumbering(g.Record.Game(), g.Record.Start())
	p.comment(g.Notes[0].Comment)
	interrupted := true
	for ply, m := range g.Record.Moves() {
		note := g.Notes[ply+1]
		var before *numbering
		if len(note.Variation) > 0 {
			before = n.clone()
		}
		p.add(n.next(m, interrupted) + note.Mark)
		p.comment(note.Comment)
		p.variation(before, note.Variation)
		interrupted = note.Comment != "" || before != nil
	}
}

func (p *paragraph) variation(n *numbering, line []rules.Move) {
	for i, m := range line {
		word := n.next(m, i == 0)
		if i == 0 {
			word = "(" + word
		}
		if i == len(line)-1 {
			word += ")"
		}
		p.add(word)
	}
}

func (p *paragraph) comment(text string) {
	if text = strings.TrimSpace(oneLine(text)); text == "" {
		return
	}
	// A command such as [%eval 0.3] stays whole, and no line begins with what would
	// read as a tag or an escape.
	var words []string
	for word := range strings.FieldsSeq("{" + escapeComment.Replace(text) + "}") {
		last := len(words) - 1
		if word[0] == '%' || word[0] == '[' && !isCommand(word) || last >= 0 && isCommand(words[last]) {
			words[last] += " " + word
		} else {
			words = append(words, word)
		}
	}
	for _, word := range words {
		p.add(word)
	}
}

func isCommand(word string) bool {
	return strings.HasPrefix(strings.TrimPrefix(word, "{"), "[%") && !strings.ContainsAny(word, " ]")
}
