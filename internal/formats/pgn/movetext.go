package pgn

// A moveText gathers the tokens of the game that is being scanned.
type moveText struct {
	lines  [][]token // the main line, and the variations that are open
	depth  int       // of variations, kept or not
	opened int       // the line where the outermost one began
	full   bool      // past a limit, so that no more is kept

	tokens   int
	plies    int    // the words of the main line
	lastWord string // of those
	number   token  // a move number that waits for its word
}

// reset begins another game, and keeps the main line's memory.
func (m *moveText) reset() {
	var main []token
	if len(m.lines) > 0 {
		main = m.lines[0][:0]
	}
	*m = moveText{lines: append(m.lines[:0], main)}
}

// finish returns the main line, which lasts until reset.
func (m *moveText) finish() []token {
	for len(m.lines) > 1 {
		m.endLine()
	}
	return m.lines[0]
}

func (m *moveText) add(t token) {
	if m.full {
		return
	}
	if t.kind == wordToken {
		t.number, t.dots, m.number = m.number.number, m.number.dots, token{}
	}
	last := &m.lines[len(m.lines)-1]
	*last, m.tokens = append(*last, t), m.tokens+1
}

func (m *moveText) addComment(text []byte) {
	comment := Reflow(string(text))
	if comment != "" && m.tokens <= maxTokens {
		m.add(token{kind: commentToken, text: comment})
	}
}

// addNumber takes a move number, or more dots for the one before.
func (m *moveText) addNumber(number, dots int) {
	if number > 0 {
		m.keepNumber()
		m.number.number = int32(number)
	}
	if m.number.dots > 0 || dots > 1 {
		dots = 3
	}
	m.number.dots = uint8(dots)
}

// keepNumber makes a word of a number that no move follows, such as a year in prose.
func (m *moveText) keepNumber() {
	if m.number.dots > 0 {
		m.add(token{})
	}
}

func (m *moveText) openVariation(line int) {
	m.depth++
	if m.depth == 1 {
		m.opened = line
	}
	if !m.full {
		m.keepNumber()
		m.lines = append(m.lines, nil)
	}
}

func (m *moveText) closeVariation() {
	m.depth--
	if !m.full {
		m.keepNumber()
		m.endLine()
	}
}

func (m *moveText) endLine() {
	last := len(m.lines) - 1
	m.lines[last-1] = append(m.lines[last-1], token{kind: variationToken, variation: m.lines[last]})
	m.lines, m.tokens = m.lines[:last], m.tokens+1
}
