package board_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/kit"
)

// found names a game's symmetries, and after a semicolon the one that exchanges its seats.
func found(d *games.Definition) string {
	enc := d.Layout.Encoders(d.Rules)[0].(encode.Spatial)
	var names []string
	for _, symmetry := range enc.Symmetries() {
		names = append(names, symmetry.Name)
	}
	slices.Sort(names)
	return strings.NewReplacer("a mirror along ", "|", "a turn by ", "").Replace(strings.Join(names, " ") + ";" + enc.SeatSymmetry())
}

const ofASquare = "|0° |135° |45° |90° 180° 270° 90°;"

func TestTheSymmetriesOfKnownGames(t *testing.T) {
	for game, want := range map[string]string{
		"othello":       ofASquare, // of which its start has only three
		"four-in-a-row": "|90°;",
		"hex:size=5":    "180°;|150°",
		"chess":         ";", // castling breaks the mirror from left to right
		"checkers":      ";", // its turns already give both seats one game
	} {
		if got := found(fixture.Game(t, game)); got != want {
			t.Errorf("%s: got %q, want %q", game, got, want)
		}
	}
}

// threeInARow is played on 5×5, with a twist to its moves or its end.
func threeInARow(forbidden func(*kit.Position) kit.Cell, end func(*kit.Position, int) bool) *games.Definition {
	return kit.Catalog(func(*kit.Options) kit.Game {
		return kit.Game{
			Name: "three", Board: kit.Squares(5, 5),
			Moves: func(p *kit.Position, list []kit.Move) []kit.Move {
				for cell := range p.Empty().All() {
					if forbidden == nil || cell != forbidden(p) {
						list = append(list, kit.Drop(cell))
					}
				}
				return list
			},
			Play: func(p *kit.Position, m kit.Move) { p.Put(m.To(), p.Mover()) },
			End: func(p *kit.Position, stuck bool) kit.Result {
				for seat := range 2 {
					if p.InARow(seat, 3) && (end == nil || end(p, seat)) {
						return kit.Win(seat, "three")
					}
				}
				if stuck {
					return kit.Draw("full board")
				}
				return kit.PlayOn()
			},
		}
	})[0]
}

func TestGamesThatOnlyLookSymmetric(t *testing.T) {
	for name, c := range map[string]struct {
		game *games.Definition
		want string
	}{
		"no twist": {threeInARow(nil, nil), ofASquare},
		"a cell closes late in the game": {threeInARow(func(p *kit.Position) kit.Cell {
			if p.Empty().Count() == 9 {
				return p.At(1, 0)
			}
			return kit.Off
		}, nil), ";"},
		"a row is void for whoever holds a1 and b2": {threeInARow(nil, func(p *kit.Position, seat int) bool {
			return p.Owner(p.At(0, 0)) != seat || p.Owner(p.At(1, 1)) != seat
		}), "|45°;"},
		"each seat needs its own edge": {threeInARow(nil, func(p *kit.Position, seat int) bool {
			return p.Owner(p.At(2, 4*seat)) == seat
		}), "|90°;180°"},
		"only one seat needs its edge": {threeInARow(nil, func(p *kit.Position, seat int) bool {
			return seat == 0 || p.Owner(p.At(2, 0)) == seat
		}), "|90°;"},
	} {
		if got := found(c.game); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAGameThatNeverEndsShowsNoSymmetry(t *testing.T) {
	d := kit.Catalog(func(*kit.Options) kit.Game {
		return kit.Game{
			Name: "endless", Board: kit.Squares(3, 3), MoveCap: 100,
			Moves: func(_ *kit.Position, list []kit.Move) []kit.Move { return append(list, kit.Pass) },
			Play:  func(*kit.Position, kit.Move) {},
			End:   func(*kit.Position, bool) kit.Result { return kit.PlayOn() },
		}
	})[0]
	if got := found(d); got != ";" {
		t.Errorf("got %q", got)
	}
}

func TestBothSeatsOfHexSeeOneGame(t *testing.T) {
	d := fixture.Game(t, "hex:size=5")
	all := d.Layout.Encoders(d.Rules)
	if len(all) != 2 || all[1].Shape().Name != d.Layout.Encoder(d.Rules).Shape().Name || all[0].Shape().Name == all[1].Shape().Name {
		t.Fatalf("there are %d encodings", len(all))
	}
	// Cell 1 is b1 and cell 5 is a2, each the other's mirror image.
	black := gametest.Must(d.Layout.Setup(map[int]board.Piece{1: {Seat: 0}, 13: {Seat: 1}}, 0))
	white := gametest.Must(d.Layout.Setup(map[int]board.Piece{5: {Seat: 1}, 17: {Seat: 0}}, 1))
	if a, b := featuresOf(all[0], black), featuresOf(all[0], white); !slices.Equal(a, []int{1, 38, 50}) || !slices.Equal(b, []int{1, 38, 51}) {
		t.Errorf("the features are %v and %v", a, b)
	}
}

func TestBitboardsGiveTheFeaturesOfAt(t *testing.T) {
	for _, game := range []string{"othello", "hex", "gomoku"} {
		d := fixture.Game(t, game)
		plain := *d.Layout
		plain.Bitboards = nil
		fast, slow := d.Encoders()[0], plain.Encoders(d.Rules)[0]
		for _, s := range gametest.RandomPositions(d.Rules, 200) {
			if got, want := featuresOf(fast, s), featuresOf(slow, s); !slices.Equal(got, want) {
				t.Fatalf("%s has the features %v, not %v", d.Rules.FormatPosition(s), got, want)
			}
		}
	}
}

func TestTheNetworksSeePilesCountersAndNamedMoves(t *testing.T) {
	d := kit.Catalog(func(*kit.Options) kit.Game {
		return kit.Game{
			Name: "piles", Board: kit.Squares(2, 1), MaxPile: 20, MoveCap: 10,
			Counters: []kit.Counter{{Name: "score", Max: 30}}, Names: []string{"stay", "go"},
			Moves: func(p *kit.Position, list []kit.Move) []kit.Move { return append(list, p.Named("stay"), p.Named("go")) },
			Play:  func(*kit.Position, kit.Move) {},
			End:   func(*kit.Position, bool) kit.Result { return kit.PlayOn() },
		}
	})[0]
	enc, seen := d.Encoders()[0], map[string]string{}
	for pile := 1; pile <= 20; pile++ {
		for score := range 31 {
			for _, form := range []string{"%dx. x score=%d,0", "%do. x score=0,%d", ".%dx x score=%d,0"} {
				text := fmt.Sprintf(form, pile, score)
				features := featuresOf(enc, gametest.Position(t, d.Rules, text))
				if other, taken := seen[fmt.Sprint(features)]; taken || len(features) > enc.Shape().Active || slices.Max(features) >= enc.Shape().Features {
					t.Fatalf("%s has the features %v, as has %q", text, features, other)
				}
				seen[fmt.Sprint(features)] = text
			}
		}
	}
	s := d.Rules.Start()
	if moves := s.AppendMoves(nil); slices.Equal(enc.AppendOutputs(nil, s, moves[0]), enc.AppendOutputs(nil, s, moves[1])) {
		t.Error("two named moves have one output")
	}
}
