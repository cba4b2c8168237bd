// Package pgn reads and writes games as text: PGN for chess, PDN for checkers,
// and the same form with a Variant tag for every other game. What differs among
// them is in [rules.Notation].
//
// A [Reader] scans a file into entries, whose tags can be read without playing a move.
// An [Entry] is then played either as a [Game], which is the main line and its outcome,
// or as a [Tree], which keeps all that was written.
//
// # What is read
//
// Beyond the import format of PGN and the reading grammar of PDN 3.0, these are accepted:
//
//   - Prose above and between games, games with no tags or with no blank line between them,
//     blank lines among the tags, and the [pgn] and [/pgn] of forums.
//   - Moves with or without numbers, as 11-15, 11 - 15, 09-14, c3-d4, d4:f6, SAN or g1f3, with any dash. A
//     capture may give its ends or its path. If the ends fit two paths, the moves that follow
//     decide, and up to 32 readings are followed at once.
//   - A FEN tag, PDN's /FEN "…"/ before the first move, or a GameType such as 21,W,8,8,N1,0
//     in which the other colour begins. 1-0 is then that colour's win. White also begins, with
//     P1 and P2 for the players, in PlayStrategy's games. lidraughts' GameType 99 is international draughts.
//   - The results 1-0, 2-0, 1/2-1/2, ½-½ and 1-1, in the tag, after the moves or in both. A
//     game with only * is unfinished, and never a draw. 0-0 is a double forfeit, and a game
//     with a result and no moves is a walkover. Plus draws and those of the Delft and Goes systems
//     are draws, and are written back as they were.
//   - Variations, comments, lines that begin with ; or %, marks such as !?, $4 and +-, and a
//     closing remark such as "White resigns". Without tags, # begins a comment too. A blank line in a
//     comment is kept.
//
// A game is refused for an illegal, ambiguous or null move, an impossible position, a new
// position in mid-game, anything that is never closed, or a result that contradicts its tag or
// its final position.
//
// A game may have 4 MiB of text, 20,000 plies, 200,000 moves and annotations in all, variations
// 100 deep, and 1,000 tags of 8 KiB each. A file is given up after 16 MiB with no game.
//
// # What is written
//
// PGN follows the standard's export format, and PDN the rules of PDN 3.0, by which a capture
// is written by its two ends unless they fit another move too. A tag's value is cut at 2 KiB.
// A game in which the other colour begins keeps its tags, and its squares keep their names.
// The players' tags are the seats' names, and a move number covers one round of the seats.
// Termination has one of the standard's values, and these tags are Kingmaker's own:
//
//   - TerminationDetails says how the game ended in words, such as "checkmate".
//   - KingmakerCounters has the draw counters of a set-up position, such as H12, for which
//     PDN's FEN has no place. A FEN that ends in :H12 is read too.
//   - KingmakerFormat is 1 in games that the terminal or a match has saved. A game with
//     another number is refused.
package pgn
