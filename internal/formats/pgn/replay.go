package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	// maxReadings is how many ways of reading a line's ambiguous moves are followed.
	maxReadings = 32
	// maxWord is the bytes of a word that are tried as a move, to keep messages short.
	maxWord = 200
)

var (
	// gluedProse splits "8-11Redresigned".
	gluedProse = regexp.MustCompile(`^(.*\d)(\pL{4}\D*)$`)
	// sign matches what annotators put between moves, such as "+-".
	sign = regexp.MustCompile(`^([^\pL\pN]*|N|TN)$`)
	// closingWords are a remark after the last move that was never put in braces.
	closingWords = regexp.MustCompile(`(?i)^(\pL+ )*(resign|draw|win|won|time|mate|checkmate|stalemate)\pL*( \pL+)*$`)
)

// A playedLine is what the rules make of the tokens of one line, variations aside.
type playedLine struct {
	moves []rules.Move
	at    []int // the token of each move
	// end is the first token that could not be played, or their number. Words before it
	// that are not moves are remarks.
	end   int
	fault error          // of the word at end
	glued map[int]string // the prose joined to a move, by its token
}

// A reading is one way to take a line's ambiguous moves. All are followed at once, so
// that later moves can settle an earlier one.
type reading struct {
	cursor *Cursor
	moves  []rules.Move
	doubts map[int]error // by the plies played before each ambiguous move
}

type readings []reading

// playLine plays tokens from a position. With mayForfeit, a last 0-0 may be a result.
func playLine(from *Cursor, tokens []token, mayForfeit bool) playedLine {
	p, all := playedLine{end: len(tokens)}, readings{{cursor: from.Clone()}}
	for i := range tokens {
		if tokens[i].kind != wordToken {
			continue
		}
		text := tokens[i].move()
		if len(text) > maxWord {
			text = strings.ToValidUTF8(text[:maxWord], "")
		}
		err := all.advance(text)
		if err == nil {
			p.at = append(p.at, i)
			continue
		}
		if parts := gluedProse.FindStringSubmatch(text); parts != nil {
			if err := all.advance(parts[1]); err == nil {
				p.addGlued(i, tokens[i].move()[len(parts[1]):])
				continue
			}
		}
		if isRemark(text, all[0].cursor) {
			continue
		}
		rest := strings.Join(moveTexts(tokens[i:]), " ")
		if closing := closingWords.MatchString(rest) || mayForfeit && rest == doubleForfeit; !closing {
			p.end, p.fault = i, explain(text, all[0].cursor, err)
		}
		break
	}
	p.moves = all[0].moves
	if len(all) > 1 {
		agreed := all.agreed()
		p.end, p.fault = p.at[agreed], fmt.Errorf("%w, and the moves that follow do not settle it", all[0].doubts[agreed])
		p.moves, p.at = p.moves[:agreed], p.at[:agreed]
	}
	return p
}

func (p *playedLine) addGlued(token int, prose string) {
	if p.glued == nil {
		p.glued = map[int]string{}
	}
	p.at, p.glued[token] = append(p.at, token), prose
}

// advance plays text in every reading, and drops those in which it is illegal. After
// an error the readings are as they were.
func (all *readings) advance(text string) (err error) {
	if only := &(*all)[0]; len(*all) == 1 { // the usual case, which needs no copies
		m, err := only.cursor.game.ParseMove(only.cursor.state, text)
		if err == nil {
			only.play(m)
			return nil
		}
	}
	choices, count := make([][]rules.Move, len(*all)), 0
	for i := range *all {
		var cause error
		choices[i], cause = (*all)[i].meanings(text)
		count, err = count+len(choices[i]), cmp.Or(err, cause)
	}
	if count == 0 || count > maxReadings {
		return err
	}
	var next readings
	for i, before := range *all {
		for j, m := range choices[i] {
			after := before
			if j < len(choices[i])-1 {
				after = reading{before.cursor.Clone(), slices.Clone(before.moves), maps.Clone(before.doubts)}
			}
			after.play(m)
			next = append(next, after)
		}
	}
	*all = next
	return nil
}

func (r *reading) play(m rules.Move) {
	r.cursor.Play(m)
	r.moves = append(r.moves, m)
}

// meanings lists the moves that text can be. Unless there is just one, the error says why.
func (r *reading) meanings(text string) ([]rules.Move, error) {
	m, err := r.cursor.game.ParseMove(r.cursor.state, text)
	if err == nil {
		return []rules.Move{m}, nil
	}
	ambiguous, ok := errors.AsType[*rules.AmbiguousError](err)
	if !ok {
		return nil, err
	}
	if r.doubts == nil {
		r.doubts = map[int]error{}
	}
	r.doubts[len(r.moves)] = explain(text, r.cursor, err)
	return ambiguous.Moves, err
}

// agreed counts the moves before the readings part.
func (all readings) agreed() int {
	plies := len(all[0].moves)
	for _, other := range all[1:] {
		for ply, m := range other.moves[:plies] {
			if m != all[0].moves[ply] {
				plies = ply
				break
			}
		}
	}
	return plies
}

// isRemark reports whether a word that is no move can be passed over: a sign, "e.p."
// or a move number without its dot.
func isRemark(text string, at *Cursor) bool {
	if number, err := strconv.Atoi(text); err == nil && number > 0 {
		return number == at.number
	}
	return isEnPassant(text) || !isNullMove(text) && sign.MatchString(text)
}

func isEnPassant(text string) bool { return text == "e.p" || text == "ep" }
func isNullMove(text string) bool  { return text == "--" || text == "Z0" || text == "0000" }

func explain(text string, at *Cursor, err error) error {
	switch {
	case isNullMove(text):
		return fmt.Errorf("%q is a null move, which the rules do not allow", text)
	case setupCommand.MatchString(text):
		return fmt.Errorf("at move %d, a setup command changes the position: begin another game there", at.number)
	case len(at.state.AppendMoves(nil)) == 0:
		return fmt.Errorf("%q comes after the end of the game", text)
	}
	return fmt.Errorf("at move %d, %w", at.number, err)
}
