// Package hub speaks version 2 of Hub, the protocol of draughts engines, in both directions:
// [Serve] makes an engine of a bot, and [Protocol] lets a client run one.
//
// A line is a command and arguments, each a name or name=value. A position is a letter for the
// mover and one for each square, and a capture names its two ends and then its victims. The
// protocol is meant for 10×10 boards; a game on 8×8 has 32 letters.
package hub

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	// A score is written in men. In hundredths of one, a win in n plies is winScore − n, a win that
	// endgame tables know is just under tablesScore, and an evaluation is under maxEval.
	winScore    = 10000
	tablesScore = 9000
	maxEval     = 8000
	// Normal is the variant that an engine plays unless it is told otherwise.
	Normal = "normal"
)

// Variant is the protocol's name for a game, or "" if it is no game of draughts.
func Variant(game rules.Game) string {
	notation := rules.NotationOf(game)
	switch {
	case notation.Extension != ".pdn":
		return ""
	case notation.Value == internationalType:
		return Normal
	case notation.Value == englishType:
		return "english"
	}
	return game.Name()[strings.LastIndexByte(game.Name(), '=')+1:]
}

// The values of PDN's GameType tag for the two games that the protocol names otherwise than we do.
const internationalType, englishType = "20", "21"

func notDraughts(game rules.Game) error {
	return fmt.Errorf("the Hub protocol is for draughts, and cannot carry %s", game.Name())
}

var argument = regexp.MustCompile(`([^\s="]+)(?:\s*=\s*(?:"([^"]*)"?|(\S*)))?`)

// split cuts a line into its command and its arguments, each as name=value with no quotes.
func split(line string) (command string, args []string) {
	for i, found := range argument.FindAllStringSubmatch(line, -1) {
		if i == 0 {
			command = found[1]
		} else {
			args = append(args, found[1]+"="+found[2]+found[3])
		}
	}
	return command, args
}

// values gives the arguments that split has found by their names.
func values(args []string) map[string]string {
	named := map[string]string{}
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		named[name] = value
	}
	return named
}

// quote writes a value. The protocol has no way to write a double quote within one.
func quote(value string) string {
	value = strings.ReplaceAll(value, `"`, "'")
	if value == "" || strings.ContainsAny(value, " \t=") {
		return `"` + value + `"`
	}
	return value
}
