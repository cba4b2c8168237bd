package gnubg

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	sgfToken  = regexp.MustCompile(`(?s)[()]|[A-Z]+|\[(?:[^\\\]]|\\.)*\]`)
	sgfEscape = regexp.MustCompile(`(?s)\\(.)`)
	sgfTurn   = regexp.MustCompile(`^[1-6][1-6]([a-z][a-z]){0,4}$`)
	sgfTags   = map[string]string{"PW": "White", "PB": "Black", "EV": "Event", "PC": "Site", "RO": "Round"}
)

// fromSGF reads the main line of the first game, which is all that a match to one point has.
func fromSGF(text string) (string, error) {
	var moves moveText
	tags, length, result, property := tag("Variant", "backgammon"), "0", "*", ""
	for _, token := range sgfToken.FindAllString(text, -1) {
		if token == ")" {
			moves.end(result)
			return tags + "\n" + moves.String() + "\n", checkLength(length)
		}
		if token[0] != '[' {
			property = token
			continue
		}
		value := sgfEscape.ReplaceAllString(token[1:len(token)-1], "$1")
		var err error
		switch property {
		case "MI":
			if points, found := strings.CutPrefix(value, "length:"); found {
				length, err = points, checkLength(points)
			}
		case "RU":
			err = checkVariant(value)
		case "RE":
			winner, _, _ := strings.Cut(value, "+")
			result = cmp.Or(map[string]string{"W": results[0], "B": results[1]}[winner], "*")
		case "AE", "AW", "AB":
			err = errors.New("its position was set up by hand: give that position by its Position ID instead")
		case "W", "B":
			err = moves.sgfTurn(strings.Index("WB", property), value)
		case "DT":
			tags += tag("Date", strings.ReplaceAll(value, "-", "."))
		default:
			if name := sgfTags[property]; name != "" {
				tags += tag(name, value)
			}
		}
		if err != nil {
			return "", err
		}
	}
	return "", errors.New("the file is cut off: its game is never closed")
}

// sgfTurn reads the dice, and two letters for each step: a to x are White's points, y the bar and z off.
func (t *moveText) sgfTurn(seat int, value string) error {
	switch {
	case value == "double" || value == "take" || value == "drop":
		return errCube
	case !sgfTurn.MatchString(value):
		return fmt.Errorf("%.40q is no move", value)
	}
	place := func(letter byte) int {
		point := int(letter-'a') + 1
		if seat == 1 && letter < 'y' {
			return 25 - point
		}
		return point % 26
	}
	var steps []string
	for i := 2; i < len(value); i += 2 {
		steps = append(steps, fmt.Sprint(place(value[i]), "/", place(value[i+1])))
	}
	t.turn(seat, value, steps)
	return nil
}
