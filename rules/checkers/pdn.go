package checkers

import (
	"regexp"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

const international = "10×10 international draughts"

// Notation implements [rules.Notated]: PDN, in which checkers is game type 21.
func (Game) Notation() rules.Notation {
	return rules.Notation{
		Extension: ".pdn",
		Tag:       "GameType",
		Value:     "21",
		Aliases:   []string{"english", "american", "english draughts", "american checkers", "american/english"},
		Relative:  relative,
	}
}

// gameTypes are the other games that the PDN standard gives a number.
var gameTypes = map[string]string{
	"0": "chess", "1": "Chinese chess", "20": international, "22": "Italian draughts",
	"23": "American pool checkers", "24": "Spanish draughts", "25": "Russian draughts",
	"26": "Brazilian draughts", "27": "12×12 Canadian draughts", "28": "Portuguese draughts",
	"29": "Czech draughts", "30": "Turkish draughts", "31": "Thai draughts",
	"40": "10×10 Frisian draughts", "41": "10×8 Spantsiretti draughts", "50": "Othello",
}

var (
	tenByTenMove    = regexp.MustCompile(`^(\d\d?[-x])*(3[3-9]|4\d|50)([-x]\d\d?)*$`)
	tenByTenOpening = regexp.MustCompile(`^(31-2[67]|32-2[78]|3[3-5]-(2[89]|30))$`)
	whiteOpening    = regexp.MustCompile(`^(2[1-4]-(1[7-9]|20)|[aceg]3-?[bdfh]4)$`)
)

func relative(gameType string, moves []string) string {
	if len(moves) == 0 {
		return gameTypes[gameType]
	}
	offBoard := 0
	for _, move := range moves {
		if tenByTenMove.MatchString(move) {
			offBoard++
		}
	}
	switch first := strings.ToLower(moves[0]); {
	case tenByTenOpening.MatchString(first), offBoard > 2: // one or two may be slips
		return international
	case whiteOpening.MatchString(first):
		return "a draughts variant in which White moves first, such as Russian, Brazilian or Italian draughts"
	}
	return ""
}
