package kit

import "github.com/kingmaker/kingmaker/rules"

// Roll says that after this Play, or at the start, a seat rolls the game's Die. Moves is not asked
// then: Play is given the roll as that seat's move, with its [Move.Face]. As after any move the
// turn then passes, unless Play calls Again or Roll.
func (p *Position) Roll(seat int) {
	if p.game.Die == 0 {
		fail("Roll needs the game's Die")
	}
	p.GiveTurn(seat)
	p.rolling = true
}

// Face is the number that a roll shows, from 1 to the game's Die. For any other move it is 0.
func (m Move) Face() int {
	if m.form() != rollForm {
		return 0
	}
	return m.field(0)
}

// diceState is the state of a game with a die, which alone may be [rules.Stochastic].
type diceState struct{ state }

func (s *diceState) Rolling() bool { return s.rolling && !s.over }

func (s *diceState) Probability(m rules.Move) float64 {
	p := (*Position)(&s.state)
	if p.game.Odds == nil {
		return 1 / float64(p.game.Die)
	}
	total := 0
	for face := 1; face <= p.game.Die; face++ {
		total += p.odds(face)
	}
	return float64(p.odds(Move(m).Face())) / float64(total)
}

func (p *Position) appendRolls(buf []rules.Move) []rules.Move {
	for face := 1; face <= p.game.Die; face++ {
		if p.game.Odds == nil || p.odds(face) > 0 {
			buf = append(buf, rules.Move(rollTag|Move(face)))
		}
	}
	return buf
}

func (p *Position) odds(face int) int {
	odds := p.game.Odds(p, face)
	if odds < 0 {
		fail("Odds gives %d for the face %d", odds, face)
	}
	return odds
}
