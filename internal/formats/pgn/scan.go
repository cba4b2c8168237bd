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
	maxTags   = 1000
	maxTokens = 200_000 // the moves, comments and glyphs of a game with its variations
	// maxGap is how much text may go by without a game before the file is refused.
	maxGap = 4 * MaxBytes
)

// A scanner splits a text into entries. It knows no game's rules.
type scanner struct {
	source
	file  string
	count int
	lost  bool // in the remains of a game that was past the limit on its size
	// openEnded says that a game has gone without a closing result, so the last may too.
	openEnded bool
	// byLines says that every game ends with its line.
	byLines bool

	entry *Entry
	began int64
	moveText
}

// next returns io.EOF after the last entry.
func (s *scanner) next() (*Entry, error) {
	s.entry = nil
	s.reset()
	if err := s.findGame(); err != nil {
		return nil, err
	}
	s.count++
	e := &Entry{file: s.file, Number: s.count, Line: s.line, Offset: s.offset}
	s.entry, s.began, s.lost = e, s.offset, false
	if s.scanTags() {
		s.scanMoves()
	}
	if len(s.ahead()) == 0 && e.result == "" {
		if !errors.Is(s.err, io.EOF) {
			return nil, s.err
		}
		// A game that was not played, as after a walkover, has its result in a tag and no moves.
		walkover := s.plies == 0 && standardResult(e.Tags.Get("Result")) != ""
		if s.count > 1 && !s.openEnded && !s.byLines && s.lastWord != doubleForfeit && !walkover {
			s.fail(e.endLine, errors.New("the file seems cut off: unlike the other games, this one does not end with a result"))
		}
	}
	s.openEnded = s.openEnded || !isFinished(e.result)
	if e.result != "" {
		s.scanAfterword()
	}
	e.tokens, e.Size = slices.Clone(s.finish()), int(s.offset-s.began)
	return e, nil
}

// findGame passes over prose, up to a tag or a line of moves. Comments go to that game.
func (s *scanner) findGame() error {
	for s.began = s.offset; s.offset-s.began <= maxGap; {
		text := s.ahead()
		switch gap := spaces(text); {
		case len(text) == 0:
			return s.err
		case gap > 0:
			s.take(gap)
		case s.lost && (!s.lineStart || !opensGame(text)):
			s.take(len(firstLine(text)))
		case forumTagLength(text) > 0:
			s.take(forumTagLength(text))
		case opensTag(text), opensMoves(text):
			return nil
		case text[0] == '{', text[0] == ';', text[0] == '%':
			s.scanComment()
		case s.byLines && text[0] != '#' && moveInProse.Match(firstLine(text)):
			return nil // to be refused, since it may well be meant as an opening
		default:
			s.take(proseLength(text))
		}
	}
	return fmt.Errorf("%s: line %d: no game begins in the last %d MiB of text", s.file, s.line, maxGap>>20)
}

// fail notes the first fault of the game. No move after it is played.
func (s *scanner) fail(line int, err error) {
	if e := s.entry; e != nil && e.fault == nil {
		e.fault, e.sound = e.errorAt(line, err), len(s.lines[0])
	}
}

// passLimit is fail for a game of which no more is kept.
func (s *scanner) passLimit(format string, limit int) {
	s.fail(s.line, fmt.Errorf(format, limit))
	if s.entry != nil {
		s.full, s.entry.PastLimit = true, true
	}
}

// withinLimit gives up on a game that is past the limit on its size.
func (s *scanner) withinLimit() bool {
	if s.offset-s.began > MaxBytes {
		s.passLimit("the game is longer than the limit of %d MiB", MaxBytes>>20)
		s.lost = true
	}
	return !s.lost
}

// scanTags reports whether moves may follow. A tag that comes again, after a blank
// line or as the Event or FEN, begins the next game.
func (s *scanner) scanTags() bool {
	e := s.entry
	for e.endLine = s.line; s.withinLimit(); {
		text := s.ahead()
		switch gap := spaces(text); {
		case gap > 0:
			s.take(gap)
		case hasPrefix(text, "%"), hasPrefix(text, ";"), hasPrefix(text, "{"):
			s.scanComment()
		case !hasPrefix(text, "[") || hasPrefix(text, "[%") || forumTagLength(text) > 0:
			return true
		default:
			tag, n := cutTag(text)
			again := e.Tags.index(tag.Name) >= 0
			switch {
			case n == 0:
				n = len(firstLine(text))
				s.fail(s.line, fmt.Errorf(`tag %.40q is broken: write [Name "value"], in under %d KiB`, text[:n], lookahead>>10))
				s.addComment(text[:n])
			case again && (s.line > e.endLine+1 || strings.EqualFold(tag.Name, "Event") || strings.EqualFold(tag.Name, "FEN")):
				return false
			case len(e.Tags) == maxTags:
				s.passLimit("the game has more than the limit of %d tags", maxTags)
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
	for s.entry.result == "" && s.withinLimit() {
		text := s.ahead()
		if gap := spaces(text); gap > 0 {
			s.take(gap)
			continue
		}
		if len(text) == 0 || opensTag(text) || forumTagLength(text) > 0 || s.startsAgain(text) {
			break
		}
		s.scanToken(text)
		if s.tokens > maxTokens {
			s.passLimit("the game has more than the limit of %d moves and annotations", maxTokens)
		}
	}
	if s.depth > 0 {
		s.fail(s.opened, errors.New("a variation is never closed: ) is missing"))
	}
}

// startsAgain reports whether the moves of another game begin here.
func (s *scanner) startsAgain(text []byte) bool {
	if s.byLines && s.line > s.entry.Line {
		return true
	}
	if s.depth > 0 || s.plies < 2 || !s.lineStart && len(s.entry.Tags) > 0 {
		return false
	}
	number, dots, _ := cutNumber(text)
	return number == 1 && dots == 1
}

func (s *scanner) scanToken(text []byte) {
	n := 1
	switch c := text[0]; {
	case c == '{', c == '[', c == ';', c == '%',
		c == '#' && len(s.entry.Tags) == 0 && (s.byLines || digits(text[1:]) == 0): // but #3 is a mate
		s.scanComment()
		return
	case c == '(':
		if s.depth == MaxNesting {
			s.passLimit("variations are nested deeper than the limit of %d", MaxNesting)
		}
		s.openVariation(s.line)
	case c == ')' && s.depth > 0:
		s.closeVariation()
	case c == ')', c == '}':
		s.fail(s.line, fmt.Errorf("%c closes nothing", c))
		s.addComment(text[:1])
	case c == '$':
		n += digits(text[1:])
		s.add(token{kind: glyphToken, text: string(text[:n])})
	case c == '<' && reservedLength(text) > 0:
		n = reservedLength(text)
		s.addComment(text[:n])
	case c == '/' && setupCommand.Match(text):
		command := setupCommand.FindSubmatch(text)
		n = len(command[0])
		if s.depth == 0 && s.plies == 0 {
			s.entry.Tags.Set("FEN", string(command[1]))
		} else {
			s.addWord(`/FEN "` + string(command[1]) + `"/`)
		}
	default:
		var number, dots int
		number, dots, n = cutNumber(text)
		if n > 0 {
			s.addNumber(number, dots)
			break
		}
		var word string
		word, n = cutWord(text)
		if word != "" {
			s.addWord(word)
		}
	}
	s.take(n)
}

// addWord takes what should be a move, or the result.
func (s *scanner) addWord(text string) {
	e, word := s.entry, token{text: text, line: s.line}
	if s.depth == 0 {
		e.endLine = s.line
		if mayBeResult(text) {
			e.result = standardResult(strings.TrimRight(text, ".,"))
			if e.result != "" {
				return
			}
		}
		if word.move() != "" {
			s.plies, s.lastWord = s.plies+1, text
		}
		if s.plies > MaxPlies {
			s.passLimit("the game is longer than the limit of %d plies", MaxPlies)
		}
	}
	s.add(word)
}

// mayBeResult spares most moves a closer look.
func mayBeResult(text string) bool {
	if c := text[0]; !isDigit(c) {
		return c == '*' || c == "½"[0]
	}
	return len(text) > 2 && !isDigit(text[1]) && (text[0] <= '2' || text[1] != '-')
}

// scanAfterword gives the game what follows its result without a blank line: comments,
// and prose on the same line.
func (s *scanner) scanAfterword() {
	for line := s.line; s.offset-s.began < MaxBytes/2; line = s.line {
		s.take(spaces(s.ahead()))
		switch text := s.ahead(); {
		case len(text) == 0, s.line > line+1, opensTag(text), opensMoves(text), forumTagLength(text) > 0:
			return
		case text[0] == '{' && bytes.IndexByte(text, '}') > 0 && !reopens(text[1:]), text[0] == ';':
			s.scanComment()
		case s.line == s.entry.endLine && text[0] != '{':
			s.addComment(s.take(proseLength(text)))
		default:
			return
		}
	}
}

// scanComment reads one in braces or brackets, or to the end of the line. A tag at the
// start of a line ends one that is not about to be closed, so that a lost brace costs
// only one game.
func (s *scanner) scanComment() {
	line, opener := s.line, s.take(1)[0]
	closer := byte('\n')
	if opener == '{' || opener == '[' {
		closer = opener + 2
	}
	var comment []byte
	if opener == '[' {
		comment = append(comment, opener)
	}
	closed := false
	for !closed && s.withinLimit() {
		text := s.ahead()
		gap := spaces(text)
		if closer == '\n' {
			gap = 0
		}
		if len(text) == 0 || s.lineStart && opensTag(text[gap:]) && (opener != '{' || reopens(text)) {
			break
		}
		text = text[:min(len(text), gap+len(firstLine(text[gap:]))+1)]
		var part []byte
		part, _, closed = bytes.Cut(text, []byte{closer})
		comment = append(comment, s.take(len(part))...)
	}
	switch {
	case closer == '\n':
	case closed:
		s.take(1)
	default:
		s.fail(line, fmt.Errorf("a comment is never closed: %c is missing", closer))
	}
	if opener == '[' {
		comment = append(comment, closer)
	}
	s.addComment(comment)
}

// reopens reports that no brace closes in text before another opens.
func reopens(text []byte) bool {
	i := bytes.IndexAny(text, "{}")
	return i < 0 || text[i] == '{'
}
