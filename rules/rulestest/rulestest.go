// Package rulestest checks that a game keeps the promises of package rules.
package rulestest

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/playtest"
	"github.com/kingmaker/kingmaker/rules"
)

// thoroughPlies is how many positions Check examines in every way.
const thoroughPlies = 3000

// Check plays seeded random games, from the start and from any further positions given. It
// returns the first broken promise that it finds, with the moves that lead there.
func Check(game rules.Game, positions ...string) error {
	if game.Start().Seat() != 0 {
		return errors.New("seat 0 does not move first")
	}
	var starts []rules.State
	for _, text := range positions {
		start, err := game.ParsePosition(text)
		if err != nil {
			return err
		}
		starts = append(starts, start)
	}
	c := checker{game: game, size: len(pack(game.Start()))}
	if err := (playtest.Test{Game: game, Starts: starts, Thorough: thoroughPlies, Check: c.position}).Run(); err != nil {
		return err
	}
	for _, text := range []string{"", "no position", "\x00\xff"} {
		if _, err := game.ParsePosition(text); err == nil {
			return fmt.Errorf("ParsePosition accepts %q", text)
		}
		if _, err := game.ParseMove(game.Start(), text); err == nil {
			return fmt.Errorf("ParseMove accepts %q", text)
		}
	}
	return c.sumUpExchanges()
}

type checker struct {
	game  rules.Game
	rng   *rand.Rand
	size  int // of a packed state
	plies int
	// losses counts the moves that are said to give material away, and punished those that do.
	losses, punished int
	recentMoves      []rules.Move
}

func pack(s rules.State) []byte { return s.AppendPacked(nil) }

func same(a, b rules.State) bool { return bytes.Equal(pack(a), pack(b)) && a.Hash() == b.Hash() }

func (c *checker) position(s rules.State, rng *rand.Rand) error {
	c.plies, c.rng = c.plies+1, rng
	for _, check := range []func(rules.State) error{c.storage, c.moves, c.allocations, c.pass, c.exchanges, c.stages, c.removeMan} {
		if err := check(s); err != nil {
			return err
		}
	}
	return nil
}

// storage checks that a state survives copying, packing and printing.
func (c *checker) storage(s rules.State) error {
	other := c.game.Start()
	other.CopyFrom(s)
	if !same(other, s) {
		return errors.New("CopyFrom gives another state")
	}
	packed := pack(s)
	if len(packed) != c.size {
		return fmt.Errorf("it packs into %d bytes, and the start into %d", len(packed), c.size)
	}
	other = c.game.Start()
	if other.Unpack(packed[1:]) == nil {
		return errors.New("too few bytes unpack without an error")
	}
	if err := other.Unpack(packed); err != nil {
		return fmt.Errorf("unpacking: %w", err)
	}
	if !same(other, s) || !slices.Equal(other.AppendMoves(nil), s.AppendMoves(nil)) {
		return errors.New("unpacking gives another state")
	}
	// A damaged state is refused, or else works. The kit cannot tell what its game would call damage.
	_, onKit := c.game.(playtest.Inspected)
	packed[c.rng.IntN(len(packed))] ^= 1 << c.rng.IntN(8)
	if !onKit && other.Unpack(packed) == nil {
		for _, m := range other.AppendMoves(nil) {
			c.game.Start().Play(other, m)
		}
	}
	parsed, err := c.game.ParsePosition(c.game.FormatPosition(s))
	if err != nil {
		return err
	}
	if !same(parsed, s) {
		return errors.New("ParsePosition gives another state than FormatPosition wrote")
	}
	return nil
}

// moves checks the list of moves, and one of them in depth.
func (c *checker) moves(s rules.State) error {
	moves := s.AppendMoves(nil)
	if longer := s.AppendMoves([]rules.Move{7}); longer[0] != 7 || !slices.Equal(longer[1:], moves) {
		return errors.New("AppendMoves does not append the same moves each time")
	}
	if noisy, ok := s.(rules.Noisy); ok && !forced(s) {
		for _, m := range noisy.AppendNoisy(nil) {
			if !slices.Contains(moves, m) {
				return fmt.Errorf("noisy move %#x is not legal", uint32(m))
			}
		}
	}
	if len(moves) == 0 {
		return nil
	}
	m := moves[c.rng.IntN(len(moves))]
	text := c.game.FormatMove(s, m)
	if parsed, err := c.game.ParseMove(s, text); err != nil || parsed != m || len(strings.Fields(text)) != 1 {
		return errors.Join(fmt.Errorf("move %q is not one word that reads back as itself", text), err)
	}
	before, child, inPlace := pack(s), c.game.Start(), c.game.Start()
	child.Play(s, m)
	inPlace.CopyFrom(s)
	inPlace.Play(inPlace, m)
	switch {
	case !bytes.Equal(before, pack(s)):
		return fmt.Errorf("playing %s changes the state that it is played from", text)
	case !same(child, inPlace):
		return fmt.Errorf("playing %s in place gives another state", text)
	case child.Reversible() < 0 || child.Reversible() > s.Reversible()+1:
		return fmt.Errorf("playing %s takes Reversible from %d to %d", text, s.Reversible(), child.Reversible())
	}
	return nil
}

func (c *checker) allocations(s rules.State) error {
	if c.plies%50 != 1 { // counting stops the world
		return nil
	}
	moves, packed, child := s.AppendMoves(nil), pack(s), c.game.Start()
	count := testing.AllocsPerRun(10, func() {
		moves = s.AppendMoves(moves[:0])
		for _, m := range moves {
			child.Play(s, m)
		}
		if rules.Rolling(s) {
			rules.Roll(s, moves, 1)
		}
		child.CopyFrom(s)
		_, _, _ = child.Hash(), child.Over(), child.Unpack(child.AppendPacked(packed[:0]))
	})
	if count > 0 {
		return fmt.Errorf("listing, playing and packing make %v allocations, which slow every search: look for make, a map, a new slice or fmt", count)
	}
	return nil
}
