package yali_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// follow plays random moves in both versions of the game, compares them at every
// ply, and returns the moves.
func follow(t rapid.TB, p *plain, rng *rand.Rand, plies int) (played []string) {
	game := yali.Game{Advanced: p.advanced}
	s := position(t, game, p.String())
	for range plies {
		want, got := p.moves(), map[string]rules.Move{}
		list := s.AppendMoves(nil)
		for _, m := range list {
			got[game.FormatMove(s, m)] = m
		}
		texts := slices.Sorted(maps.Keys(want))
		if listed := slices.Sorted(maps.Keys(got)); len(list) != len(want) || !slices.Equal(listed, texts) {
			t.Fatalf("%v: %d moves %v, want %v", p, len(list), listed, texts)
		}
		if _, mustPass := want["pass"]; !s.Over() && s.Forced() != (p.bonus || mustPass) {
			t.Fatalf("%v: Forced is %v", p, s.Forced())
		}
		if game.FormatPosition(s) != p.String() || s.Tilt() != p.sum(0)-p.sum(1) || s.Over() != (len(want) == 0) {
			t.Fatalf("after %v: got %s, tilt %d, over %v; want %v", played, game.FormatPosition(s), s.Tilt(), s.Over(), p)
		}
		if s.Over() {
			if want := [3]float32{0.5, 1, 0}[p.winner()+1]; s.Outcome().Scores[yali.Silver] != want {
				t.Fatalf("%v: got %v, want %v for Silver", p, s.Outcome(), want)
			}
			break
		}
		for text, m := range got {
			if yali.JumpsOpponent(m) != want[text].overOpponent || !p.allows(s.Path(m), want[text]) {
				t.Fatalf("%v: %s has the path %v, and JumpsOpponent is %v", p, text, s.Path(m), yali.JumpsOpponent(m))
			}
		}
		text := texts[rng.IntN(len(texts))]
		s.Play(s, got[text])
		p.play(want[text])
		played = append(played, text)
	}
	return played
}

// allows reports whether a path is a way to make a move and earn its bonus.
func (p *plain) allows(path []yali.Hole, m plainMove) bool {
	if m == (plainMove{}) {
		return path == nil
	}
	at, over := m.from, false
	for _, h := range path[1:] {
		to := spot{h.File - 1, h.Rank - 1}
		step := len(path) == 2 && slices.Contains(p.directions(at), spot{to.x - at.x, to.y - at.y})
		jump := slices.ContainsFunc(p.directions(at), func(d spot) bool { return to == spot{at.x + 2*d.x, at.y + 2*d.y} })
		owner, filled := p.marbles[spot{(at.x + to.x) / 2, (at.y + to.y) / 2}]
		if legal := step || jump && filled; !legal || !p.open(at, to) {
			return false
		}
		at, over = to, over || jump && owner != p.seat
	}
	return path[0].String() == m.from.String() && at == m.to && (over || !p.advanced || !m.overOpponent)
}

func TestWholeGamesAgreeWithPlainVersion(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 12))
	for i := range 40 {
		follow(t, plainStart(i%2 == 1), rng, 1000)
	}
}

// crowded packs the marbles into a few rows, where chains are long and players get
// blocked, and the edge marbles near enough their end for a bonus to lapse.
func crowded(rng *rand.Rand) *plain {
	p := &plain{advanced: rng.IntN(2) == 1, marbles: map[spot]int{}, sideways: rng.IntN(4), passes: rng.IntN(2)}
	rows := 5 + rng.IntN(4)
	first := [3]int{0, 12 - rows, rng.IntN(13 - rows)}[rng.IntN(3)]
	for i, hole := range rng.Perm(4 * rows)[:16] {
		p.marbles[spot{hole % 4, first + hole/4}] = i % 2
	}
	for seat, x := range []int{-1, 4} {
		for _, row := range rng.Perm(4 + rng.IntN(9))[:4] {
			p.marbles[spot{x, spot{y: row}.row(seat)}] = seat
		}
	}
	if p.sum(0) > p.sum(1) {
		p.seat = 1
	}
	return p
}

func TestCrowdedBoardsAgreeWithPlainVersion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		follow(t, crowded(rng), rng, 30)
	})
}

func TestBlockedEndingsAgreeWithPlainVersion(t *testing.T) {
	rng, passes := rand.New(rand.NewPCG(8, 4)), 0
	for range 400 {
		// Silver is across but for the holes that Gold has never left.
		p := plainStart(rng.IntN(2) == 1)
		maps.DeleteFunc(p.marbles, func(at spot, _ int) bool { return !at.inLane() })
		stay := 1 + rng.IntN(2)
		for i, hole := range rng.Perm(8) {
			p.marbles[spot{hole % 4, 10 + hole/4}], p.marbles[spot{hole % 4, hole / 4}] = 0, 1
			if i < stay {
				p.marbles[spot{hole % 4, 10 + hole/4}], p.marbles[spot{hole % 4, 9 - hole/4}] = 1, 0
				delete(p.marbles, spot{hole % 4, hole / 4})
			}
		}
		if p.sum(0) > p.sum(1) {
			p.seat = 1
		}
		if slices.Contains(follow(t, p, rng, 60), "pass") {
			passes++
		}
	}
	if passes < 5 {
		t.Errorf("only %d games had a pass", passes)
	}
}

func (p *plain) perft(depth int) (count uint64) {
	if depth == 1 {
		return uint64(len(p.moves()))
	}
	for _, m := range p.moves() {
		child := *p
		child.marbles = maps.Clone(p.marbles)
		child.play(m)
		count += child.perft(depth - 1)
	}
	return count
}

func TestPerft(t *testing.T) {
	for depth := 1; depth <= 4; depth++ {
		got, err := rules.Perft(t.Context(), basic, basic.Start(), depth)
		if want := plainStart(false).perft(depth); got != want || err != nil {
			t.Errorf("depth %d: got %d, %v; want %d", depth, got, err, want)
		}
	}
}
