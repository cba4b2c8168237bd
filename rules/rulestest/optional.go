package rulestest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// pass checks a [rules.Passer].
func (c *checker) pass(s rules.State) error {
	child := c.game.Start()
	passer, ok := child.(rules.Passer)
	if !ok || forced(s) || s.Over() {
		return nil
	}
	before := pack(s)
	passed := passer.Pass(s)
	switch {
	case !bytes.Equal(before, pack(s)):
		return errors.New("a pass changes the state that it is made from")
	case !passed:
		return nil
	case child.Seat() == s.Seat() || child.Hash() == s.Hash():
		return errors.New("a pass leaves the mover or the hash as it was")
	case child.Reversible() != 0:
		return errors.New("a pass does not count as irreversible")
	}
	return c.reachable("a pass", child)
}

// reachable checks that a position which no move has made is one that the game accepts.
func (c *checker) reachable(by string, s rules.State) error {
	other := c.game.Start()
	if err := other.Unpack(pack(s)); err != nil {
		return fmt.Errorf("after %s: %w", by, err)
	}
	if !same(other, s) || !slices.Equal(other.AppendMoves(nil), s.AppendMoves(nil)) {
		return fmt.Errorf("after %s, unpacking gives another state", by)
	}
	return nil
}

func forced(s rules.State) bool {
	forcer, ok := s.(rules.Forcer)
	return ok && forcer.Forced()
}

// exchanges checks what a [rules.Staged] state Wins: a move can give material away only if some reply gains it.
func (c *checker) exchanges(s rules.State) error {
	staged, ok := s.(rules.Staged)
	if !ok {
		return nil
	}
	before, child := pack(s), c.game.Start()
	gainer := child.(rules.Gainer)
	for _, m := range s.AppendMoves(nil) {
		if staged.Wins(m, 0) {
			continue
		}
		child.Play(s, m)
		c.losses++
		if slices.ContainsFunc(child.AppendMoves(nil), func(reply rules.Move) bool { return gainer.Gain(reply) > 0 }) {
			c.punished++
		}
	}
	if !bytes.Equal(before, pack(s)) {
		return errors.New("asking whether a move Wins changes the state")
	}
	return nil
}

// sumUpExchanges allows for an estimate that overlooks such things as pins.
func (c *checker) sumUpExchanges() error {
	if 10*c.punished < 8*c.losses {
		return fmt.Errorf("of %d moves that Wins says give material away, only %d have a reply that gains any", c.losses, c.punished)
	}
	return nil
}

// stages checks a [rules.Staged].
func (c *checker) stages(s rules.State) error {
	staged, ok := s.(rules.Staged)
	if !ok {
		return nil
	}
	moves := s.AppendMoves(nil)
	if !slices.Equal(slices.Sorted(slices.Values(staged.AppendQuiets(staged.AppendCaptures(nil)))), slices.Sorted(slices.Values(moves))) {
		return errors.New("the captures and the quiet moves together are not the legal moves")
	}
	// The moves of other positions are the ones that the search will ask about.
	c.recentMoves = append(c.recentMoves[max(0, len(c.recentMoves)-100):], moves...)
	for _, m := range append(c.recentMoves, rules.Move(c.rng.Uint32())) {
		if staged.Allows(m) != slices.Contains(moves, m) {
			return fmt.Errorf("move %#x: Allows disagrees with AppendMoves", uint32(m))
		}
	}
	if threatened, ok := s.(rules.Threatened); ok && len(threatened.AppendDangers(nil, moves)) != len(moves) {
		return errors.New("AppendDangers does not give one danger for each move")
	}
	child := c.game.Start()
	for _, m := range moves {
		child.Play(s, m)
		if staged.Checks(m) && !forced(child) {
			return fmt.Errorf("%s is said to give check, and forces nothing", c.game.FormatMove(s, m))
		}
		if staged.Wins(m, 10) && !staged.Wins(m, 0) || staged.Wins(m, 0) && !staged.Wins(m, -10) {
			return fmt.Errorf("%s Wins a gain, but not a smaller one", c.game.FormatMove(s, m))
		}
	}
	return nil
}

// removeMan checks a [rules.ManRemover].
func (c *checker) removeMan(s rules.State) error {
	poorer := c.game.Start()
	remover, ok := poorer.(rules.ManRemover)
	if !ok {
		return nil
	}
	poorer.CopyFrom(s)
	if remover.RemoveMan(c.plies) == same(poorer, s) || poorer.Seat() != s.Seat() {
		return errors.New("removing a man changes the mover, or is wrong about whether it changed the state")
	}
	return c.reachable("removing a man", poorer)
}
