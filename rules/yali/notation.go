package yali

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// FormatMove writes a move's two ends, as in b2-c3 and s10-s8, or the word pass.
func (Game) FormatMove(s rules.State, m rules.Move) string {
	if m == Pass {
		return "pass"
	}
	from, to := Ends(m)
	return holeOf(s.Seat(), from).String() + "-" + holeOf(s.Seat(), to).String()
}

var movePattern = regexp.MustCompile(`^([a-z])(\d{1,2})\s*[-x–—−]?\s*([a-z])(\d{1,2})$`)

// ParseMove reads what [Game.FormatMove] writes, in either case, with or without
// the hyphen.
func (g Game) ParseMove(state rules.State, text string) (rules.Move, error) {
	s, word := state.(*State), strings.ToLower(strings.TrimSpace(text))
	var ends [2]Hole
	if word != "pass" {
		parts := movePattern.FindStringSubmatch(word)
		if parts == nil {
			return 0, fmt.Errorf("%.40q is no move: write its two ends, like b2-c3 or s10-s8, or pass", text)
		}
		for i := range ends {
			letter, digits := parts[1+2*i], parts[2+2*i]
			ends[i].File = strings.Index(fileLetters, letter)
			ends[i].Rank, _ = strconv.Atoi(digits)
			if ends[i].File < 0 || ends[i].Rank < 1 || ends[i].Rank > Rows {
				return 0, fmt.Errorf("move %.40q: %s%s is off the board, which has files a–d, lanes s and g, and ranks 1–12", text, letter, digits)
			}
		}
		word = ends[0].String() + "-" + ends[1].String()
	}
	for _, m := range s.AppendMoves(nil) {
		if g.FormatMove(s, m) == word {
			return m, nil
		}
	}
	return 0, fmt.Errorf("move %.40q is illegal: %s", text, s.refusal(word == "pass", ends[0], ends[1]))
}

// refusal says what is wrong with an illegal move.
func (s *State) refusal(pass bool, from, to Hole) string {
	mover, marble := seatNames[s.seat], from.bit(s.Seat())&s.sides[s.seat]
	switch {
	case s.Over():
		return "the game is over"
	case s.bonus && marble&lanePlaces == 0:
		return mover + " has a bonus, and must move an edge marble"
	case pass:
		return mover + " has a move, and may not pass"
	case marble == 0:
		return fmt.Sprintf("%s has no marble on %v", mover, from)
	case !s.bonus && marble&lanePlaces != 0:
		return "an edge marble moves only as a bonus"
	case s.blocked() && !s.bonus:
		return mover + " has no move, and must pass"
	case from.Rank == to.Rank && s.sideways >= sidewaysLimit:
		return "after three sideways moves, " + mover + " must go forward"
	}
	return fmt.Sprintf("no step or chain of jumps leads from %v to %v", from, to)
}
