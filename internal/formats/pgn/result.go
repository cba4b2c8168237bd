package pgn

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	unfinished    = "*"
	doubleForfeit = "0-0"
)

var (
	ordinals     = [rules.MaxSeats]string{"1st", "2nd", "3rd", "4th", "5th", "6th"}
	placesResult = regexp.MustCompile(`^[1-6](st|nd|rd|th)(-[1-6](st|nd|rd|th))+$`)
	resultSigns  = strings.NewReplacer(undecoded, "-", ":", "-", " ", "", "½", "1/2", "0.5", "1/2", "0,5", "1/2")
	// gradedDraw is a draw that gives one side more: a plus draw, or one of the Delft or the Goes system.
	gradedDraw = regexp.MustCompile(`^(1\+-1-|1--1\+|1(1/2|½)-(1/2|½)|(1/2|½)-1(1/2|½)|[01]\.\d\d-[01]\.\d\d)$`)
)

// Result writes an outcome: 1-0, 0-1 or 1/2-1/2 for two seats, each seat's place
// as in 2nd-1st-3rd for more, and * for nil.
func Result(outcome *rules.Outcome, seats int) string {
	if outcome == nil {
		return unfinished
	}
	scores := outcome.Scores[:seats]
	if seats == 2 {
		switch {
		case scores[0] > scores[1]:
			return "1-0"
		case scores[0] < scores[1]:
			return "0-1"
		}
		return "1/2-1/2"
	}
	places := make([]string, seats)
	for seat, own := range scores {
		ahead := 0
		for _, other := range scores {
			if other > own {
				ahead++
			}
		}
		places[seat] = ordinals[ahead]
	}
	return strings.Join(places, "-")
}

// Result is the game's result as its Result tag is written: in the spelling of the
// game's notation, as the tag has it if that is no known result, or * if there is none.
func (t *Tree) Result() string { return spellResult(t.game, t.Tags.Get("Result")) }

// Result is [Tree.Result] as far as the text tells it, with no move played.
func (e *Entry) Result(game rules.Game) string {
	tagged := e.Tags.Get("Result")
	if isFinished(e.result) && !isFinished(standardResult(tagged)) {
		return spellResult(game, e.result)
	}
	return spellResult(game, tagged)
}

// isFinished reports whether what standardResult returned is the result of a finished game.
func isFinished(result string) bool { return result != "" && result != unfinished }

// Winner is the seat that has won a game of two by its Result tag, or -1.
func (t *Tree) Winner() int {
	wins := []string{"1-0", "0-1"}
	if t.swapped {
		slices.Reverse(wins)
	}
	return slices.Index(wins, standardResult(t.Tags.Get("Result")))
}

// Finished reports whether the Result tag has a known result.
func (t *Tree) Finished() bool { return isFinished(standardResult(t.Tags.Get("Result"))) }

func spellResult(game rules.Game, written string) string {
	if isGradedDraw(written) {
		return written
	}
	result := standardResult(written)
	if rules.NotationOf(game).TwoPoints {
		result = cmp.Or(twoPointResults[result], result)
	}
	return cmp.Or(result, written, unfinished)
}

var twoPointResults = map[string]string{"1-0": "2-0", "1/2-1/2": "1-1", "0-1": "0-2"}

func plainResult(text string) string { return resultSigns.Replace(plainDashes(text)) }

func isGradedDraw(text string) bool {
	return len(text) >= len("1+-1-") && gradedDraw.MatchString(strings.ReplaceAll(plainDashes(text), " ", ""))
}

// standardResult respells a result as Result writes it. It is "" for other text.
func standardResult(text string) string {
	if undecodedDraw.MatchString(text) || isGradedDraw(text) {
		return "1/2-1/2"
	}
	text = plainResult(text)
	switch text {
	case "1-0", "2-0":
		return "1-0"
	case "0-1", "0-2":
		return "0-1"
	case "1/2-1/2", "1-1", "1/2":
		return "1/2-1/2"
	case unfinished:
		return unfinished
	}
	if placesResult.MatchString(text) {
		return text
	}
	return ""
}

// parseResult reads what standardResult returned for a finished game.
func parseResult(result string, seats int) (rules.Outcome, error) {
	places := strings.Split(result, "-")
	if len(places) != seats {
		return rules.Outcome{}, fmt.Errorf("result %.30s is for %d players, not %d", result, len(places), seats)
	}
	switch result {
	case "1-0":
		return rules.Win(0, ""), nil
	case "0-1":
		return rules.Win(1, ""), nil
	}
	var outcome rules.Outcome
	for seat, own := range places {
		halves := -1 // a seat ties with itself
		for _, other := range places {
			halves += 1 + strings.Compare(other, own)
		}
		outcome.Scores[seat] = float32(halves) / float32(2*(seats-1))
	}
	return outcome, nil
}

// doubleForfeit reports whether both players lost, by the Result tag or a last 0-0 that
// was no move.
func (e *Entry) doubleForfeit(main playedLine) bool {
	tag := e.Tags.Get("Result")
	if isFinished(e.result) || isFinished(standardResult(tag)) {
		return false
	}
	afterMoves := e.tokens
	if len(main.at) > 0 {
		afterMoves = afterMoves[main.at[len(main.at)-1]+1:]
	}
	return plainResult(tag) == doubleForfeit || slices.Contains(moveTexts(afterMoves), doubleForfeit)
}

// outcome decides a game's outcome from its Result tag, its last word and its board.
// The tag outranks a closing *, which PDN 3.0 writes after every game. If swapped, 1-0 is
// a win for the second seat.
func (e *Entry) outcome(record *rules.Record, swapped bool) (*rules.Outcome, error) {
	result := standardResult(e.Tags.Get("Result"))
	switch {
	case e.result == "":
	case !isFinished(result):
		result = e.result
	case e.result != unfinished && e.result != result:
		return nil, fmt.Errorf("the Result tag says %s, but the moves end with %s", result, e.result)
	}
	seats := len(record.Game().Seats())
	board, ended := record.Outcome()
	if swapped {
		slices.Reverse(board.Scores[:seats])
	}
	final := ended && len(record.Legal()) == 0 // as against a draw that nobody need claim
	if result == "" && final {
		result = Result(&board, seats)
	}
	if !isFinished(result) {
		return nil, nil
	}
	outcome, err := parseResult(result, seats)
	switch {
	case err != nil:
		return nil, err
	case ended && Result(&board, seats) == Result(&outcome, seats):
		outcome = board
	case final && len(record.Moves()) > 0:
		return nil, fmt.Errorf("the result is given as %s, but the board shows %s (%s)", result, Result(&board, seats), board.Reason)
	}
	if swapped {
		slices.Reverse(outcome.Scores[:seats])
	}
	outcome.Reason = e.Tags.reason(outcome.Reason)
	return &outcome, nil
}
