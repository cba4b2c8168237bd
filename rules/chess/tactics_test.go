package chess_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

func TestNoisyMoves(t *testing.T) {
	for _, c := range []struct{ name, fen, want string }{
		{"none", start, ""},
		{"biggest prey, then cheapest taker", "7k/8/1r6/3q4/2P5/4N3/8/KR6 w - -", "cxd5 Nxd5 Rxb6"},
		{"a defended pawn", "7k/8/4p3/3p4/8/8/8/K2R4 w - -", ""},
		{"an even trade", "7k/8/4p3/3n4/8/4N3/8/K7 w - -", "Nxd5"},
		{"a rook behind a rook", "3r3k/8/8/3p4/8/8/3R4/K2R4 w - -", "Rxd5"},
		{"and behind the defender", "3r3k/3r4/8/3p4/8/8/3R4/K2R4 w - -", ""},
		{"the king defends", "8/8/4k3/3p4/8/8/8/K2R4 w - -", ""},
		{"the king cannot take a guarded piece", "8/8/4k3/3p4/8/8/3R4/K2R4 w - -", "Rxd5"},
		{"en passant", "4k3/8/8/2pP4/8/8/8/4K3 w - c6", "dxc6"},
		{"queens only", promoting, "axb8=Q+ a8=Q"},
		{"a guarded promotion", "2r4k/P7/8/8/8/8/8/K7 w - -", ""},
	} {
		s := position(t, c.fen)
		var got []string
		for _, m := range s.AppendNoisy(nil) {
			got = append(got, game.FormatMove(s, m))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %q", c.name, got, c.want)
		}
	}
}

// lead counts a seat's material less the opponent's, in pawns.
func lead(s *chess.State, seat int) (total int) {
	for square := range 64 {
		owner, piece := s.At(square)
		worth := []int{0, 1, 3, 3, 5, 9, 0}[piece]
		if owner != seat {
			worth = -worth
		}
		total += worth
	}
	return total
}

func TestGainsFollowMaterial(t *testing.T) {
	child := game.Start().(*chess.State)
	for _, state := range gametest.RandomPositions(game, 3000) {
		s := state.(*chess.State)
		noisy, before := s.AppendNoisy([]rules.Move{7}), lead(s, s.Seat())
		if noisy[0] != 7 || !slices.IsSortedFunc(noisy[1:], func(a, b rules.Move) int { return s.Gain(b) - s.Gain(a) }) {
			t.Fatalf("%s: the noisy moves %x are not appended best first", game.FormatPosition(s), noisy)
		}
		for _, m := range s.AppendMoves(nil) {
			child.Play(s, m)
			if len(child.AppendMoves(nil)) == 0 {
				continue
			}
			won := lead(child, s.Seat()) - before
			_, _, to, promotion := chess.Decode(m)
			free := won > 0 && promotion == chess.None && child.Attackers(child.Seat(), to) == 0
			if (s.Gain(m)+9)/10 != won || free && !slices.Contains(noisy, m) || won == 0 && slices.Contains(noisy, m) {
				t.Fatalf("%s: %s wins %d and has gain %d; noisy moves are %x", game.FormatPosition(s), game.FormatMove(s, m), won, s.Gain(m), noisy)
			}
		}
	}
}

func TestGainAgainstABareKing(t *testing.T) {
	s := position(t, "7k/8/5K2/6Q1/8/8/8/8 w - -")
	for text, want := range map[string]int{"Qg7": 1000, "Qg6": -1000, "Qh5": 0, "Qa5": 0} {
		if m, err := game.ParseMove(s, text); err != nil || s.Gain(m) != want {
			t.Errorf("%s has gain %d, want %d (%v)", text, s.Gain(m), want, err)
		}
	}
}

func TestForced(t *testing.T) {
	for fen, want := range map[string]bool{
		start:                          false,
		"4k3/8/8/8/4r3/8/P7/4K3 w - -": true,
		"7k/8/5KQ1/8/8/p7/P7/8 b - -":  true,
		"7k/8/5KQ1/8/p7/8/P7/8 b - -":  false,
	} {
		if got := position(t, fen).Forced(); got != want {
			t.Errorf("%s: Forced is %v", fen, got)
		}
	}
}

func TestDangers(t *testing.T) {
	const leaves, enters = rules.LeavesAttack | rules.LeavesLesser, rules.EntersAttack | rules.EntersLesser
	s := position(t, "3r2k1/8/2n5/4p3/3R4/8/1Q5N/K7 w - -")
	for move, want := range map[string]rules.Danger{
		"Rg4+": leaves, "Rf4": leaves | enters, "Rd6": leaves | rules.EntersAttack,
		"Qd2": 0, "Qb8": enters, "Qb3+": 0, "Nf3": 0,
	} {
		if got := s.AppendDangers(nil, []rules.Move{gametest.Must(game.ParseMove(s, move))}); !slices.Equal(got, []rules.Danger{want}) {
			t.Errorf("%s: got %04b, want %04b", move, got, want)
		}
	}
}
