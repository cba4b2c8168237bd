package kit_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/playtest"
	"github.com/kingmaker/kingmaker/kit"
	"github.com/kingmaker/kingmaker/rules"
)

// Datasets hold these numbers, so none of them may ever change.
func TestThePackingIsFixed(t *testing.T) {
	for _, test := range []struct {
		d                     *games.Definition
		position, bytes, move string
		packed                rules.Move
	}{
		{define(ticTacToe), "..o/.x./x.. o", "01 00 11 00 00 01", "b3", 7},
		{define(kalah), ".....12o/.3x/x..... x", "00 00 41 00 80 00 01 00 00 00 00 00 03 0c 00 00 00 00 00 00", "s1", 3<<27 | 29<<9},
		{stockGame("pig"), "o rolls score=1,2 turn-total=0,3", "09 00 01 00 02 00 00 00 03 00", "die6", 5<<27 | 31<<9 | 6},
		{stockGame("pig"), "x turn-total=2,0", "00 00 00 00 00 00 02 00 00 00", "hold", 4<<27 | 30<<9 | 2},
		{define(skirmish), ".../..../...../..../... x", "", "T@d1", 1<<9 | 1},
		{define(skirmish), ".../..../..x../..../... x", "", "c3-d3", 1<<27 | 9<<9 | 10},
		{define(skirmish), ".../..../...../..../... x in-hand=0,0,0", "", "pass", 4<<27 | 30<<9},
		{
			define(skirmish), "xTo./..../...../..../... x points=0,0,258 plies=7",
			"00 07 00 00 00 01 00 00 02 00 00 00 00 00 00 00 00 00 00 00 04 00 04 00 04 00 00 00 00 00 02 01", "", 0,
		},
		{define(skirmish), "xTo./..../...../..../... x", "", "c1xe1", 2<<27 | 1<<18 | 2},
	} {
		s := gametest.Position(t, test.d.Rules, test.position)
		if got := fmt.Sprintf("% x", s.AppendPacked(nil)); test.bytes != "" && got != test.bytes {
			t.Errorf("%s packs as %s, want %s", test.position, got, test.bytes)
		}
		if test.move != "" && gametest.Move(t, test.d.Rules, s, test.move) != test.packed {
			t.Errorf("%s packs as %#x, want %#x", test.move, gametest.Move(t, test.d.Rules, s, test.move), test.packed)
		}
	}
}

func TestBadPositionsAreRefused(t *testing.T) {
	const empty = ".../..../...../..../..."
	for text, want := range map[string]string{
		"":                                 "does not say who moves",
		empty:                              "does not say who moves",
		empty + " b":                       "does not say who moves",
		".../.... x":                       "expected 5 rows",
		"." + empty + " x":                 "row 1 from the top has more than 3 cells",
		empty[1:] + " x":                   "row 1 from the top has fewer than 3 cells",
		"?" + empty[1:] + " x":             "c1 is neither a dot nor a piece",
		"b" + empty[1:] + " x":             "the seats are x, o, a",
		"xQ" + empty[1:] + " x":            "no such kind",
		"2x" + empty[1:] + " x":            "cannot hold 2 pieces",
		empty + " x points=1,2":            "points needs 3 numbers",
		empty + " x points=1,2,-3":         "points needs 3 numbers",
		empty + " x score=1,2,3":           `no counter "score"`,
		empty + " x plies=1 plies=2":       `gives "plies" twice`,
		empty + " x plies=101":             "101 plies cannot count",
		empty + " x rolls":                 "no die",
		strings.Repeat(".", 1<<20) + " x ": "expected 5 rows",
	} {
		if _, err := define(skirmish).Rules.ParsePosition(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q gives %v, want %s", text, err, want)
		}
	}
}

func TestAPositionThatTheRulesFailOnIsRefused(t *testing.T) {
	_, err := define(kalah).Rules.ParsePosition(".....o/.48x/.....x x")
	if want := "the rules cannot play from it: the pile on south would have 49"; !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestTheLargestBoardReadsBack(t *testing.T) {
	game := define(spoilt(func(g *kit.Game) { g.Board, g.Seats = kit.Squares(19, 19), strings.Fields("A B C D E F") })).Rules
	for _, s := range gametest.RandomPositions(game, 400) {
		readsBack(t, game, s)
	}
}

func readsBack(t *testing.T, game rules.Game, s rules.State) {
	text, packed, unpacked := game.FormatPosition(s), s.AppendPacked(nil), game.Start()
	if err := unpacked.Unpack(packed); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	for _, again := range []rules.State{gametest.Position(t, game, text), unpacked} {
		if !bytes.Equal(again.AppendPacked(nil), packed) || again.Hash() != s.Hash() || again.Over() != s.Over() {
			t.Fatalf("%s reads back as %s", text, game.FormatPosition(again))
		}
	}
}

// FuzzPositions tries bytes as a position's text and as its packed form. The stock games must also
// play on from whatever they accept.
func FuzzPositions(f *testing.F) {
	all := []rules.Game{
		define(kalah).Rules, define(skirmish).Rules, stockGame("four-in-a-row").Rules, stockGame("othello").Rules, stockGame("hex:size=5").Rules, stockGame("pig").Rules,
	}
	const firstStock = 2
	for i, game := range all {
		s := gametest.RandomPositions(game, 9)[8]
		f.Add(uint8(i), []byte(game.FormatPosition(s)), game.FormatMove(s, s.AppendMoves(nil)[0]))
		f.Add(uint8(i), s.AppendPacked(nil), "\x1b")
	}
	f.Add(uint8(0), []byte("\x00\x00K\x00\x80=\x01'\x00\x05\x00\x00\x05.\x06\x00\x1d\x06\a\x13"), "") // a move would overfill a pile
	f.Fuzz(func(t *testing.T, which uint8, position []byte, move string) {
		index := int(which) % len(all)
		game := all[index]
		s, err := game.ParsePosition(string(position))
		if gametest.Refused(t, err) {
			if s = game.Start(); gametest.Refused(t, s.Unpack(position)) {
				return
			}
			// Only a typed position has its moves tried, which a game with no Check may fail on.
			if _, err := game.ParsePosition(game.FormatPosition(s)); index < firstStock && strings.Contains(fmt.Sprint(err), "the rules cannot play from it") {
				return
			}
		}
		readsBack(t, game, s)
		if m, err := game.ParseMove(s, move); !gametest.Refused(t, err) && index >= firstStock {
			s.Play(s, m)
			readsBack(t, game, s)
		}
	})
}

// A run stores its game's digest, and goes on only while that is the same.
func TestTheDigestsAreFixed(t *testing.T) {
	for spec, want := range map[string]string{
		"four-in-a-row": "13063f9242a8d247", "othello": "877f809f2468aa67", "hex": "95fa06360cbb0348", "gomoku": "f482054d7ac79cb8", "pig": "731db71a60d1e690",
	} {
		if got := playtest.Digest(stockGame(spec).Rules); got != want {
			t.Errorf("%s has the digest %s, want %s", spec, got, want)
		}
	}
}
