package pgn

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kingmaker/kingmaker/rules"
)

// MaxValue is the bytes of a tag's value that are written, so that it reads back when escaped.
const MaxValue = lookahead / 4

var escapeValue = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Append appends a game and the blank line after it.
func Append(buf []byte, g *Game) []byte { return g.Tree().Append(buf) }

// Append appends the game and a blank line, in PGN's export format or by PDN 3.0's rules
// for writers. Only the words that cannot be played may break those.
func (t *Tree) Append(buf []byte) []byte {
	for _, tag := range t.WrittenTags() {
		value := strings.ToValidUTF8(tag.Value[:min(len(tag.Value), MaxValue)], "")
		buf = append(buf, "["+tag.Name+` "`+escapeValue.Replace(oneLine(value))+"\"]\n"...)
	}
	w := moveWriter{wrapper: wrapper{text: append(buf, '\n')}, pdn: isPDN(t.game), namesSquares: t.namesSquares}
	w.comment(t.Root.Comment)
	if len(t.Root.Children) > 0 {
		w.line(t.Root.Children[0], t.Cursor())
	}
	// PDN ends every game with *, since its results look like moves.
	if result := standardResult(t.Tags.Get("Result")); result != "" && !w.pdn {
		w.add(result)
	} else {
		w.add(unfinished)
	}
	return append(w.flush(), "\n\n"...)
}

// WrittenTags are the roster that PGN requires, in its order, and the others in ASCII order.
func (t *Tree) WrittenTags() Tags {
	tags := Tags{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}}
	for seat := range t.game.Seats() {
		tags.Set(SeatTag(t.game, seat), "?")
	}
	if players := tags[4:]; len(players) == 2 && players[0].Name == "Black" && players[1].Name == "White" {
		slices.Reverse(players)
	}
	tags.Set("Result", unfinished)
	roster := len(tags)
	for _, tag := range t.Tags {
		name := tagName(tag.Name)
		if seat, timed := strings.CutSuffix(name, "TimeControl"); timed && isPDN(t.game) && slices.Contains(t.game.Seats(), seat) {
			name = "TimeControl" + seat // as PDN 3.0 has it
		}
		if i := tags.index(name); !IsSetupTag(tag.Name) && name != "" && (tag.Value != "" || i < 0 || i >= roster) {
			tags.Set(name, tag.Value)
		}
	}
	for _, tag := range t.setup {
		tags.Set(tag.Name, tag.Value)
	}
	tags.Set("Result", t.Result())
	slices.SortFunc(tags[roster:], func(a, b Tag) int { return cmp.Compare(a.Name, b.Name) })
	return tags
}

// tagName leaves out what would end a tag's name, and begins it with a capital.
func tagName(name string) string {
	kept := slices.DeleteFunc([]byte(name), func(c byte) bool { return !isNameByte(c) })
	if len(kept) > 0 && isLetter(kept[0]) {
		kept[0] &^= 0x20
	}
	return string(kept)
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

// A moveWriter writes the moves of a tree.
type moveWriter struct {
	wrapper
	pdn, namesSquares bool
}

// line writes a node and the line that goes on from it. The variations on each move
// follow it, but for those on the first move of what is itself a variation.
func (w *moveWriter) line(n *Node, at *Cursor) {
	for interrupted := true; ; n = n.Children[0] {
		interrupted = w.comment(n.Before) || interrupted
		w.move(n, at, interrupted)
		interrupted = w.comment(n.Comment)
		if siblings := n.Parent.Children; siblings[0] == n {
			for _, variation := range siblings[1:] {
				w.open("(")
				w.line(variation, branch(at))
				w.join(")")
				interrupted = true
			}
		}
		at = n.advance(at)
		if len(n.Children) == 0 {
			return
		}
	}
}

func (w *moveWriter) move(n *Node, at *Cursor, interrupted bool) {
	nags := n.NAGs
	switch {
	case n.Unplayed != "" || at == nil:
		// A word such as "x22", or "x" with a number after it, would be read as more of the move before.
		if next := []byte(n.Unplayed + " 1"); !interrupted && joins("", next, wordLength(next)) {
			w.add("{}")
		}
		w.add(n.Unplayed)
	case w.pdn:
		text := pdnMove(at.game, at.state, n.Move)
		if w.namesSquares {
			text = squareNumber.ReplaceAllStringFunc(text, squareName)
		}
		w.add(at.numbered(text, interrupted))
		if len(nags) > 0 && nags[0].Mark() != "" { // more draughts programs read marks than glyphs
			w.join(nags[0].Mark())
			nags = nags[1:]
		}
	default:
		w.add(at.numbered(pgnMove(at.game, at.state, n.Move), interrupted))
	}
	for _, nag := range nags {
		w.add("$" + strconv.Itoa(int(nag)))
	}
}

// pgnMove lets a game respell the moves that would read as a result or a variation.
func pgnMove(game rules.Game, s rules.State, m rules.Move) string {
	if own, ok := game.(interface {
		FormatForPGN(s rules.State, m rules.Move) string
	}); ok {
		return own.FormatForPGN(s, m)
	}
	return game.FormatMove(s, m)
}

// pdnMove writes a capture by its two ends, unless they fit another move too.
func pdnMove(game rules.Game, s rules.State, m rules.Move) string {
	full := game.FormatMove(s, m)
	first, last := strings.IndexAny(full, "x:"), strings.LastIndexAny(full, "x:")
	if first == last {
		return full
	}
	short := full[:first] + full[last:]
	if read, err := game.ParseMove(s, short); err == nil && read == m {
		return short
	}
	return full
}

// Respell gives the moves of a line, for a comment, the squares that the tree is written with.
func (t *Tree) Respell(line string) string {
	words := strings.Split(line, " ")
	for i, word := range words {
		if t.namesSquares && !strings.HasSuffix(word, ".") {
			words[i] = squareNumber.ReplaceAllStringFunc(word, squareName)
		}
	}
	return strings.Join(words, " ")
}

var squareNumber = regexp.MustCompile(`[a-h]?\d+`)

// squareName names a numbered square of the 8×8 board, on which 29 is a1.
func squareName(square string) string {
	number, err := strconv.Atoi(square)
	if err != nil || number > 32 {
		return square
	}
	row, column := (number-1)/4, (number-1)%4*2
	return string([]byte{byte('a' + column + 1 - row%2), byte('8' - row)})
}
