package pgn

import (
	"regexp"
	"strings"
)

const (
	lineWidth = 79
	// shortComment is the length up to which a comment, such as an engine's score and
	// time, stays on one line.
	shortComment = 32
)

const paragraphBreak = "\n\n"

var (
	escapeComment = strings.NewReplacer("{", "(", "}", ")")
	blankLine     = regexp.MustCompile(`\n[\pZ\t\r]*\n`)
)

// Reflow gives a comment as it is kept: with one blank line between its paragraphs, and
// single spaces for all other white space, since files are wrapped anywhere.
func Reflow(comment string) string {
	closeUp := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if !strings.Contains(comment, "\n") {
		return closeUp(comment)
	}
	var paragraphs []string
	for _, text := range blankLine.Split(comment, -1) {
		if text = closeUp(text); text != "" {
			paragraphs = append(paragraphs, text)
		}
	}
	return strings.Join(paragraphs, paragraphBreak)
}

// A wrapper wraps move text between words.
type wrapper struct {
	text   []byte
	column int
	word   []byte // the last, which may still grow
	opened bool   // word is only an opening bracket
}

// add begins a word. No line begins with what would read as a tag, an escape or the
// first move of another game.
func (p *wrapper) add(word string) {
	switch {
	case p.opened:
	case len(p.word) > 0 && (word[0] == '%' || word[0] == '[' && !strings.HasPrefix(word, "[%") || strings.HasPrefix(word, "1. ") && p.word[len(p.word)-1] != '}'):
		p.word = append(p.word, ' ')
	default:
		p.flush()
	}
	p.word, p.opened = append(p.word, word...), false
}

// open begins a word with a bracket, to which the next is joined.
func (p *wrapper) open(bracket string) {
	p.add(bracket)
	p.opened = true
}

// join adds to the last word.
func (p *wrapper) join(text string) { p.word = append(p.word, text...) }

// flush ends the last word, and returns the text.
func (p *wrapper) flush() []byte {
	switch {
	case p.column == 0 || len(p.word) == 0:
	case p.column+1+len(p.word) > lineWidth:
		p.text, p.column = append(p.text, '\n'), 0
	default:
		p.text, p.column = append(p.text, ' '), p.column+1
	}
	p.text, p.column, p.word = append(p.text, p.word...), p.column+len(p.word), p.word[:0]
	return p.text
}

// comment writes nothing for a text of only spaces and control characters.
func (p *wrapper) comment(text string) (written bool) {
	if strings.Contains(text, "}") {
		text = escapeComment.Replace(text)
	}
	for prose := range strings.SplitSeq(Reflow(text), paragraphBreak) {
		words := strings.Fields(oneLine(prose))
		switch {
		case len(words) == 0:
			continue
		case !written:
			p.open("{")
		case !opensTag([]byte(prose)):
			p.text, p.column = append(p.flush(), paragraphBreak...), 0
			if words[0][0] == '%' { // which other programs skip in the first column
				words[0] = " " + words[0]
			}
		}
		written = true
		inCommand := false // such as [%eval 0.3], which stays whole
		for i, word := range words {
			if i > 0 && (inCommand || len(text) <= shortComment) {
				p.join(" " + word)
			} else {
				p.add(word)
			}
			inCommand = strings.HasPrefix(word, "[%") && !strings.Contains(word, "]")
		}
	}
	if written {
		p.join("}")
	}
	return written
}
