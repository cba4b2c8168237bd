package pgn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	maxTags = 1000
	maxWord = 200 // bytes; more is no move, and is cut to keep messages short
	// maxGap is how much text may go by without a game before the file is refused.
	maxGap = 4 * MaxBytes
)

// An Entry is a game's text, split into tags and words but not yet played.
type Entry struct {
	Tags         Tags
	Number, Line int
	// Size is the length of the text in bytes.
	Size int

	file    string
	opening string // the comment before the first move
	words   []word
	result  string
	endLine int
	fault   *Error // what is wrong with the text after words
}

// A word is what should be a move of the main line.
type word struct {
	text, mark, comment string
	line                int
}

// A scanner splits a text into entries. It knows no game's rules.
type scanner struct {
	source
	file  string
	count int
	lost  bool // in the remains of a game that was past a limit
	// openEnded says that a game has gone without a closing result, so the last may too.
	openEnded bool

	entry   *Entry
	began   int64
	words   []word // spare memory for the entry's
	comment []byte // on the last word, so far
	depth   int    // of variations
	opened  int    // the line where the outermost one began
}

// next returns io.EOF after the last entry.
func (s *scanner) next() (*Entry, error) {
	if err := s.findGame(); err != nil {
		return nil, err
	}
	s.count++
	e := &Entry{file: s.file, Number: s.count, Line: s.line, words: s.words[:0]}
	s.entry, s.began, s.depth, s.lost = e, s.offset, 0, false
	if s.scanTags() {
		s.scanMoves()
	}
	s.attachComment()
	s.words, e.words = e.words, slices.Clone(e.words)
	if len(s.ahead()) == 0 && e.result == "" {
		if !errors.Is(s.err, io.EOF) {
			return nil, s.err
		}
		if s.count > 1 && !s.openEnded {
			s.fail(e.endLine, errors.New("the file seems cut off: unlike the other games, this one does not end with a result"))
		}
	}
	s.openEnded = s.openEnded || e.result == "" || e.result == unfinished
	e.Size = int(s.offset - s.began)
	return e, nil
}

// findGame passes over prose and comments, up to a tag or a line of moves.
func (s *scanner) findGame() error {
	s.entry = nil
	for s.began = s.offset; s.offset-s.began <= maxGap; {
		text := s.ahead()
		switch gap := spaces(text); {
		case len(text) == 0:
			return s.err
		case gap > 0:
			s.take(gap)
		case s.lost && (!s.lineStart || !opensGame(text)):
			s.take(len(firstLine(text)))
		case opensTag(text), opensMoves(text):
			return nil
		case text[0] == '{':
			s.scanComment()
		default:
			s.take(len(firstLine(text)))
		}
	}
	return fmt.Errorf("%s: line %d: no game begins in the last %d MiB of text", s.file, s.line, maxGap>>20)
}

// fail notes the first fault of the game.
func (s *scanner) fail(line int, err error) {
	if e := s.entry; e != nil && e.fault == nil {
		e.fault = e.errorAt(line, err)
	}
}

func (e *Entry) errorAt(line int, err error) *Error {
	return &Error{File: e.file, Game: e.Number, Line: line, Err: err}
}

// tooLong gives up on a game that is past the limit on its size.
func (s *scanner) tooLong() bool {
	if s.offset-s.began <= MaxBytes {
		return false
	}
	s.fail(s.line, fmt.Errorf("the game is longer than the limit of %d MiB", MaxBytes>>20))
	s.lost = true
	return true
}

// scanTags reports whether moves may follow. A tag that comes again, after a blank
// line or as the Event or FEN, begins the next game.
func (s *scanner) scanTags() bool {
	e := s.entry
	for e.endLine = s.line; !s.tooLong(); {
		text := s.ahead()
		switch gap := spaces(text); {
		case gap > 0:
			s.take(gap)
		case hasPrefix(text, "%"), hasPrefix(text, ";"), hasPrefix(text, "{"):
			s.scanComment()
		case !hasPrefix(text, "[") || hasPrefix(text, "[%"):
			return true
		default:
			tag, n := cutTag(text)
			again := e.Tags.index(tag.Name) >= 0
			switch {
			case n == 0:
				n = len(firstLine(text))
				s.fail(s.line, fmt.Errorf(`tag %.40q is broken: write [Name "value"] on one line, in under %d KiB`, text[:n], lookahead>>10))
			case again && (s.line > e.endLine+1 || strings.EqualFold(tag.Name, "Event") || strings.EqualFold(tag.Name, "FEN")):
				return false
			case len(e.Tags) == maxTags:
				s.fail(s.line, fmt.Errorf("the game has more than the limit of %d tags", maxTags))
			default:
				e.Tags.Set(tag.Name, tag.Value)
			}
			s.take(n)
			e.endLine = s.line
		}
	}
	return false
}

// scanMoves reads up to the result, or to where the next game begins without one.
func (s *scanner) scanMoves() {
	for s.entry.result == "" && !s.tooLong() {
		text := s.ahead()
		if gap := spaces(text); gap > 0 {
			s.take(gap)
		} else if len(text) == 0 || opensTag(text) || !s.scanToken(text) {
			break
		}
	}
	if s.depth > 0 {
		s.fail(s.opened, errors.New("a variation is never closed: ) is missing"))
	}
}

// scanToken reports false, and takes nothing, where the move numbers start again.
func (s *scanner) scanToken(text []byte) bool {
	switch c := text[0]; {
	case c == '{', c == '[', c == ';', c == '%':
		s.scanComment()
	case c == '(':
		if s.depth++; s.depth == 1 {
			s.opened = s.line
		} else if s.depth > MaxNesting {
			s.fail(s.line, fmt.Errorf("variations are nested deeper than the limit of %d", MaxNesting))
		}
		s.take(1)
	case c == ')' && s.depth > 0:
		s.depth--
		s.take(1)
	case c == ')', c == '}':
		s.fail(s.line, fmt.Errorf("%c closes nothing", c))
		s.take(1)
	default:
		number, dots, n := cutNumber(text)
		if e := s.entry; number == 1 && dots == 1 && s.depth == 0 && len(e.words) > 1 && (s.lineStart || len(e.Tags) == 0) {
			return false
		}
		if n == 0 {
			var found string
			if found, n = cutWord(text); s.depth == 0 {
				s.addWord(found)
			}
		}
		s.take(n)
	}
	return true
}

// addWord takes a word of the main line: a result, a mark or a move.
func (s *scanner) addWord(text string) {
	e := s.entry
	e.endLine = s.line
	if c := text[0]; c == '*' || c == "½"[0] || isDigit(c) && mayBeResult(text) {
		if e.result = standardResult(strings.TrimRight(text, ".,")); e.result != "" {
			return
		}
	}
	move := strings.TrimRight(text, "!?*,.")
	mark := strings.Trim(text[len(move):], "*,.")
	if text[0] == '$' {
		move, mark = "", glyphMark(text)
	}
	switch {
	case e.fault != nil:
	case move == "":
		if len(e.words) > 0 && mark != "" {
			e.words[len(e.words)-1].mark = mark
		}
	case len(e.words) == MaxPlies:
		s.fail(s.line, fmt.Errorf("the game is longer than the limit of %d plies", MaxPlies))
	default:
		s.attachComment()
		e.words = append(e.words, word{text: strings.ToValidUTF8(move[:min(len(move), maxWord)], ""), mark: mark, line: s.line})
	}
}

// mayBeResult spares most moves of draughts a closer look.
func mayBeResult(text string) bool {
	return len(text) > 2 && !isDigit(text[1]) && (text[0] <= '2' || text[1] != '-')
}

// scanComment reads one in braces or brackets, or to the end of the line. A tag at
// the start of a line ends it too, so that a lost brace costs only one game.
func (s *scanner) scanComment() {
	line, opener := s.line, s.take(1)[0]
	closer, keep := byte('\n'), s.entry != nil && s.entry.fault == nil && s.depth == 0 && opener != '%'
	if opener == '{' || opener == '[' {
		closer = opener + 2
	}
	if keep {
		s.comment = append(s.comment, ' ')
	}
	for !s.tooLong() {
		text := s.ahead()
		gap := spaces(text)
		if len(text) == 0 || s.lineStart && opensTag(text[gap:]) {
			break
		}
		text = text[:min(len(text), gap+len(firstLine(text[gap:]))+1)]
		part, _, closed := bytes.Cut(text, []byte{closer})
		if s.take(len(part)); keep {
			s.comment = append(s.comment, part...)
		}
		if closed {
			s.take(1)
			return
		}
	}
	if closer != '\n' {
		s.fail(line, fmt.Errorf("a comment is never closed: %c is missing", closer))
	}
}

// attachComment gives the last word what has been said since.
func (s *scanner) attachComment() {
	if len(s.comment) == 0 {
		return
	}
	e, comment := s.entry, strings.Join(strings.Fields(string(s.comment)), " ")
	if s.comment = s.comment[:0]; len(e.words) == 0 {
		e.opening = comment
	} else {
		e.words[len(e.words)-1].comment = comment
	}
}
