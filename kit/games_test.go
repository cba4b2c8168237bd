package kit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/kit"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

// The games of this file use the parts of the kit that the stock games do not.

func define(describe func(*kit.Options) kit.Game) *games.Definition { return kit.Catalog(describe)[0] }

// kalah has six pits and then a store for each seat, in the order of sowing.
func kalah(*kit.Options) kit.Game {
	const pits, side = 6, 7
	var cells []board.Cell
	for i := range pits {
		cells = append(cells, board.Cell{Name: fmt.Sprint("s", i+1), X: float64(1 + i), Y: 1})
	}
	cells = append(cells, board.Cell{Name: "south", X: side, Y: 0.5})
	for i := range pits {
		cells = append(cells, board.Cell{Name: fmt.Sprint("n", i+1), X: float64(pits - i)})
	}
	ring := kit.Cells(append(cells, board.Cell{Name: "north", Y: 0.5})...)
	rows, stores := []kit.Set{ring.Row(2), ring.Row(0)}, []kit.Cell{ring.Cell("south"), ring.Cell("north")}
	return kit.Game{
		Name: "kalah", Seats: []string{"South", "North"}, Board: ring, MaxPile: 48, Surface: board.Pits,
		Start: func(p *kit.Position) {
			for pit := range rows[0].Or(rows[1]).All() {
				p.Add(pit, int(pit/side), 4)
			}
		},
		Moves: func(p *kit.Position, moves []kit.Move) []kit.Move {
			for pit := range rows[p.Mover()].Minus(p.Empty()).All() {
				moves = append(moves, kit.Pick(pit))
			}
			return moves
		},
		Play: func(p *kit.Position, m kit.Move) {
			me, last := p.Mover(), m.To()
			for seeds := p.Remove(last); seeds > 0; {
				if last = (last + 1) % (2 * side); last != stores[1-me] {
					p.Add(last, int(last/side), 1)
					seeds--
				}
			}
			if opposite := 2*pits - last; last == stores[me] {
				p.Again()
			} else if rows[me].Has(last) && p.Pile(last) == 1 && p.Pile(opposite) > 0 {
				p.Add(stores[me], me, p.Remove(last)+p.Remove(opposite))
			}
		},
		End: func(p *kit.Position, _ bool) kit.Result {
			if rows[0].Minus(p.Empty()).Any() && rows[1].Minus(p.Empty()).Any() {
				return kit.PlayOn()
			}
			var seeds [2]int
			for cell := range p.All().All() {
				seeds[cell/side] += p.Pile(cell)
			}
			return kit.Rank("seed count", seeds[0], seeds[1])
		},
	}
}

// skirmish is for three, on a hexagon. A turn drops a man or a tower from the hand, steps, or
// jumps an opposing man for a point and another turn. Three points end the game.
func skirmish(*kit.Options) kit.Game {
	const man, tower = 0, 1
	return kit.Game{
		Name: "skirmish", Seats: []string{"Red", "Green", "Blue"}, Repetition: true, MoveCap: 300,
		Board:    kit.Hexagons(5, 5).Only(func(column, row int) bool { return column+row >= 2 && column+row <= 6 }),
		Kinds:    []board.Kind{man: {Name: "man"}, tower: {Name: "tower"}},
		Counters: []kit.Counter{{Name: "in hand", Max: 4}, {Name: "points", Max: 3}},
		Start: func(p *kit.Position) {
			for seat := range 3 {
				p.SetCounter("in hand", seat, 4)
			}
		},
		Moves: func(p *kit.Position, moves []kit.Move) []kit.Move {
			for cell := range p.Empty().All() {
				switch p.Counter("in hand", p.Mover()) {
				case 4:
					moves = append(moves, kit.Drop(cell), kit.DropKind(cell, tower))
				case 1, 2, 3:
					moves = append(moves, kit.Drop(cell))
				}
			}
			for from := range p.Pieces(p.Mover()).All() {
				for _, d := range p.Directions() {
					if next := p.Next(from, d); p.IsEmpty(next) {
						moves = append(moves, kit.Step(from, next))
					} else if to := p.Next(next, d); p.IsEmpty(to) && p.Kind(next) == man && p.Owner(next) != p.Mover() {
						moves = append(moves, kit.Jump(from, next, to))
					}
				}
			}
			if len(moves) == 0 {
				moves = append(moves, kit.Pass)
			}
			return moves
		},
		Play: func(p *kit.Position, m kit.Move) {
			switch {
			case m.From() != kit.Off:
				p.Move(m.From(), m.To())
			case m != kit.Pass:
				p.PutKind(m.To(), p.Mover(), m.Kind())
				p.AddCounter("in hand", p.Mover(), -1)
			}
			if m.Over() != kit.Off {
				p.Remove(m.Over())
				p.AddCounter("points", p.Mover(), 1)
				p.Again()
			}
		},
		End: func(p *kit.Position, _ bool) kit.Result {
			red, green, blue := p.Counter("points", 0), p.Counter("points", 1), p.Counter("points", 2)
			if max(red, green, blue) >= 3 {
				return kit.Rank("three points", red, green, blue)
			}
			return kit.PlayOn()
		},
	}
}

// highCard deals each seat one of the cards 1, 1, 2 and 3.
func highCard(*kit.Options) kit.Game {
	return kit.Game{
		Name: "high-card", Counters: []kit.Counter{{Name: "card", Max: 3}}, Die: 3,
		Odds: func(p *kit.Position, face int) int {
			left := [...]int{1: 2, 2: 1, 3: 1}
			left[p.Counter("card", 0)]--
			return left[face]
		},
		Start: func(p *kit.Position) { p.Roll(0) },
		Moves: func(_ *kit.Position, moves []kit.Move) []kit.Move { return moves },
		Play: func(p *kit.Position, m kit.Move) {
			if p.SetCounter("card", p.Mover(), m.Face()); p.Mover() == 0 {
				p.Roll(1)
			}
		},
		End: func(p *kit.Position, stuck bool) kit.Result {
			if stuck {
				return kit.Rank("higher card", p.Counter("card", 0), p.Counter("card", 1))
			}
			return kit.PlayOn()
		},
	}
}

// noGo is Go on the largest board, in which a move that would capture, or be captured, is illegal.
func noGo(options *kit.Options) kit.Game {
	size := options.Int("size", 19, 4)
	breathes := func(p *kit.Position, stone kit.Cell) bool {
		group := p.Connected(kit.SetOf(stone), p.Pieces(p.Owner(stone)))
		return slices.ContainsFunc(p.Directions(), func(d kit.Direction) bool { return p.Shift(group, d).And(p.Empty()).Any() })
	}
	return kit.Game{
		Name: "nogo", Board: kit.Squares(size, size).NoDiagonals(),
		Moves: func(p *kit.Position, moves []kit.Move) []kit.Move {
			for cell := range p.Empty().All() {
				if p.After(kit.Drop(cell), func(after *kit.Position) bool {
					return breathes(after, cell) && !slices.ContainsFunc(p.Neighbours(cell), func(c kit.Cell) bool { return !after.IsEmpty(c) && !breathes(after, c) })
				}) {
					moves = append(moves, kit.Drop(cell))
				}
			}
			return moves
		},
		Play: func(p *kit.Position, m kit.Move) { p.Put(m.To(), p.Mover()) },
		End: func(p *kit.Position, stuck bool) kit.Result {
			if stuck {
				return kit.Lose(p.Mover(), "no move")
			}
			return kit.PlayOn()
		},
	}
}

func TestOtherGamesKeepThePromises(t *testing.T) {
	for _, d := range []*games.Definition{define(kalah), define(skirmish), define(highCard), kit.Catalog(noGo)[1]} {
		if err := rulestest.Check(d.Rules); err != nil {
			t.Errorf("%s: %v", d.Rules.Name(), err)
		}
	}
}

func TestMovesLeadToPositions(t *testing.T) {
	for _, test := range []struct {
		d                 *games.Definition
		from, moves, want string
	}{
		{define(kalah), "", "s3", "4o4o4o4o4o4o/.x/4x4x.5x5x5x x"},
		{define(kalah), "", "s3 s6", "4o4o5o5o5o5o/.2x/4x4x.5x5x. o"},
		{define(kalah), "o7o..../../x....x x", "s1", "o...../.8x/.....x o"},
		{define(kalah), ".....o/../.....9x x", "s6", "o.ooo2o/.3x/x..... o"},
		{define(skirmish), "", "T@c3 d3 c2", ".../.a../..xTo./..../... x in-hand=3,3,3 points=0,0,0 plies=3"},
		{define(skirmish), "", "t@C3 d3 c2 c3e3", ".../.a../....xT/..../... x in-hand=3,3,3 points=1,0,0 plies=4"},
		{stockGame("hex:size=5"), "", "d1 swap", "...../...../...../o..../..... x"},
		{stockGame("othello"), "", "f5", "......../......../......../...ox.../...xxx../......../......../........ o"},
		{stockGame("four-in-a-row"), "", "d D2 a", "......./......./......./......./...o.../x..x... o"},
		{stockGame("pig"), "", "roll die4 roll", "x rolls score=0,0 turn-total=4,0"},
		{stockGame("pig"), "blue score=7,9", "roll die4 hold roll die5 roll die1", "o score=7,13 turn-total=0,0"},
	} {
		game := test.d.Rules
		if got := game.FormatPosition(gametest.Play(t, game, test.from, test.moves).State()); got != test.want {
			t.Errorf("%s: %s leads to %s, want %s", game.Name(), test.moves, got, test.want)
		}
	}
}

func TestEndings(t *testing.T) {
	for _, test := range []struct {
		d                 *games.Definition
		from, moves, want string
	}{
		{define(kalah), "...ooo/20o20x/.....5x x", "s6", "[0 1] seed count"},
		{define(skirmish), ".../..../..xo./..../... x points=2,1,1", "c3xe3", "[1 0.25 0.25] three points"},
		{define(skirmish), ".../..../..xo./..../... x points=2,1,2", "c3xe3", "[1 0 0.5] three points"},
		{define(skirmish), ".../..../..x../..../... x in-hand=0,0,0", strings.Repeat("c3-d3 pass pass d3-c3 pass pass ", 2), "[0.5 0.5 0.5] repetition"},
		{define(highCard), "", "die1 die1", "[0.5 0.5] higher card"},
		{kit.Catalog(noGo)[1], "xxxx/xxxx/xxxx/xxx. o", "", "[1 0] no move"},
		{stockGame("hex:size=5"), "", "c1 a2 b2 e1 b3 e2 a4 e3 a5", "[1 0] edges joined a4 a5 b2 b3 c1"},
		{stockGame("hex:size=5"), "o..../ooooo/...../...../....o x", "", "[0 1] edges joined a1 a2 b2 c2 d2 e2"},
		{stockGame("gomoku"), "", "a1 h8 a2 i9 a3 j10 a4 l12 o1 m13 o2 k11", "[0 1] five in a row h8 i9 j10 k11 l12 m13"},
		{stockGame("four-in-a-row"), "", "a a b b d d c", "[1 0] four in a row a1 b1 c1 d1"},
		{stockGame("othello"), "", "e6 f4 e3 f6 g5 d6 e7 f5 c5", "[1 0] disc count"},
	} {
		record := gametest.Play(t, test.d.Rules, test.from, test.moves)
		outcome, _ := record.Outcome()
		var marked []string
		for _, cell := range test.d.Layout.Status(record.State()).Winning {
			marked = append(marked, test.d.Layout.Cells[cell].Name)
		}
		slices.Sort(marked)
		got := strings.TrimSpace(fmt.Sprintln(outcome.Scores[:len(test.d.Rules.Seats())], outcome.Reason, strings.Join(marked, " ")))
		if got != test.want {
			t.Errorf("%s: %s ends with %s, want %s", test.d.Rules.Name(), test.moves, got, test.want)
		}
	}
}

func TestOnlyAGameWithADieHasChance(t *testing.T) {
	game := define(highCard).Rules
	if rules.HasChance(define(kalah).Rules) || !rules.HasChance(game) {
		t.Error("HasChance is wrong")
	}
	for moves, want := range map[string]string{"": "die1 0.5 die2 0.25 die3 0.25 ", "die2": "die1 0.67 die3 0.33 "} {
		s, got := gametest.Play(t, game, "", moves).State(), ""
		for _, m := range s.AppendMoves(nil) {
			got += fmt.Sprintf("%s %.2g ", game.FormatMove(s, m), s.(rules.Stochastic).Probability(m))
		}
		if got != want || !rules.Rolling(s) {
			t.Errorf("after %q the rolls are %s, want %s", moves, got, want)
		}
	}
}

func TestTheLayoutSetsUpWhatItShows(t *testing.T) {
	for _, d := range []*games.Definition{define(kalah), stockGame("hex"), stockGame("four-in-a-row")} {
		for _, s := range gametest.RandomPositions(d.Rules, 100) {
			if again := gametest.Must(d.Layout.Setup(d.Layout.Pieces(s), s.Seat())); again.Hash() != s.Hash() || again.Over() != s.Over() {
				t.Fatalf("%s is set up as %s", d.Rules.FormatPosition(s), d.Rules.FormatPosition(again))
			}
		}
	}
}

// A change in any count must reach the networks, or they could not tell these positions apart.
func TestTheNetworksSeePilesAndCounters(t *testing.T) {
	for d, positions := range map[*games.Definition][]string{
		define(kalah):    {".....o/../x..... x", ".....o/../10x..... x", ".....o/../12x..... x"},
		define(skirmish): {".../..../...../..../... x", ".../..../...../..../... x points=0,1,0", ".../..../...../..../... x points=0,2,0"},
	} {
		encoder, seen := d.Encoders()[0], map[string]bool{}
		for _, text := range positions {
			set := make([]uint64, encoder.Shape().Words())
			encoder.Features(set, gametest.Position(t, d.Rules, text))
			seen[fmt.Sprint(set)] = true
		}
		if len(seen) != len(positions) {
			t.Errorf("the networks see only %d of %q", len(seen), positions)
		}
	}
}

func TestCountersAndRollsAreThoseOfTheStartUnlessGiven(t *testing.T) {
	counting := func(die int) *games.Definition {
		return define(func(*kit.Options) kit.Game {
			return kit.Game{
				Name: "counting", Board: kit.Squares(2, 2), Gravity: true, Counters: []kit.Counter{{Name: "rolls", Max: 3}}, Die: die,
				Start: func(p *kit.Position) {
					if p.SetCounter("rolls", 0, 2); die > 0 {
						p.Roll(0)
					}
				},
				Moves: func(_ *kit.Position, moves []kit.Move) []kit.Move { return append(moves, kit.Pass) },
				Play:  func(*kit.Position, kit.Move) {},
				End:   func(*kit.Position, bool) kit.Result { return kit.PlayOn() },
			}
		})
	}
	d := counting(6)
	readsBack(t, d.Rules, d.Rules.Start())
	if s := gametest.Must(d.Layout.Setup(nil, 0)); s.Hash() != d.Rules.Start().Hash() {
		t.Errorf("the start is set up as %s", d.Rules.FormatPosition(s))
	}
	d = counting(0)
	if s := gametest.Position(t, d.Rules, "../.."); s.Hash() != d.Rules.Start().Hash() {
		t.Errorf("the bare board is %s", d.Rules.FormatPosition(s))
	}
}

// The kit cannot tell which moves make progress, so a long game is not for that reason a drawn one.
func TestRepetitionFadesNoScoreAndDrawsNoLevelGame(t *testing.T) {
	d := define(func(options *kit.Options) kit.Game {
		game := noGo(options)
		game.Repetition = true
		return game
	})
	search := func(value int) *engine.Bot {
		factory := bots.Lookahead(d.Rules, func(rules.State) int { return value }, bots.SearchOptions{Limits: bots.Limits{Depth: 1}})
		return &engine.Bot{Thinker: gametest.Must(factory(1))}
	}
	r, level := referee.New(rules.NewRecord(d.Rules, nil), referee.Terms{Adjudication: referee.Adjudication{WinScore: 0.95}}), search(0)
	for range 30 {
		if gametest.Must(r.Ask(t.Context(), level)); r.Ended() {
			t.Fatalf("the game was ruled %+v", r.Ruling)
		}
	}
	if turn := gametest.Must(r.Ask(t.Context(), search(-100))); turn.Eval != 100 {
		t.Errorf("a lead of 100 counts as %d", turn.Eval)
	}
}
