package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// maxReadings is how many ways of reading a game's ambiguous moves are followed.
const maxReadings = 32

var (
	// gluedProse splits "8-11Redresigned".
	gluedProse = regexp.MustCompile(`^(.*\d)(\pL{4}\D*)$`)
	// verdict matches the signs that annotators put between moves, such as "+-".
	verdict = regexp.MustCompile(`^([^\pL\pN]+|e\.?p|N|TN)$`)
	// closingWords are a remark after the last move that was never put in braces.
	closingWords = regexp.MustCompile(`(?i)^(\pL+ )*(resign|draw|win|won|time|mate|checkmate|stalemate)\pL*( \pL+)*$`)
)

// Replay plays the entry's moves by the rules of game. With an error, which is an
// [*Error], the game still has its tags and the moves before the fault, but no
// outcome; its record is nil if there was no position to start from.
func (e *Entry) Replay(game rules.Game) (*Game, error) {
	g := &Game{Tags: e.Tags, Number: e.Number, Line: e.Line}
	named, err := checkVariant(e.Tags, game)
	if err = cmp.Or(e.Tags.CheckFormat(), err); err != nil {
		return g, e.errorAt(e.Line, err)
	}
	if fault := e.play(g, game); fault != nil {
		if other := e.relative(game); !named && other != "" {
			fault.Err = fmt.Errorf("the moves are those of %s, not %s", other, game.Name())
		}
		return g, fault
	}
	if e.fault != nil {
		return g, e.fault
	}
	if g.Outcome, err = e.settle(g.Record); err != nil {
		return g, e.errorAt(e.endLine, err)
	}
	return g, nil
}

// relative names the related game that the entry's moves seem to be from.
func (e *Entry) relative(game rules.Game) string {
	name := rules.NotationOf(game).Relative
	if name == nil || len(e.words) == 0 || e.Tags.Get("FEN") != "" {
		return ""
	}
	return name("", texts(e.words))
}

func texts(words []word) []string {
	list := make([]string, len(words))
	for i, w := range words {
		list[i] = w.text
	}
	return list
}

// play fills in the record and the notes of g.
func (e *Entry) play(g *Game, game rules.Game) *Error {
	var start rules.State
	if fen := e.Tags.Get("FEN"); fen != "" {
		var err error
		if start, err = game.ParsePosition(fen); err != nil {
			return e.errorAt(e.Line, err)
		}
	}
	r := &replay{entry: e, game: g, readings: []reading{{record: rules.NewRecord(game, start)}}}
	r.annotate("", e.opening)
	var fault *Error
	for i := range e.words {
		if fault = r.follow(i); fault == nil {
			continue
		}
		if rest := strings.Join(texts(e.words[i:]), " "); closingWords.MatchString(rest) {
			fault = nil
			r.annotate("", rest)
		}
		break
	}
	g.Record = r.readings[0].record
	if len(r.readings) > 1 {
		fault = r.undecided()
	}
	return fault
}

// A replay follows every legal reading of a game at once, so that later moves can
// settle an ambiguous one.
type replay struct {
	entry    *Entry
	game     *Game
	readings []reading
}

type reading struct {
	record *rules.Record
	doubts map[int]*Error // by the plies played before each ambiguous move
}

// follow plays word i in every reading, and drops those in which it is illegal.
// After a fault the readings are as they were.
func (r *replay) follow(i int) *Error {
	w := r.entry.words[i]
	err := r.advance(w.text, w.line)
	if err != nil {
		if parts := gluedProse.FindStringSubmatch(w.text); parts != nil && r.advance(parts[1], w.line) == nil {
			w.comment = parts[2] + " " + w.comment
		} else if r.ignorable(i) {
			w.mark = ""
		} else {
			return r.entry.errorAt(w.line, r.explain(w.text, err))
		}
	}
	r.annotate(w.mark, w.comment)
	return nil
}

func (r *replay) advance(text string, line int) (err error) {
	if len(r.readings) == 1 { // the usual case, which needs no copies
		record := r.readings[0].record
		if m, err := record.Game().ParseMove(record.State(), text); err == nil {
			return record.Play(m)
		}
	}
	choices, count := make([][]rules.Move, len(r.readings)), 0
	for i := range r.readings {
		var cause error
		choices[i], cause = r.meanings(&r.readings[i], text, line)
		count, err = count+len(choices[i]), cmp.Or(err, cause)
	}
	if count == 0 || count > maxReadings {
		return err
	}
	var next []reading
	for i, before := range r.readings {
		for j, m := range choices[i] {
			after := before
			if j < len(choices[i])-1 {
				after = reading{before.record.Clone(), maps.Clone(before.doubts)}
			}
			if err := after.record.Play(m); err != nil {
				return err
			}
			next = append(next, after)
		}
	}
	r.readings = next
	return nil
}

// meanings lists the moves that text can be in one reading. Unless there is just
// one, the error says why.
func (r *replay) meanings(in *reading, text string, line int) ([]rules.Move, error) {
	m, err := in.record.Game().ParseMove(in.record.State(), text)
	if err == nil {
		return []rules.Move{m}, nil
	}
	ambiguous, ok := errors.AsType[*rules.AmbiguousError](err)
	if !ok {
		return nil, err
	}
	if in.doubts == nil {
		in.doubts = map[int]*Error{}
	}
	in.doubts[len(in.record.Moves())] = r.entry.errorAt(line, err)
	return ambiguous.Moves, err
}

// ignorable reports whether word i, which is no move, can be passed over: a
// verdict, a move number without its dot, or the 0-0 of a game that both forfeit.
func (r *replay) ignorable(i int) bool {
	text, record := r.entry.words[i].text, r.readings[0].record
	if number, err := strconv.Atoi(text); err == nil && number > 0 {
		return number == numberAfter(record).number
	}
	if text == "0-0" {
		return i == len(r.entry.words)-1 && r.entry.result == ""
	}
	return !isNullMove(text) && verdict.MatchString(text)
}

func isNullMove(text string) bool { return text == "--" || text == "Z0" || text == "0000" }

func (r *replay) explain(text string, err error) error {
	record := r.readings[0].record
	switch {
	case isNullMove(text):
		return fmt.Errorf("%q is a null move, which the rules do not allow", text)
	case len(record.Legal()) == 0:
		return fmt.Errorf("%q comes after the end of the game", text)
	}
	return fmt.Errorf("at move %d, %w", numberAfter(record).number, err)
}

// annotate adds to the note on the last move.
func (r *replay) annotate(mark, comment string) {
	if mark == "" && comment == "" {
		return
	}
	if r.game.Notes == nil {
		r.game.Notes = map[int]Note{}
	}
	ply := len(r.readings[0].record.Moves())
	note := r.game.Notes[ply]
	r.game.Notes[ply] = Note{Mark: note.Mark + mark, Comment: strings.TrimSpace(note.Comment + " " + comment)}
}

// undecided takes the game back to where its readings part, and reports that move.
func (r *replay) undecided() *Error {
	first := r.readings[0]
	agreed := len(first.record.Moves())
	for _, other := range r.readings[1:] {
		for ply, m := range other.record.Moves()[:agreed] {
			if m != first.record.Moves()[ply] {
				agreed = ply
				break
			}
		}
	}
	first.record.Rewind(agreed)
	maps.DeleteFunc(r.game.Notes, func(ply int, _ Note) bool { return ply > agreed })
	doubt := first.doubts[agreed]
	doubt.Err = fmt.Errorf("at move %d, %w, and the moves that follow do not settle it", numberAfter(first.record).number, doubt.Err)
	return doubt
}
