package chess_test

import (
	"fmt"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/chess"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

var game chess.Game

func position(t testing.TB, fen string) *chess.State {
	t.Helper()
	return gametest.Position(t, game, fen).(*chess.State)
}

func TestConformance(t *testing.T) {
	if err := rulestest.Check(game, kiwipete, "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", "4k3/8/8/2pP4/8/8/8/4K3 w - c6 0 65535"); err != nil {
		t.Fatal(err)
	}
}

func TestEndings(t *testing.T) {
	const shuffle = "Nf3 Nf6 Ng1 Ng8 "
	for _, c := range []struct {
		name, fen, moves string
		reason           string // empty while the game goes on
		white            float32
	}{
		{"fool's mate", "", "f3 e5 g4 Qh4", "checkmate", 0},
		{"stalemate", "7k/8/5K2/6Q1/8/8/8/8 w - -", "Qg6", "stalemate", 0.5},
		{"second occurrence", "", shuffle + "Nf3 Nf6 Ng1", "", 0},
		{"third occurrence", "", shuffle + shuffle, "repetition", 0.5},
		{"lost castling makes another position", "", "Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Rg1 Ng8 Rh1 Nf6", "", 0},
		{"legal en passant makes another position", "4k3/3p4/8/4P3/8/8/8/4K3 b - -", "d5 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8", "", 0},
		{"pinned en passant does not", "k3r3/3p4/8/4P3/8/8/8/4K3 b - -", "d5 Ke2 Kb8 Ke1 Ka8 Ke2 Kb8 Ke1 Ka8", "repetition", 0.5},
		{"99 quiet plies", "7k/8/6K1/8/8/8/P7/1R6 w - - 98 80", "Rb2", "", 0},
		{"100 quiet plies", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "Rb2", "fifty-move rule", 0.5},
		{"a pawn resets the count", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "a3", "", 0},
		{"mate on the 100th", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "Rb8", "checkmate", 1},
		{"kings", "7k/8/8/8/8/8/r7/K7 w - -", "Kxa2", "insufficient material", 0.5},
		{"one knight", "7k/8/8/8/8/8/8/KN6 w - -", "", "insufficient material", 0.5},
		{"like bishops", "6bk/8/8/8/8/8/8/KB1B4 w - -", "", "insufficient material", 0.5},
		{"unlike bishops", "5b1k/8/8/8/8/8/8/KB6 w - -", "", "", 0},
		{"two knights", "7k/8/8/8/8/8/8/KNN5 w - -", "", "", 0},
		{"knight against bishop", "6bk/8/8/8/8/8/8/KN6 w - -", "", "", 0},
	} {
		outcome, ended := gametest.Play(t, game, c.fen, c.moves).Outcome()
		if ended != (c.reason != "") || outcome.Reason != c.reason || outcome.Scores[chess.White] != c.white {
			t.Errorf("%s: got %+v, want %q and %v for White", c.name, outcome, c.reason, c.white)
		}
	}
}

func TestAttackers(t *testing.T) {
	s := gametest.Play(t, game, "", "e4 e5 Nf3 Nc6 d4 Bb4").State().(*chess.State)
	for name, want := range map[string][2]int{"e5": {2, 1}, "d4": {2, 2}, "d2": {5, 1}, "a1": {0, 0}, "e1": {2, 1}} {
		square := int(name[0]-'a') + 8*int(name[1]-'1')
		if got := [2]int{s.Attackers(chess.White, square), s.Attackers(chess.Black, square)}; got != want {
			t.Errorf("%s has attackers %v, want %v", name, got, want)
		}
	}
}

// Each half of the hash must look random, since the search indexes by one and
// checks by the other.
func TestHashTellsPositionsApart(t *testing.T) {
	seen, low, high := map[uint64]string{}, map[uint32]bool{}, map[uint32]bool{}
	for _, s := range gametest.RandomPositions(game, 100_000) {
		packed, hash := s.AppendPacked(nil), s.Hash()
		key := string(packed[:len(packed)-4])
		if other, found := seen[hash]; found && other != key {
			t.Fatalf("%s shares its hash with another position", game.FormatPosition(s))
		}
		seen[hash], low[uint32(hash)], high[uint32(hash>>32)] = key, true, true
	}
	// About one collision in 32 bits is to be expected among 100,000.
	if len(seen)-len(low) > 8 || len(seen)-len(high) > 8 {
		t.Errorf("%d positions have %d low halves and %d high ones", len(seen), len(low), len(high))
	}
}

// Datasets hold these bytes and numbers.
func TestPackingIsFixed(t *testing.T) {
	record := gametest.Play(t, game, "4k3/8/8/8/8/8/1p6/R3K3 b Q - 7 300", "")
	const want = "0002000000000010" + "0002000000000000" + "1000000000000010" + "1100000000000010" + "010200" + "0700" + "2c01"
	if got := fmt.Sprintf("%x", record.State().AppendPacked(nil)); got != want {
		t.Errorf("packed as %s, want %s", got, want)
	}
	if m, _ := game.ParseMove(record.State(), "bxa1=R"); m != 9|0<<6|1<<12|4<<15 {
		t.Errorf("bxa1=R is %#x", m)
	}
}
