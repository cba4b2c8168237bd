package kit_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/kit"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

type (
	position = *kit.Position
	moves    = []kit.Move
)

func spoilt(spoil func(*kit.Game)) func(*kit.Options) kit.Game {
	return func(options *kit.Options) kit.Game {
		game := ticTacToe(options)
		spoil(&game)
		return game
	}
}

// listing adds a move to those of tic-tac-toe, once the centre is taken.
func listing(extra func(p position) kit.Move) func(*kit.Game) {
	return func(g *kit.Game) {
		g.Moves = func(p position, list moves) moves {
			if list = kit.AppendDrops(list, p.Empty()); !p.IsEmpty(p.At(1, 1)) {
				list = append(list, extra(p))
			}
			return list
		}
	}
}

func playing(more func(p position, m kit.Move)) func(*kit.Game) {
	return func(g *kit.Game) {
		g.Counters = []kit.Counter{{Name: "score", Max: 9}}
		g.Play = func(p position, m kit.Move) {
			p.Put(m.To(), p.Mover())
			more(p, m)
		}
	}
}

func ending(result func() kit.Result) func(*kit.Game) {
	return func(g *kit.Game) {
		g.End = func(p position, _ bool) kit.Result {
			if p.Empty().Any() {
				return kit.PlayOn()
			}
			return result()
		}
	}
}

func TestMistakesAreNamedWithTheirMoves(t *testing.T) {
	source, calls := new(rand.PCG), 0
	lots := rand.New(source)
	for want, spoil := range map[string]func(*kit.Game){
		`^after "[a-c1-3 ]*b2", in "\S+ [xo]": the game's Moves lists off, a move off the board$`: listing(func(p position) kit.Move { return kit.Drop(p.At(3, 0)) }),

		`b2-off, a move off the board`: listing(func(p position) kit.Move { return kit.Step(p.At(1, 1), 9) }),
		`a move from an empty cell`:    listing(func(p position) kit.Move { return kit.Step(p.At(0, 0), p.At(1, 1)) }),
		`a drop of the kind 2`:         listing(func(position) kit.Move { return kit.DropKind(0, 2) }),
		`none of the kit's functions`:  listing(func(position) kit.Move { return 1 << 20 }),
		`lists a1 twice`:               listing(func(position) kit.Move { return kit.Drop(0) }),
		`both written a1`:              listing(func(position) kit.Move { return kit.Pick(0) }),
		`no move "swap" among`:         listing(func(p position) kit.Move { return p.Named("swap") }),
		`only Start and Play may`:      listing(func(p position) kit.Move { p.Remove(0); return kit.Pass }),
		`two lists of moves`:           listing(func(position) kit.Move { return kit.Step(4, kit.Cell(lots.IntN(9))) }),

		`playing pass: a cell off the board .*\(example_test.go:\d+\)`: listing(func(position) kit.Move { return kit.Pass }),
		`playing a2: .*index out of range.*\(mistakes_test.go:\d+\)`:   playing(func(_ position, m kit.Move) { _ = []int{1, 2, 3}[m.To()] }),

		`two results: the rules must not draw lots`: playing(func(p position, _ kit.Move) { p.SetCounter("score", 0, lots.IntN(2)) }),
		`remember anything outside the position`:    playing(func(p position, _ kit.Move) { calls++; p.SetCounter("score", 0, calls/500) }),
		`no seat 2`:                                 playing(func(p position, _ kit.Move) { p.GiveTurn(p.Mover() + 1) }),
		`no counter "scores"`:                       playing(func(p position, _ kit.Move) { p.AddCounter("scores", 0, 1) }),
		`"score" would be -1`:                       playing(func(p position, _ kit.Move) { p.AddCounter("score", 0, -1) }),
		`the pile on a1 would have 2 pieces`:        playing(func(p position, m kit.Move) { p.Add(m.To(), 0, 1) }),
		`no piece to move on c3`:                    playing(func(p position, m kit.Move) { p.Move(8, m.To()) }),
		`Roll needs the game's Die`:                 playing(func(p position, _ kit.Move) { p.Roll(0) }),
		`changes neither the mover nor`:             playing(func(p position, m kit.Move) { p.Remove(m.To()); p.Again() }),
		`^after 2000 plies that begin .* not end`:   playing(func(p position, m kit.Move) { p.Remove(m.To()) }),

		`White has no move, and End says PlayOn`: ending(kit.PlayOn),
		`ends without a reason`:                  ending(func() kit.Result { return kit.Draw("") }),
		`none of the seats`:                      ending(func() kit.Result { return kit.Win(kit.Nobody, "luck") }),
		`gives Rank 3 numbers`:                   ending(func() kit.Result { return kit.Rank("points", 1, 2, 3) }),
		`two outcomes`:                           ending(func() kit.Result { return kit.Win(lots.IntN(2), "luck") }),

		`two starts differ`: func(g *kit.Game) { g.Start = func(p position) { p.Put(kit.Cell(lots.IntN(9)), 0) } },
		`Odds gives 0 for every face`: func(g *kit.Game) {
			g.Die, g.Odds, g.Start = 6, func(position, int) int { return 0 }, func(p position) { p.Roll(0) }
		},
		`refuses to read back .*: too many`: func(g *kit.Game) {
			g.Check = func(p position) error {
				if p.Pieces(0).Count() > 2 {
					return errors.New("too many")
				}
				return nil
			}
		},
	} {
		source.Seed(1, 1) // the cases come in any order
		d := define(spoilt(spoil))
		for _, err := range []error{rulestest.Check(d.Rules), errors.Unwrap(console.CheckRules(d))} {
			if !regexp.MustCompile(want).MatchString(fmt.Sprint(err)) {
				t.Errorf("got %v\nwant %s", err, want)
			}
		}
	}
}

func TestMistakesInTheFieldsAreNamed(t *testing.T) {
	for want, spoil := range map[string]func(*kit.Game){
		`Name is "Tic Tac"`:      func(g *kit.Game) { g.Name = "Tic Tac" },
		`needs Moves, Play and`:  func(g *kit.Game) { g.End = nil },
		`a game has 2 to 6`:      func(g *kit.Game) { g.Seats = []string{"Me"} },
		`a Letter of its own`:    func(g *kit.Game) { g.Kinds = []board.Kind{{Name: "king"}, {Name: "knight"}} },
		`MaxPile is 256`:         func(g *kit.Game) { g.MaxPile = 256 },
		`a move is called "A1"`:  func(g *kit.Game) { g.Names = []string{"A1"} },
		`a Max of at least 1`:    func(g *kit.Game) { g.Counters = []kit.Counter{{Name: "score"}} },
		`a board of 20×19`:       func(g *kit.Game) { g.Board = kit.Squares(20, 19) },
		`a cell is called "1"`:   func(g *kit.Game) { g.Board = kit.Cells(board.Cell{Name: "1"}) },
		`no cell "d1"`:           func(g *kit.Game) { g.Board = g.Board.Lines("a1 d1") },
		`a1 and c1 cannot be`:    func(g *kit.Game) { g.Board = g.Board.Lines("a1 b1", "a1 c1") },
		`Start gives the turn`:   func(g *kit.Game) { g.Start = func(p position) { p.GiveTurn(1) } },
		`the piece on a2 floats`: func(g *kit.Game) { g.Gravity, g.Start = true, func(p position) { p.Put(3, 0) } },
		`a Board or Counters`:    func(g *kit.Game) { g.Board = nil },
	} {
		if got := panicOf(spoilt(spoil)); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
	got := panicOf(func(options *kit.Options) kit.Game {
		_ = options.Bool("wide", true) && options.Bool("tall", true)
		return ticTacToe(options)
	})
	if want := `the option "tall" must be asked for in every variant`; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func panicOf(describe func(*kit.Options) kit.Game) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	kit.Catalog(describe)
	return ""
}
