package pgn

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The functions here each measure one kind of token at the front of a text.

// undecoded stands for a byte of a file in another encoding. Outside names and comments it
// was a space, a dash, a quote or a half, and where it stands shows which.
const undecoded = "\ufffd"

// dashes are what typesetting makes of a hyphen.
const dashes = "‐‑‒–—−"

func plainDashes(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && strings.ContainsRune(dashes, r) {
			return '-'
		}
		return r
	}, text)
}

var (
	quotes   = [...]string{`"`, "“", "”", undecoded}
	unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

	numberedMove = regexp.MustCompile(`^\d{1,4} ?[.…][.… ]*($|[{(]|\S\S?( |$)|[^\s.]*[^\s.\d][^\s.]*\d|[A-Za-z]\d|[O0]-[O0]|\S+ +\S+ +2\.)`)
	bareMoves    = regexp.MustCompile(`^(1 +)?(\d\d?([-x:×\x{fffd}` + dashes + `]\d\d?)+|[A-Z]?[a-z]{1,2}\d\S*)[!?,]*\s*($|[{(*;#]|\S*\d)`)
	moveInProse  = regexp.MustCompile(`(^|\s)(\d\d?[-x]\d\d?|[A-Z]?[a-z]\d\d?)\b`)
	forumTag     = regexp.MustCompile(`(?i)^\[/?p[dg]n( +\w+=[^\[\]\n]*)?\]`)
	setupCommand = regexp.MustCompile(`^/\s*FEN\s*"([^"/\n]+)"\s*/`)

	undecodedDraw = regexp.MustCompile(`^\x{fffd} ?[-:\x{fffd}] ?\x{fffd}(\s|\.|$)`)
	undecodedMove = regexp.MustCompile(`^((\d\d?|O)( ?\x{fffd} ?(\d\d?|O))+)($|[^-x.\d])`)
	undecodedDash = strings.NewReplacer(" ", "", undecoded, "-")
)

// forumTagLength measures the [pgn] or [/pgn] that forums put around games, or is 0.
func forumTagLength(text []byte) int {
	if len(text) < len("[pgn]") || text[0] != '[' || text[1] != '/' && text[1]|0x20 != 'p' {
		return 0
	}
	return len(forumTag.Find(text))
}

// proseLength measures up to the end of the line, or to the tag of a forum.
func proseLength(text []byte) int {
	for n := 1; n < len(text); n++ {
		if text[n] == '\n' || forumTagLength(text[n:]) > 0 {
			return n
		}
	}
	return len(text)
}

// opensTag reports whether a tag, whole or broken, begins here.
func opensTag(text []byte) bool {
	_, _, n := cutTagName(text)
	return n > 0
}

// cutTagName reads a tag up to its value, and returns that length or 0.
func cutTagName(text []byte) (name []byte, quote string, n int) {
	if !hasPrefix(text, "[") {
		return nil, "", 0
	}
	first := 1 + spaces(text[1:])
	n = first
	for n < len(text) && isNameByte(text[n]) && quoteAt(text[n:]) == "" && spaces(text[n:]) == 0 {
		n++
	}
	name = text[first:n]
	n += spaces(text[n:])
	quote = quoteAt(text[n:])
	if len(name) == 0 || quote == "" || name[0] >= utf8.RuneSelf && quote != `"` {
		return nil, "", 0
	}
	return name, quote, n + len(quote)
}

func isNameByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c >= utf8.RuneSelf || strings.IndexByte("_+#=:-", c) >= 0
}

// quoteAt is the quote that text begins with, or "".
func quoteAt(text []byte) string {
	for _, quote := range quotes {
		if hasPrefix(text, quote) {
			return quote
		}
	}
	return ""
}

// cutTag reads a tag, and returns its length or 0. Lines may end around its name and
// value. Quotes and backslashes in the value need not be escaped, since programs often
// forget to.
func cutTag(text []byte) (tag Tag, n int) {
	name, opening, start := cutTagName(text)
	if start == 0 {
		return Tag{}, 0
	}
	end, escaped := 0, false
	for i := start; i < len(text) && text[i] != '\n'; i++ {
		if quote := quoteAt(text[i:]); quote != "" {
			after := i + len(quote)
			after += spaces(text[after:])
			if hasPrefix(text[after:], "]") {
				end, n = i, after+1
				if !escaped && (quote == `"` || opening != `"`) {
					break
				}
			}
		}
		escaped = text[i] == '\\' && !escaped
	}
	if n == 0 {
		return Tag{}, 0
	}
	return Tag{string(name), strings.TrimSpace(unescape.Replace(string(text[start:end])))}, n
}

// opensMoves tells the first line of a game without tags from prose.
func opensMoves(text []byte) bool {
	line := firstLine(text)
	line = line[:min(len(line), 80)]
	return numberedMove.Match(line) || bareMoves.Match(line) || setupCommand.Match(text)
}

// opensGame reports what cannot be the middle of one: a tag, or the first move.
func opensGame(text []byte) bool { return opensTag(text) || hasPrefix(text, "1.") && opensMoves(text) }

// cutNumber reads a move number such as "12." or "12...", and returns its length or 0.
func cutNumber(text []byte) (number, dots, n int) {
	length := digits(text)
	for n = length; ; {
		if hasPrefix(text[n:], ".") {
			n, dots = n+1, dots+1
		} else if hasPrefix(text[n:], "…") {
			n, dots = n+len("…"), dots+3
		} else {
			break
		}
	}
	if dots == 0 || length > 6 || hasPrefix(text, "0.5") {
		return 0, 0, 0
	}
	number, _ = strconv.Atoi(string(text[:length])) // dots alone have no number
	return number, dots, n
}

// digits is the number of digits that text begins with.
func digits(text []byte) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// reservedLength measures text in angle brackets, which PGN keeps for the future, or is 0.
func reservedLength(text []byte) int {
	text = text[:min(len(text), maxWord)]
	if n := 1 + bytes.IndexAny(text[1:], "<>{}()\n"); text[n] == '>' {
		return n + 1
	}
	return 0
}

// cutWord reads a move or a result, and returns its length, which is at least 1.
// It closes up the spaces in "1- 7" and "15 x 22". The word is "" for what was a space.
func cutWord(text []byte) (word string, n int) {
	if hasPrefix(text, undecoded) {
		if draw := undecodedDraw.Find(text); draw != nil {
			return "½-½", len(bytes.TrimRight(draw, " \t\n"))
		}
		return "", len(undecoded)
	}
	n = max(1, wordLength(text))
	if rest := text[n:]; hasPrefix(rest, undecoded) || hasPrefix(rest, " "+undecoded) {
		if move := undecodedMove.FindSubmatch(text); move != nil {
			return undecodedDash.Replace(string(move[1])), len(move[1])
		}
	}
	// A star on a move says that it is forced, unless nothing follows but the next game.
	if rest := text[n:]; n > 1 && text[n-1] == '*' && (spaces(rest) == len(rest) || opensTag(rest[spaces(rest):])) {
		n--
	}
	word = string(text[:n])
	for len(word) < maxWord && (isDigit(word[0]) || strings.HasPrefix(word, "½")) {
		gap := spaces(text[n:])
		next := text[n+gap:]
		length := wordLength(next)
		if length == 0 || !joins(word, next, length) {
			break
		}
		word, n = word+string(next[:length]), n+gap+length
	}
	return word, n
}

// joins reports whether the first length bytes of next go on with word.
func joins(word string, next []byte, length int) bool {
	numeral := func(text []byte) bool {
		_, _, number := cutNumber(text)
		return number == 0 && len(text) > 0 && (isDigit(text[0]) || hasPrefix(text, "½"))
	}
	for _, separator := range [...]string{"-", "x", "–"} {
		if strings.HasSuffix(word, separator) {
			return numeral(next)
		}
		if hasPrefix(next, separator) {
			after := next[len(separator):]
			return numeral(after) || length == len(separator) && numeral(after[spaces(after):])
		}
	}
	return false
}

// wordLength measures up to a space or the next token. A number or a result may be joined
// to a move's check sign or mark, as in "Qxf7#1-0".
func wordLength(text []byte) int {
	for n, c := range text {
		switch c {
		case '{', '}', '(', ')', '[', ';', '$':
			return n
		case '<':
			if reservedLength(text[n:]) > 0 {
				return n
			}
		case '#', '+', '!', '?':
			if n > 1 && n+1 < len(text) && isDigit(text[n+1]) {
				return n + 1
			}
		}
		if (c <= ' ' || c >= utf8.RuneSelf) && (spaces(text[n:]) > 0 || hasPrefix(text[n:], undecoded)) {
			return n
		}
	}
	return len(text)
}
