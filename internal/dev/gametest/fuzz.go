package gametest

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/kingmaker/kingmaker/rules"
)

// A Seed begins fuzzing from a position of one of the variants, and a move's text.
type Seed struct {
	Variant        uint8
	Position, Move string
}

// Fuzz tries bytes as a position's text and as its packed form, and then a move's text
// there, or else at the start. What is accepted must be [Sound], and what is refused must
// have an error that is fit to print.
func Fuzz(f *testing.F, variants []rules.Game, seeds ...Seed) {
	for _, seed := range seeds {
		f.Add(seed.Variant, []byte(seed.Position), seed.Move)
		f.Add(seed.Variant, Position(f, variants[seed.Variant], seed.Position).AppendPacked(nil), seed.Move)
		long := strings.Repeat(" ", 2*longestError)
		f.Add(seed.Variant, []byte(seed.Position+long+"\x1b"), seed.Move+long+"\x1b")
		f.Add(seed.Variant, []byte(long), seed.Move+long)
	}
	f.Fuzz(func(t *testing.T, variant uint8, position []byte, move string) {
		game := variants[int(variant)%len(variants)]
		s, err := game.ParsePosition(string(position))
		if Refused(t, err) {
			s = game.Start()
			if Refused(t, s.Unpack(position)) {
				s = game.Start()
			} else {
				Sound(t, game, s)
			}
		} else {
			Sound(t, game, s)
		}
		if m, err := game.ParseMove(s, move); !Refused(t, err) && !slices.Contains(s.AppendMoves(nil), m) {
			t.Errorf("in %s, %q reads as an illegal move", game.FormatPosition(s), move)
		}
	})
}

// longestError, in bytes, has room for 120 characters of input that are all escaped.
const longestError = 2000

// Refused reports whether there is an error, which must be fit to print.
func Refused(t *testing.T, err error) bool {
	if err != nil && (len(err.Error()) > longestError || strings.ContainsFunc(err.Error(), unicode.IsControl)) {
		t.Errorf("an error of %d bytes is not one short line: %.200q", len(err.Error()), err)
	}
	return err != nil
}

// Sound checks that a state reads back from its text and from its packed form, and that
// each of its moves reads back and leads to another such state.
func Sound(t T, game rules.Game, s rules.State) {
	t.Helper()
	readsBack(t, game, s)
	child := game.Start()
	for _, m := range s.AppendMoves(nil) {
		if text := game.FormatMove(s, m); Move(t, game, s, text) != m {
			t.Fatalf("in %s, %s reads back as another move", game.FormatPosition(s), text)
		}
		child.Play(s, m)
		readsBack(t, game, child)
	}
}

func readsBack(t T, game rules.Game, s rules.State) {
	t.Helper()
	text, unpacked := game.FormatPosition(s), game.Start()
	if !reflect.DeepEqual(Position(t, game, text), s) {
		t.Fatalf("%s reads back as another state", text)
	}
	if err := unpacked.Unpack(s.AppendPacked(nil)); err != nil || !reflect.DeepEqual(unpacked, s) {
		t.Fatalf("%s unpacks as another state: %v", text, err)
	}
}
