// Package endgame solves the positions of a few pieces in checkers and the draughts family.
// It works by retrograde analysis, from the moves that a game's own rules give, and keeps
// the results in a cache on disk.
//
// # The file
//
// checkers-N-v1/tables.bin holds every position of 2 to N pieces. Its header is the 16 bytes
// "kingmaker-tables" and four little-endian 32-bit numbers: the version, N, the number of values
// and their CRC-32C. A file that fails any check, or holds the values of another game, is built again.
//
// Then comes a signed byte for each position, for the mover and with the draw counter at 0:
//
//   - 0 is a draw.
//   - d > 0 is a win, with the next capture, man's move or end of the game on ply d.
//   - −1 − d is such a loss. With no move to make, d is 0.
//
// A win or a loss with d > 0 is a draw when the counter plus d exceeds 80. A position is seen
// with Black to move: when White moves, the colours swap and square n becomes 33−n. The values
// are in rising order of:
//
//  1. the number of pieces, of men, of the mover's men and of the mover's kings;
//  2. the bitboard of the mover's men (on 1–28), and of the opponent's (on 5–32). Where two men
//     would share a square the values are 0, and as many as for any other placing of those men;
//  3. the bitboard of the mover's kings, and of the opponent's, on the free squares.
//
// The tables of the draughts family, as in draughts-russian-3-v1, have the same form. They use
// the bitboards and draw counters of their own rules, and see a position with White to move.
// In an ending with a count of its own, such as three pieces against a lone king, a man's move
// does not clear the count, so d runs on past it. In giveaway, 127 is a win with no move to make.
package endgame
