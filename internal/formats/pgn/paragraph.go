package pgn

import "strings"

const (
	lineWidth = 79
	// shortComment is the length up to which a comment, such as an engine's score and
	// time, stays on one line.
	shortComment = 32
)

var escapeComment = strings.NewReplacer("{", "(", "}", ")")

// A paragraph is move text, wrapped between words.
type paragraph struct {
	text   []byte
	column int
	word   []byte // the last, which may still grow
	opened bool   // word is only an opening bracket
}

// add begins a word. No line begins with what would read as a tag, an escape or the
// first move of another game.
func (p *paragraph) add(word string) {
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
func (p *paragraph) open(bracket string) {
	p.add(bracket)
	p.opened = true
}

// join adds to the last word.
func (p *paragraph) join(text string) { p.word = append(p.word, text...) }

// flush ends the last word, and returns the text.
func (p *paragraph) flush() []byte {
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

func (p *paragraph) comment(text string) {
	words := strings.Fields(oneLine(text))
	if len(words) == 0 {
		return
	}
	closes := strings.Contains(text, "}")
	p.open("{")
	inCommand := false // such as [%eval 0.3], which stays whole
	for i, word := range words {
		if closes {
			word = escapeComment.Replace(word)
		}
		if i > 0 && (inCommand || len(text) <= shortComment) {
			p.join(" " + word)
		} else {
			p.add(word)
		}
		inCommand = strings.HasPrefix(word, "[%") && !strings.Contains(word, "]")
	}
	p.join("}")
}
