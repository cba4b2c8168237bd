package playtest

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// slack allows for the rounding of scores and probabilities.
const slack = 1e-4

func errLots(sign string) error {
	return fmt.Errorf("%s: the rules must not draw lots, or remember anything outside the position (for dice, see kit.Game.Die or rules.Stochastic)", sign)
}

func same(a, b rules.State) bool {
	return a.Hash() == b.Hash() && bytes.Equal(a.AppendPacked(nil), b.AppendPacked(nil))
}

// checkPosition leaves the legal moves in p.legal.
func (p *player) checkPosition(closely bool) error {
	s := p.now
	if len(p.moves) == 0 {
		p.legal = s.AppendMoves(p.legal[:0])
	}
	ended := s.Over() || len(p.legal) == 0
	if s.Seat() < 0 || s.Seat() >= len(p.Game.Seats()) {
		return fmt.Errorf("seat %d is to move", s.Seat())
	}
	if !closely && !ended {
		return p.checkOdds(ended)
	}
	if !slices.Equal(s.AppendMoves(nil), p.legal) {
		return errLots("the same position has two lists of moves")
	}
	if p.inspect != nil {
		if err := p.inspect(s); err != nil {
			return err
		}
	}
	if err := errors.Join(p.checkOutcome(ended), p.checkOdds(ended)); err != nil || !closely {
		return err
	}
	if len(slices.Compact(slices.Sorted(slices.Values(p.legal)))) != len(p.legal) {
		return errors.New("a move is listed twice")
	}
	for _, m := range p.legal {
		if err := p.try(m); err != nil {
			return err
		}
	}
	if err := p.twin.Unpack(s.AppendPacked(nil)); err != nil {
		return fmt.Errorf("the game refuses to read back a position that its moves have made: %w", err)
	}
	if p.Check != nil {
		return p.Check(s, p.rng)
	}
	return nil
}

// try leaves the position after a move in p.child.
func (p *player) try(m rules.Move) error {
	p.trying, p.tried = true, m
	p.child.Play(p.now, m)
	p.twin.Play(p.now, m)
	switch {
	case p.child.Hash() != p.twin.Hash() || p.child.Over() != p.twin.Over():
		return errLots("the same move has two results")
	case p.child.Hash() == p.now.Hash() && !rules.Rolling(p.now):
		return errors.New("the move changes neither the mover nor anything else that the hash shows")
	}
	p.trying = false
	return nil
}

// checkReplay finds rules that count on having seen the moves before.
func (p *player) checkReplay(record *rules.Record) error {
	if record.Rewind(len(p.moves)); !same(record.State(), p.now) {
		return errLots("the same moves have made two positions")
	}
	return nil
}

func (p *player) checkOutcome(ended bool) error {
	seats, outcome := len(p.Game.Seats()), p.now.Outcome()
	if p.now.Outcome() != outcome {
		return errLots("the same position has two outcomes")
	}
	for seat, score := range outcome.Scores {
		if !(math.Abs(float64(score)-placeScore(outcome.Scores[:seats], seat)) < slack) {
			return fmt.Errorf("the scores %v are not places: they run evenly from 0 for the last to 1 for the first, and seats that tie share theirs",
				outcome.Scores[:max(seats, seat+1)])
		}
	}
	if ended && outcome.Reason == "" {
		return errors.New("the game ends without a reason")
	}
	return nil
}

// placeScore is the score that a seat's place among these scores is worth.
func placeScore(scores []float32, seat int) (score float64) {
	if seat >= len(scores) {
		return 0
	}
	for other, theirs := range scores {
		if lead := scores[seat] - theirs; lead > slack {
			score++
		} else if lead > -slack && other != seat {
			score += 0.5
		}
	}
	return score / float64(len(scores)-1)
}

func (p *player) checkOdds(ended bool) error {
	if !rules.Rolling(p.now) {
		return nil
	}
	if ended {
		return errors.New("a roll is due, and the game is over or lists none")
	}
	sum := 0.0
	for _, m := range p.legal {
		probability := p.now.(rules.Stochastic).Probability(m)
		if !(probability > 0) {
			return fmt.Errorf("the roll %s has the probability %v", p.Game.FormatMove(p.now, m), probability)
		}
		sum += probability
	}
	if math.Abs(sum-1) > slack {
		return fmt.Errorf("the probabilities of the rolls add up to %.4g, and not 1", sum)
	}
	return nil
}
