// Package uci speaks the Universal Chess Interface in both directions, for every
// game: [Serve] makes an engine of a bot, and [Protocol] lets a client run one.
package uci

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/rules"
)

// How the protocol writes the absence of a move, and of an option's text.
const (
	noMove     = "0000"
	emptyValue = "<empty>"
)

// A coordinator is a game whose usual notation is not the one that engines use.
type coordinator interface {
	FormatCoordinates(s rules.State, m rules.Move) string
}

// formatLine writes moves that follow one another from s.
func formatLine(game rules.Game, s rules.State, moves []rules.Move) []string {
	format := game.FormatMove
	if c, ok := game.(coordinator); ok {
		format = c.FormatCoordinates
	}
	now := game.Start()
	now.CopyFrom(s)
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = format(now, m)
		now.Play(now, m)
	}
	return words
}

// formatPosition writes a position command. It lists the whole game, from which
// the engine knows the repetitions.
func formatPosition(record *rules.Record) string {
	game, command := record.Game(), "position startpos"
	if start := game.FormatPosition(record.Start()); start != game.FormatPosition(game.Start()) {
		command = "position fen " + start
	}
	if len(record.Moves()) > 0 {
		command += " moves " + strings.Join(formatLine(game, record.Start(), record.Moves()), " ")
	}
	return command
}

// parsePosition reads the words that follow "position".
func parsePosition(game rules.Game, words []string) (*rules.Record, error) {
	setup, moves := cut(words, "moves")
	var start rules.State
	if _, fen := cut(setup, "fen"); len(fen) > 0 {
		var err error
		if start, err = game.ParsePosition(strings.Join(fen, " ")); err != nil {
			return nil, err
		}
	} else if !slices.Contains(setup, "startpos") {
		return nil, fmt.Errorf("position needs startpos, or fen and a position of %s", game.Name())
	}
	return engine.Replay(game, start, moves, parseMove)
}

func parseMove(record *rules.Record, text string) (rules.Move, error) {
	return record.Game().ParseMove(record.State(), text)
}

// sideOf is "w" or "b", the letter of a seat's clock. Where no seat is named White, the first
// seat has that clock.
func sideOf(game rules.Game, seat int) string {
	if seat == max(0, slices.Index(game.Seats(), "White")) {
		return "w"
	}
	return "b"
}

func optionValue(text string) string { return cmp.Or(text, emptyValue) }

// split finds the first of some commands in a line, and the words that follow it. The protocol has
// both ends skip the unknown words before it.
func split(line string, commands ...string) (command string, args []string) {
	words := strings.Fields(line)
	if i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(commands, word) }); i >= 0 {
		return words[i], words[i+1:]
	}
	return "", nil
}

func wordAfter(words []string, keyword string) string {
	if _, after := cut(words, keyword); len(after) > 0 {
		return after[0]
	}
	return ""
}

func numberAt(words []string, i int) (int64, bool) {
	if i >= len(words) {
		return 0, false
	}
	return engine.Count(words[i])
}

// cut splits words around the first that is keyword.
func cut(words []string, keyword string) (before, after []string) {
	if i := slices.Index(words, keyword); i >= 0 {
		return words[:i], words[i+1:]
	}
	return words, nil
}
