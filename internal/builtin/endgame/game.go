package endgame

import (
	"encoding/binary"
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

// A Game is what the solver needs to know of one game of the family, beyond its rules.
type Game struct {
	// Usual is the pieces of the tables that are built on demand, and Most of the largest.
	Usual, Most int

	rules  rules.Game
	folder string // begins the names of its folders in the cache
	states states
	// noMove is the value of a position with no move.
	noMove value
	index
}

// states converts between a game's states and positions.
type states interface {
	// position fails for a state of more than so many pieces.
	position(s rules.State, pieces int) (p position, ok bool)
	// setUp makes s the position, with its draw counters at 0.
	setUp(s rules.State, p position)
	// drawCounter gives the plies that count toward a draw, and the number that draws.
	drawCounter(s rules.State) (plies, limit int)
}

// Checkers is American checkers. Its mover plays down the board, as Black does.
func Checkers() *Game {
	g := &Game{Usual: 4, Most: 5, rules: checkers.Game{}, folder: "checkers", states: checkersStates{}, noMove: loss(0)}
	var rows []uint64
	for row := range 8 {
		rows = append(rows, 0xf<<(4*row))
	}
	g.lay(rows)
	return g
}

type checkersStates struct{}

func (checkersStates) position(state rules.State, pieces int) (position, bool) {
	s := state.(*checkers.State)
	blackMen, blackKings := s.Pieces(checkers.Black)
	whiteMen, whiteKings := s.Pieces(checkers.White)
	if bits.OnesCount32(blackMen|blackKings|whiteMen|whiteKings) > pieces {
		return position{}, false
	}
	if s.Seat() == checkers.Black {
		return position{uint64(blackMen), uint64(blackKings), uint64(whiteMen), uint64(whiteKings)}, true
	}
	const half = 1<<32 - 1
	men, kings := bits.Reverse64(uint64(blackMen)|uint64(whiteMen)<<32), bits.Reverse64(uint64(blackKings)|uint64(whiteKings)<<32)
	return position{men & half, kings & half, men >> 32, kings >> 32}, true
}

func (checkersStates) setUp(s rules.State, p position) {
	var packed [14]byte
	binary.LittleEndian.PutUint64(packed[:], p.men|p.kings|(p.enemyMen|p.enemyKings)<<32)
	binary.LittleEndian.PutUint32(packed[8:], uint32(p.kings|p.enemyKings))
	mustUnpack(s.(*checkers.State).Unpack(packed[:]))
}

func (checkersStates) drawCounter(s rules.State) (plies, limit int) { return s.Reversible(), 80 }

// Draughts is a game of package draughts. Its mover plays up the board, as White does.
func Draughts(game draughts.Game) *Game {
	g := &Game{Usual: 4, Most: 5, rules: game, folder: "draughts-" + game.Rules(), states: draughtsStates{}, noMove: loss(0)}
	switch game {
	case draughts.International:
		g.Usual, g.Most = 3, 4 // the board has six times as many positions of four
	case draughts.Russian, draughts.Brazilian:
		g.Usual, g.Most = 3, 3 // with four, several draw counters run at once, and a value heeds one
	case draughts.Giveaway:
		g.noMove = wonAlready
	}
	rows := make([]uint64, game.Size())
	for square, rest := 1, game.Board(); rest != 0; square, rest = square+1, rest&(rest-1) {
		_, row := game.Place(square)
		rows[game.Size()-1-row] |= rest & -rest
	}
	g.lay(rows)
	return g
}

type draughtsStates struct{}

func (draughtsStates) position(state rules.State, pieces int) (position, bool) {
	s := state.(*draughts.State)
	if count, _ := s.Material(); count > pieces {
		return position{}, false
	}
	own, enemy, kings := s.View()
	return position{own &^ kings, own & kings, enemy &^ kings, enemy & kings}, true
}

func (draughtsStates) setUp(s rules.State, p position) {
	const whiteMoves = 1 << 55
	var packed [24]byte
	binary.LittleEndian.PutUint64(packed[:], p.men|p.kings)
	binary.LittleEndian.PutUint64(packed[8:], p.enemyMen|p.enemyKings)
	binary.LittleEndian.PutUint64(packed[16:], p.kings|p.enemyKings|whiteMoves)
	mustUnpack(s.(*draughts.State).Unpack(packed[:]))
}

func (draughtsStates) drawCounter(s rules.State) (plies, limit int) {
	return s.(*draughts.State).DrawCounter()
}

func mustUnpack(err error) {
	if err != nil {
		panic(err) // each piece has a square of its own, and no man is on its last row
	}
}

// kingReach gives where a king can move from each square of an empty board, and so where
// it can have come from.
func (g *Game) kingReach() (reach [64]uint64) {
	s, after := g.rules.Start(), g.rules.Start()
	for _, king := range appendSets(nil, 0, g.board, 1) {
		// The opponent needs a piece, which is in the way on some squares only.
		for _, other := range appendSets(nil, 0, g.board&^king, 1) {
			g.states.setUp(s, position{kings: king, enemyKings: other})
			for _, m := range s.AppendMoves(nil) {
				after.Play(s, m)
				if after.Reversible() > 0 {
					p, _ := g.states.position(after, fewest)
					reach[bits.TrailingZeros64(king)] |= g.turn(p.enemyKings)
				}
			}
		}
	}
	return reach
}
