package hub

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

const empty = 'e'

func squares(game rules.Game) int {
	if Variant(game) == Normal {
		return 50
	}
	return 32
}

// formatPosition turns the game's PDN FEN into the protocol's letters, in which the index of a
// square is its number.
func formatPosition(game rules.Game, s rules.State) []byte {
	letters := bytes.Repeat([]byte{empty}, 1+squares(game))
	fields := strings.Split(game.FormatPosition(s), ":")
	letters[0] = fields[0][0]
	for _, field := range fields[1:3] {
		for piece := range strings.SplitSeq(field[1:], ",") {
			number, isKing := strings.CutPrefix(piece, "K")
			square, err := strconv.Atoi(number)
			switch {
			case err != nil: // the side has no piece
			case isKing:
				letters[square] = field[0]
			default:
				letters[square] = lower(field[0])
			}
		}
	}
	return letters
}

func lower(letter byte) byte { return letter | 0x20 }

func parsePosition(game rules.Game, letters string) (rules.State, error) {
	if len(letters) != 1+squares(game) || strings.Trim(letters[:1], "WB") != "" || strings.Trim(letters, "WBwbe") != "" {
		return nil, fmt.Errorf("a position of %s is W or B, and then %d of the letters w, b, W, B and e", game.Name(), squares(game))
	}
	pieces := map[byte][]string{}
	for square := 1; square < len(letters); square++ {
		piece, colour := strconv.Itoa(square), lower(letters[square])
		if letters[square] != colour {
			piece = "K" + piece
		}
		pieces[colour] = append(pieces[colour], piece)
	}
	return game.ParsePosition(letters[:1] + ":W" + strings.Join(pieces['w'], ",") + ":B" + strings.Join(pieces['b'], ","))
}

// moveSquares lists a move's start, its end, and its victims in rising order.
func moveSquares(game rules.Game, s rules.State, m rules.Move) []int {
	next := game.Start()
	next.Play(s, m)
	before, after := formatPosition(game, s), formatPosition(game, next)
	listed, mover := []int{0, 0}, lower(before[0])
	for square := 1; square < len(before); square++ {
		switch was, is := lower(before[square]), lower(after[square]); {
		case was == is:
		case was == mover:
			listed[0] = square
		case is == mover:
			listed[1] = square
		default:
			listed = append(listed, square)
		}
	}
	// A capture that comes back to its start leaves no trace of the piece that made it.
	for square := 1; listed[0] == 0 && square < len(before); square++ {
		read, err := game.ParseMove(s, fmt.Sprintf("%dx%[1]d", square))
		ambiguous, isAmbiguous := errors.AsType[*rules.AmbiguousError](err)
		if err == nil && read == m || isAmbiguous && slices.Contains(ambiguous.Moves, m) {
			listed[0], listed[1] = square, square
		}
	}
	return listed
}

// formatLine writes moves that follow one another from s.
func formatLine(game rules.Game, s rules.State, moves []rules.Move) (words []string) {
	now := game.Start()
	now.CopyFrom(s)
	for _, m := range moves {
		var numbers []string
		for _, square := range moveSquares(game, now, m) {
			numbers = append(numbers, strconv.Itoa(square))
		}
		separator := "x"
		if len(numbers) == 2 {
			separator = "-"
		}
		words = append(words, strings.Join(numbers, separator))
		now.Play(now, m)
	}
	return words
}

// parseMove also takes a capture by its ends alone, where that is unambiguous.
func parseMove(record *rules.Record, text string) (rules.Move, error) {
	var listed []int
	for number := range strings.SplitSeq(strings.ReplaceAll(text, "-", "x"), "x") {
		square, _ := strconv.Atoi(number) // no move has the square 0
		listed = append(listed, square)
	}
	game, s := record.Game(), record.State()
	if len(listed) <= 2 {
		return game.ParseMove(s, text)
	}
	slices.Sort(listed[2:])
	for _, m := range record.Legal() {
		if slices.Equal(moveSquares(game, s, m), listed) {
			return m, nil
		}
	}
	return 0, fmt.Errorf("%.60q is not a legal capture in %s", text, game.FormatPosition(s))
}
