package pgn

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
)

// The functions here each measure one kind of token at the front of a text.

var (
	tagOpening = regexp.MustCompile(`^\[\s*([A-Za-z][\w+#=:-]*)\s*["“”]`)
	tagClosing = regexp.MustCompile(`["“”]\s*\]`)
	unescape   = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

	numberedMove = regexp.MustCompile(`^\d{1,4} ?[.…][.… ]*($|[{(]|\S\S?( |$)|[^\s.]*[^\s.\d][^\s.]*\d|[A-Za-z]\d|[O0]-[O0]|\S+ +\S+ +2\.)`)
	bareMoves    = regexp.MustCompile(`^(1 +)?(\d\d?([-x×–]\d\d?)+|[A-Z]?[a-z]{1,2}\d\S*)[!?,]*\s*($|[{(*]|\S*\d)`)
)

// opensTag reports whether a tag, whole or broken, begins here.
func opensTag(text []byte) bool {
	return len(text) > 0 && text[0] == '[' && tagOpening.Match(firstLine(text))
}

// cutTag reads a tag, and returns its length or 0. Quotes and backslashes in its
// value need not be escaped, since programs often forget to.
func cutTag(text []byte) (Tag, int) {
	line := firstLine(text)
	opening := tagOpening.FindSubmatch(line)
	if opening == nil {
		return Tag{}, 0
	}
	rest := line[len(opening[0]):]
	end, n := 0, 0
	for closing := tagClosing.FindIndex(rest); closing != nil; closing = tagClosing.FindIndex(rest[n:]) {
		end, n = n+closing[0], n+closing[1]
		escaped := (end-len(bytes.TrimRight(rest[:end], `\`)))%2 == 1
		if !escaped && (rest[end] == '"' || !bytes.HasSuffix(opening[0], []byte(`"`))) {
			break
		}
	}
	if n == 0 {
		return Tag{}, 0
	}
	return Tag{string(opening[1]), strings.TrimSpace(unescape.Replace(string(rest[:end])))}, len(opening[0]) + n
}

// opensMoves tells the first line of a game without tags from prose.
func opensMoves(text []byte) bool {
	line := firstLine(text)
	line = line[:min(len(line), 80)]
	return numberedMove.Match(line) || bareMoves.Match(line)
}

// opensGame reports what cannot be the middle of one: a tag, or the first move.
func opensGame(text []byte) bool { return opensTag(text) || hasPrefix(text, "1.") && opensMoves(text) }

// cutNumber reads a move number such as "12." or "12...", and returns its length or 0.
func cutNumber(text []byte) (number, dots, n int) {
	digits := 0
	for digits < len(text) && isDigit(text[digits]) {
		digits++
	}
	for n = digits; ; {
		if hasPrefix(text[n:], ".") {
			n, dots = n+1, dots+1
		} else if hasPrefix(text[n:], "…") {
			n, dots = n+len("…"), dots+3
		} else {
			break
		}
	}
	if dots == 0 || hasPrefix(text, "0.5") {
		return 0, 0, 0
	}
	number, _ = strconv.Atoi(string(text[:digits])) // dots alone have no number
	return number, dots, n
}

// cutWord reads a move or a result, and returns its length, which is at least 1.
// It closes up the spaces in "1- 7" and "15 x 22".
func cutWord(text []byte) (word string, n int) {
	n = 1 + wordLength(text[1:])
	word = string(text[:n])
	for isDigit(word[0]) || strings.HasPrefix(word, "½") {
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

func wordLength(text []byte) int {
	for n, c := range text {
		switch c {
		case '{', '}', '(', ')', '[', ';', '$':
			return n
		}
		if (c <= ' ' || c >= 0x80) && spaces(text[n:]) > 0 {
			return n
		}
	}
	return len(text)
}

// glyphMark is the mark that a numeric annotation glyph stands for, or "".
func glyphMark(glyph string) string {
	return map[string]string{"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}[glyph]
}
