package pgn

import "slices"

// A NAG is a numeric annotation glyph of the PGN standard, written as in $4.
type NAG uint8

// marks are the glyphs that judge a move, by their numbers.
var marks = []string{1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}

// signs are what annotators type for the other common glyphs.
var signs = map[string]NAG{
	"*": 7, "□": 7, "=": 10, "∞": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15,
	"+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "+−": 18, "-+": 19, "−+": 19, "N": 146, "TN": 146,
}

// ParseNAG reads a mark such as "?!", or a sign such as "+-".
func ParseNAG(text string) (nag NAG, ok bool) {
	if i := slices.Index(marks, text); i > 0 {
		return NAG(i), true
	}
	nag, ok = signs[text]
	return nag, ok
}

// Mark is the glyph as it is joined to a move, such as "!?", or "" if it has no such form.
func (n NAG) Mark() string {
	if int(n) < len(marks) {
		return marks[n]
	}
	return ""
}

// Mark is that of the first of the move's glyphs to have one, or "".
func (n *Node) Mark() string {
	for _, nag := range n.NAGs {
		if nag.Mark() != "" {
			return nag.Mark()
		}
	}
	return ""
}
