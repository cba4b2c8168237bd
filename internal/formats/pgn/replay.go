package pgn

import (
	"cmp"
	"errors"
	"fmt"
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
	last   *step // nil if it has only the settled moves
}

// A step is a move of some readings. They share their earlier steps, so that no branch copies them.
type step struct {
	move   rules.Move
	doubt  error // why its text is ambiguous, or nil
	before *step
}

type readings struct {
	settled []rules.Move // those that were played until the readings parted
	open    []reading
}

// playLine plays tokens from a position. With mayForfeit, a last 0-0 may be a result.
func playLine(from *Cursor, tokens []token, mayForfeit bool) playedLine {
	p, all := playedLine{end: len(tokens)}, readings{open: []reading{{cursor: from.Clone()}}}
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
		if isRemark(text, all.open[0].cursor) {
			continue
		}
		rest := strings.Join(moveTexts(tokens[i:]), " ")
		if closing := closingWords.MatchString(rest) || mayForfeit && rest == doubleForfeit; !closing {
			p.end, p.fault = i, explain(text, all.open[0].cursor, err)
		}
		break
	}
	doubt := all.settle()
	p.moves = all.settled
	if agreed := len(p.moves); doubt != nil {
		p.end, p.fault = p.at[agreed], fmt.Errorf("%w, and the moves that follow do not settle it", doubt)
		p.at = p.at[:agreed]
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
	if only := all.open[0].cursor; len(all.open) == 1 { // the usual case, which needs no copies
		m, err := only.game.ParseMove(only.state, text)
		if err == nil {
			only.Play(m)
			all.settled = append(all.settled, m)
			return nil
		}
	}
	var next []reading
	for _, r := range all.open {
		moves, cause := r.meanings(text)
		err = cmp.Or(err, cause)
		if len(moves) > 1 {
			cause = explain(text, r.cursor, cause)
		}
		for _, m := range moves {
			after := reading{r.cursor.Clone(), &step{m, cause, r.last}}
			after.cursor.Play(m)
			next = append(next, after)
		}
	}
	if len(next) == 0 || len(next) > maxReadings {
		return err
	}
	if all.open = next; len(next) == 1 {
		return all.settle()
	}
	return nil
}

// meanings lists the moves that text can be. Unless there is just one, the error says why.
func (r *reading) meanings(text string) ([]rules.Move, error) {
	m, err := r.cursor.game.ParseMove(r.cursor.state, text)
	if err == nil {
		return []rules.Move{m}, nil
	}
	if ambiguous, ok := errors.AsType[*rules.AmbiguousError](err); ok {
		return ambiguous.Moves, err
	}
	return nil, err
}

// settle takes the moves that all readings share, and returns the doubt at which they part, if they do.
func (all *readings) settle() (doubt error) {
	first := &all.open[0]
	for slices.ContainsFunc(all.open, func(r reading) bool { return r.last != first.last }) {
		doubt = first.last.doubt
		for i := range all.open {
			all.open[i].last = all.open[i].last.before
		}
	}
	known := len(all.settled)
	for ; first.last != nil; first.last = first.last.before {
		all.settled = append(all.settled, first.last.move)
	}
	slices.Reverse(all.settled[known:])
	return doubt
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
