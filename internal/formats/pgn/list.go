package pgn

import (
	"bytes"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// AllowList makes each line a game of its own, if the text begins as a list of openings. The
// first of the candidates that can make sense of the text decides, so that a list of one game is
// never taken for a single line of a rarer one. It must come before any reading.
func (r *Reader) AllowList(candidates ...rules.Game) {
	sample := r.scanner.ahead()
	if len(sample) == lookahead {
		sample = sample[:1+bytes.LastIndexByte(sample, '\n')]
	}
	wholes, lines := scanAll(sample, false), scanAll(sample, true)
	if slices.ContainsFunc(wholes, func(e *Entry) bool { return len(e.Tags) > 0 }) {
		return
	}
	for _, game := range candidates {
		_, faultyWholes := countLegal(wholes, game)
		legal, faulty := countLegal(lines, game)
		switch {
		case len(wholes) > 0 && faultyWholes == 0:
			r.scanner.byLines = legal > 0 && !numberedOn(lines, game) && (faulty == 0 || plies(lines) > plies(wholes))
			return
		case legal > 0 && legal >= faulty && (faulty == 0 || !numberedOn(lines, game)): // so that the error names the line with the slip
			r.scanner.byLines = true
			return
		}
	}
}

func scanAll(text []byte, byLines bool) (entries []*Entry) {
	s := scanner{source: newSource(bytes.NewReader(text)), byLines: byLines}
	for e, err := s.next(); err == nil; e, err = s.next() {
		entries = append(entries, e)
	}
	return entries
}

func countLegal(entries []*Entry, game rules.Game) (legal, faulty int) {
	for _, e := range entries {
		if _, err := e.Replay(game); err == nil {
			legal++
		}
	}
	return legal, len(entries) - legal
}

func plies(entries []*Entry) (count int) {
	for _, e := range entries {
		count += len(moveTexts(e.tokens))
	}
	return count
}

// numberedOn reports whether a line's first move has the number that it would have in the
// game of the lines above it, and no line has another.
func numberedOn(lines []*Entry, game rules.Game) (found bool) {
	played := 0
	for _, e := range lines {
		i := slices.IndexFunc(e.tokens, func(t token) bool { return t.kind == wordToken })
		switch {
		case i < 0 || e.tokens[i].number == 0:
		case e.tokens[i].number == 1 && e.tokens[i].dots == 1:
			played = 0
		case int(e.tokens[i].number) != 1+played/len(game.Seats()):
			return false
		default:
			found = true
		}
		played += len(moveTexts(e.tokens))
	}
	return found
}
