package draughts

import "github.com/kingmaker/kingmaker/rules/internal/pdn"

// The colours. Black is at the top, and its men move toward the high bits.
const (
	black = pdn.Black
	white = pdn.White
)

// A variant is the rules of a Game, as data.
type variant struct {
	geometry
	first uint8 // the colour of seat 0

	menCaptureBackward, menSpareKings, kingsFly bool
	// crownsInPassing makes a king at once of a man that reaches the far row in a capture.
	crownsInPassing bool
	priority        priority
	// optionalCaptures allows a step where there is a capture.
	optionalCaptures bool
	// blockedWins gives the game to the side that has no move.
	blockedWins bool

	// quietLimit is the plies with no capture and no move of a man that draw the game.
	quietLimit uint8
	// The first of the endings that fits a position limits it.
	endings []ending
	// crowningRestarts begins an ending's count again, as a capture always does.
	crowningRestarts bool
	// longDiagonal, unless 0, is where a lone king holds out against three pieces.
	longDiagonal uint64

	name, gameType string
	aliases        []string
	algebraic      bool
	captureSign    string
}

// A priority says which captures may be chosen.
type priority uint8

const (
	anyCapture priority = iota
	mostPieces
	mostPiecesThenKings
)

// An ending is a kind of position, with kings on both sides, that is drawn after so many plies.
type ending struct {
	mostPieces, fewestKings int // of both sides together
	loneKing                bool
	plies                   uint8
}

var russianEndings = []ending{
	{mostPieces: 3, plies: 10},
	{mostPieces: 13, fewestKings: 4, loneKing: true, plies: 30},
	{mostPieces: 5, plies: 60},
	{mostPieces: 7, plies: 120},
}

// a1h8 is the long diagonal of the 8×8 board.
const a1h8 = 1<<3 | 1<<8 | 1<<13 | 1<<18 | 1<<23 | 1<<28 | 1<<33 | 1<<38

var variants = [...]variant{
	International: {
		// lidraughts gives the type 99 to its games from a position.
		name: "international", gameType: "20", aliases: []string{"international", "international draughts", "polish", "99"}, captureSign: "x",
		geometry: newGeometry(10, 0), first: white,
		menCaptureBackward: true, kingsFly: true, priority: mostPieces,
		quietLimit: 50, endings: []ending{{mostPieces: 3, loneKing: true, plies: 10}, {mostPieces: 4, loneKing: true, plies: 32}},
	},
	Brazilian: {
		name: "brazilian", gameType: "26", aliases: []string{"brazilian", "brazilian draughts"}, algebraic: true, captureSign: "x",
		geometry: newGeometry(8, 0), first: white,
		menCaptureBackward: true, kingsFly: true, priority: mostPieces,
		quietLimit: 30, endings: russianEndings, crowningRestarts: true, longDiagonal: a1h8,
	},
	Russian: {
		name: "russian", gameType: "25", aliases: []string{"russian", "russian draughts"}, algebraic: true, captureSign: ":",
		geometry: newGeometry(8, 0), first: white,
		menCaptureBackward: true, kingsFly: true, crownsInPassing: true,
		quietLimit: 30, endings: russianEndings, crowningRestarts: true, longDiagonal: a1h8,
	},
	Pool: {
		name: "pool", gameType: "23", aliases: []string{"pool", "pool checkers", "american pool checkers"}, captureSign: "x",
		geometry: newGeometry(8, 0), first: black,
		menCaptureBackward: true, kingsFly: true,
		quietLimit: 60, endings: []ending{{mostPieces: 4, fewestKings: 4, loneKing: true, plies: 26}},
	},
	Italian: {
		name: "italian", gameType: "22", aliases: []string{"italian", "italian draughts", "dama italiana"}, captureSign: "x",
		geometry: newGeometry(8, 1), first: white,
		menSpareKings: true, priority: mostPiecesThenKings,
		quietLimit: 80,
	},
	OptionalCaptures: {
		name: "optional-captures", aliases: []string{"optional-captures"}, captureSign: "x",
		geometry: newGeometry(8, 0), first: black,
		optionalCaptures: true,
		quietLimit:       80,
	},
	Giveaway: {
		name: "giveaway", aliases: []string{"giveaway"}, captureSign: "x",
		geometry: newGeometry(8, 0), first: black,
		blockedWins: true,
		quietLimit:  80,
	},
}

func (g Game) variant() *variant { return &variants[g] }
