package draughts_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/draughts"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

func TestConformance(t *testing.T) {
	for _, game := range draughts.Games() {
		if err := rulestest.Check(game, "W:WK29,K30,22:BK4", "B:WK14,K15,21,22:BK1,K3,9,10,11"); err != nil {
			t.Errorf("%s: %v", game.Name(), err)
		}
	}
}

func TestLegalMoves(t *testing.T) {
	for _, c := range []struct {
		game           draughts.Game
		position, want string
	}{
		{draughts.Russian, "W:W11:B6,7", "f6:d8:a5 f6:d8:b6"},
		{draughts.Brazilian, "W:W11:B6,7", "f6xd8xb6"},
		{draughts.Russian, "W:W22:B11,17,18", "c3:a5 c3:e5:g7"},
		{draughts.Brazilian, "W:W22:B11,17,18", "c3xe5xg7"},
		{draughts.International, "W:WK46:B24,37", "46x19x30 46x19x35"},
		{draughts.Italian, "W:W22,K24:B18,20", "24x15"},
		{draughts.Italian, "W:W22:BK18", "22-19"},
		{draughts.OptionalCaptures, "W:W22:B11,18", "22-17 22x15x8"},
	} {
		if got := gametest.Legal(c.game, gametest.Position(t, c.game, c.position)); got != c.want {
			t.Errorf("%s %s: %s, want %s", c.game.Rules(), c.position, got, c.want)
		}
	}
}

// These need the highest bits of both ways to pack victims.
func TestLongCaptures(t *testing.T) {
	for _, position := range []string{"W:WK2:B7,8,9,10,17,18,19,20,27,28,29,30,37,38,39,40,41,42,43,44", "W:W48:B11,12,13,14,21,22,23,24,31,32,33,34,41,42,43,44"} {
		p := newPlain(draughts.International)
		s := gametest.Position(t, p.game, position).(*draughts.State)
		for square := 1; square <= 50; square++ {
			if seat, king, occupied := s.At(square); occupied {
				p.board[p.cell(square)] = piece{seat == 0, king}
			}
		}
		p.white = true
		checkAgainstPlain(t, p)
		if taken := len(s.Route(s.AppendMoves(nil)[0]).Victims); taken < 10 {
			t.Errorf("%s: only %d are taken", position, taken)
		}
	}
}

func TestReadingMoves(t *testing.T) {
	const circle = "W:W38:B22,23,32,33"
	for _, c := range []struct {
		game                 draughts.Game
		position, text, want string
	}{
		{draughts.International, "", "32 – 28", "32-28"},
		{draughts.International, circle, "38x38", "38x27x18x29x38"},
		{draughts.International, circle, "38x29x18x27x38", "38x27x18x29x38"},
		{draughts.International, "W:WK46:B24,37", "46x35", "46x19x35"},
		{draughts.International, "W:WK46:B19,37", "46x23x5", "46x32x5"},
		{draughts.Russian, "", "C3D4", "c3-d4"},
		{draughts.Russian, "", "22-18", "c3-d4"},
		{draughts.Russian, "W:W22:B11,17,18", "c3xg7", "c3:e5:g7"},
		{draughts.Pool, "", "f6-e5", "11-15"},
		{draughts.Italian, "", "b3-c4", "21-18"},
		{draughts.Brazilian, "W:W22:B11,17,18", "c3xa5", "another capture takes 2 pieces"},
		{draughts.Italian, "W:W22,K24:B18,20", "22x13", "goes before a man"},
		{draughts.Italian, "W:WK22:B18,K19", "22x13", "more kings"},
		{draughts.Italian, "W:WK22:BK10,12,18,K19", "22x13x6", "a king earlier"},
		{draughts.Russian, "W:W22:B11,17,18", "c3:e5", "White must capture"},
		{draughts.International, "", "19-23", "illegal for White"},
		{draughts.International, "", "c3-d4", "no square"},
		{draughts.International, "", "51-46", "squares 1–50"},
		{draughts.Russian, "", "32-37", "squares 1–32"},
		{draughts.Russian, "", "b3-c4", "light square"},
		{draughts.Russian, "", "c3", "like c3-d4 or d4:f6"},
	} {
		s := gametest.Position(t, c.game, c.position)
		m, err := c.game.ParseMove(s, c.text)
		if err == nil && c.game.FormatMove(s, m) != c.want || err != nil && (!strings.Contains(c.want, " ") || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s %s: %q gives %s, %v; want %s", c.game.Rules(), c.position, c.text, c.game.FormatMove(s, m), err, c.want)
		}
	}
	var ambiguous *rules.AmbiguousError
	_, err := draughts.Giveaway.ParseMove(gametest.Position(t, draughts.Giveaway, "W:W30:B17,18,25,26"), "30x14")
	if !errors.As(err, &ambiguous) || len(ambiguous.Moves) != 2 {
		t.Errorf("two captures with the same ends give %v", err)
	}
}

func TestReadingPositions(t *testing.T) {
	for _, c := range []struct {
		game       draughts.Game
		text, want string
	}{
		{draughts.International, `"w:b1-3:w48-50, 4:h2:f9."`, "W:WK4,48,49,50:B1,2,3:H2"},
		{draughts.Russian, "B:Wa1,Kc3:Bh8", "B:WK22,29:B4"},
		{draughts.Italian, "W:Wh1:Ba8", "W:W32:B1"},
		{draughts.Russian, "W:W31-50:B1-20", "squares 1–32"},
		{draughts.International, "W:W30-50:B1-20", "White has 21 pieces"},
		{draughts.International, "W:W31:B", "no pieces"},
		{draughts.International, "start", "such as W:"},
	} {
		s, err := c.game.ParsePosition(c.text)
		if err == nil && c.game.FormatPosition(s) != c.want || err != nil && (!strings.Contains(c.want, " ") || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: %q is not %q: %v", c.game.Rules(), c.text, c.want, err)
		}
	}
}

// Datasets hold these bytes and moves, so they never change.
func TestPacking(t *testing.T) {
	s := gametest.Position(t, draughts.International, "W:WK50,11:BK1:H3:E5")
	if got := fmt.Sprintf("%x", s.AppendPacked(nil)); got != "0008000000002003"+"0100000000000005"+"010000000000a000" {
		t.Errorf("packed as %s", got)
	}
	for _, c := range []struct {
		position, move string
		want           rules.Move
	}{
		{"", "32-28", 34 | 29<<6},
		{"W:W28:B23", "28x19", 29 | 19<<6 | 1<<(12+4+2)},
		{"W:WK46:B1,24,37", "46x35", 49 | 37<<6 | 0b110<<12},
	} {
		if m := gametest.Move(t, draughts.International, gametest.Position(t, draughts.International, c.position), c.move); m != c.want {
			t.Errorf("%s is %#x, want %#x", c.move, m, c.want)
		}
	}
}

func TestGain(t *testing.T) {
	for _, c := range []struct {
		game           draughts.Game
		position, move string
		want           int
	}{
		{draughts.International, "W:WK46:B24,K37", "46x35", 40},
		{draughts.International, "W:W6:B5", "6-1", 1},
		{draughts.OptionalCaptures, "W:W22:B11,K18", "22x8", 25},
		{draughts.Giveaway, "W:W22:B11,18", "22x8", -20},
	} {
		s := gametest.Position(t, c.game, c.position).(*draughts.State)
		if got := s.Gain(gametest.Move(t, c.game, s, c.move)); got != c.want {
			t.Errorf("%s %s gains %d, want %d", c.position, c.move, got, c.want)
		}
	}
}

func TestHashesTellPositionsApart(t *testing.T) {
	game, seen := draughts.International, map[uint32][3]uint64{}
	clashes := 0
	for _, s := range gametest.RandomPositions(game, 100_000) {
		own, enemy, kings := s.(*draughts.State).View()
		position := [3]uint64{own, enemy, kings<<1 | uint64(s.Seat())}
		if other, ok := seen[uint32(s.Hash())]; ok && other != position {
			clashes++
		}
		seen[uint32(s.Hash())] = position
	}
	if clashes > 6 { // chance gives about one in half a hash
		t.Errorf("%d positions share half a hash", clashes)
	}
}

func FuzzGame(f *testing.F) {
	var variants []rules.Game
	for _, game := range draughts.Games() {
		variants = append(variants, game)
	}
	gametest.Fuzz(f, variants,
		gametest.Seed{Position: "W:W31-50:B1-20", Move: "32-28"},
		gametest.Seed{Position: manyKings + ":H3:F9", Move: "17x17"},
		gametest.Seed{Variant: uint8(draughts.Russian), Position: "W:WKc1,e1,f6:BKh8:H1:E7:D2", Move: "f6g7"},
		gametest.Seed{Variant: uint8(draughts.Italian), Position: "W:WK22:BK10,12,18,K19", Move: "22x13x6"},
	)
}
