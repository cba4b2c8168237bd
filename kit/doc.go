// Package kit makes a whole game from a board and three functions: the legal moves, what a move
// does, and how the game ends. Describe it as a [Game], and hand that to [Catalog]. The hash, the
// packing, the notation, the board in the terminal and the browser, the position editor and the
// networks' inputs all follow. "train new" writes such a game for you to change.
//
// # The text of a position
//
// A position is written as its rows from the top down, the mover, and then any counters:
//
//	x.o/.x./... o
//	4o4o4o/3x.5x x score=2,0
//
// The seats are x, o, a, b, c and d, and a dot is an empty cell. A number before a seat is the
// size of a pile, and a capital after it is a kind of piece other than the first. The mover may
// also be given by name, and is followed by "rolls" if a roll is due. A counter that is left out
// is as at the start. In a game with
// Repetition, plies=N says how many have been played, up to 100.
//
// # Changing a game
//
// Stored games number the cells, seats, kinds, counters and names in the order that the game
// lists them. A game whose rules have changed is another game, so train refuses to go on with its run.
package kit
