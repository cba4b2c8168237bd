// Package wire reads and writes the JSON that the page exchanges with its games.
//
// docs/web-api.md has the routes and examples, and internal/web/testdata/api.golden the type of every
// key, with a ? on those that may be left out. This comment lists the messages and codes, and gives the
// finer rules.
//
// # Errors
//
//   - bad-request, bad-position, bad-file, bad-name: what you sent cannot be read or used.
//   - not-found, unknown-game, unknown-bot, no-model: there is no such thing.
//   - too-large, too-fast, too-many-guesses, server-full, room-full: a limit has been reached.
//   - forbidden, bad-token, wrong-password, not-allowed, hints-off: you may not do that.
//   - name-taken, seat-taken: another member has it.
//   - not-your-turn, illegal-move, game-over, nothing-to-do: the game does not allow it now.
//   - stale, cancelled: a newer change or request came first.
//   - which-game, which-encoding: send the file again, with game or encoding in the query.
//   - bot-failed, storage-failed: the server has failed, and nothing has changed.
//
// An error's detail may quote what the client sent. too-large and bad-name give the limit in
// their params, and too-many-guesses the seconds to wait. In the built-in games, bad-position has
// a reason such as no-king if the position is impossible, with its values in params. forbidden means
// a wrong Host or Origin, and stale that a rev or an offer is not the present one.
//
// # The server
//
//	{"version": 1, "games": [{
//	  "id": "yali:rules=basic", "name": "yali", "options": {"rules": "basic"}, "seats": ["silver", "gold"],
//	  "start": "…", "any_first": true, "editable": true, "evaluates": true, "policy": true,
//	  "bots": [{"id": "level-1", "kind": "level", "name": "beginner", "level": 1},
//	           {"id": "run-search:evening", "kind": "run", "name": "evening", "plays": "search"}],
//	  "layout": {"kind": "seesaw", "width": 6, "height": 12, "turns": [0, 180], "figures": "marbles",
//	             "kinds": [{"name": "marble", "letter": ""}], "cells": [{"name": "a1", "x": 1.5, "y": 11.5, "home": 0, "goal": 1}]}}]}
//
// The first game is the default. any_first says that a new table takes first, and editable that
// a study can set up a position from pieces. evaluates and policy say that analyze gives scores
// and that the policy message works: on a game when no bot is named, and on a bot when it is.
// Each run of --models is listed twice, with plays as search and as policy. Its name is its
// folder's, and the other names are codes.
//
// # A new table
//
// game is an id or any spec. Each of the seats is me, a bot's id, or in a room open. The default
// is me, and then level-3, or in a room open. position may be a whole FEN tag. ply is how many
// of the moves stand, and the rest are there to redo. pace is the least time before a bot answers,
// from 0 to 5000 ms and by default 400. A room needs the member's name, and its hints allow
// analyze and policy before the end. The table's maker is its host. Play begins at once, and waits
// at an open seat. first is the seat that begins, and a temporary table is not stored.
//
// A clock's base is from a second to a day, and its increment at most ten minutes. The first move
// takes no time. The clock then runs while every seat is taken and somebody is connected, but not
// for a bot that is paused or waits on an offer. After a restart of the server it waits a minute
// for a player who has not come back. A seat that is home in a race is not waited for.
// With more than two seats a bot plays on for one that runs out, and that seat cannot be taken back.
// undo returns no time. A game for two that goes on after a flag fell has no clock, and the next has one again.
//
// # Rooms
//
//	{"id": "k3v7q2xw7m4ayhz4", "name": "Sunday", "game": "checkers", "host": "Ada", "locked": true, "listed": true, "hints": false,
//	 "seats": 2, "open": 1, "over": false, "invitation": "http://192.168.1.20:8080/room/k3v7q2xw7m4ayhz4"}
//
// The list has the rooms that have been in use in the last ten minutes, newest first, and a server
// starts with those of the last day. A newcomer gets the first open seat, unless there is none or
// watch is set. In a full room they replace a spectator who is away. A client may draw its own
// token, of at least 20 random characters. Joining again with it gives the same answer, so a
// request whose answer was lost can be repeated.
//
// A name has up to 40 characters, and names that differ only in case, encoding or invisible
// characters are the same. A password has up to 200 bytes, and spaces around it do not count. From
// its third wrong password for a room an address waits 2 seconds, and then twice as long each
// time, up to 128.
//
// # Messages
//
// Each type is followed by its keys.
//
//   - hello (token) says who you are. It must come first.
//   - ping shows that the socket is alive.
//   - move (rev, move) plays a move.
//   - undo (rev) goes back to your last turn.
//   - redo (rev) goes forward to your next turn.
//   - seek (rev, ply) plays on from any ply.
//   - restart (rev, rotate) begins a new game and keeps the old one.
//   - branch (rev, ply) does the same, but from that ply.
//   - stop (rev) ends a race in which somebody has finished.
//   - draw (rev) offers a draw.
//   - answer (offer, accept) answers an offer.
//   - resign (rev, seat) gives up.
//   - seat (seat, player) changes who has a seat.
//   - bots (pace, paused) slows or pauses the bots.
//   - leave gives up your token and seats.
//   - view (ply) returns the frame of any ply.
//   - analyze (ply, bot) returns a move, its line, depth and scores, and any mate.
//   - policy (ply, bot) returns the policy network's preferences.
//   - save returns the game as a file's name and text.
//
// # The socket
//
// A client has 15 seconds to say hello, to take a message, and to answer a WebSocket ping. It may
// send bursts of 200 messages. A state comes before the reply to the message that changed it. A
// slow client may miss states, but never the newest. The server closes a socket with status 1000
// when its member has left or has opened too many, with 1008 after a failed hello or a flood, and
// with 1009 for a message that is too large. After any other ending, connect again.
//
// undo, redo, seek, restart, branch, draw and stop need the consent of every other member who has
// a seat, or whose seat was given away. They then become the state's offer, whose kind is the
// message's type, and bots do not move while it waits for a member who is connected. Making the
// same offer as another accepts it, and its maker withdraws it by answering false. Everyone gets declined
// when it is refused. They get lapsed when it is withdrawn or replaced, or the game or the seats
// change, though an offer of a draw outlasts its maker's own move. Spectators cannot send these
// messages, but a host with no seat can send all but draw, and a member whose seat was given away
// can send restart.
//
//   - undo first takes back an ending that the rules do not know, such as a resignation. With no
//     seat it goes back one ply, and among bots alone it pauses them.
//   - seek keeps the later moves until another is played.
//   - restart and branch first copy a game that has moves to a new table with the same tokens, and
//     add its id to earlier, which has the last 20. So does taking back a result.
//     With rotate, everyone moves one seat on.
//   - stop takes any rev. The seats that have not finished share the places that are left.
//   - draw is for two seats. A bot accepts unless it expects better, or it is too early to tell.
//   - resign with more than two seats lets a bot play on, and the member may take the seat back.
//   - seat lets anyone take an open seat (me), open their own, or take back one of which they are
//     the former member. The host may also give any seat to me, open or a bot, unless another member
//     who is connected has it. When the host has been away for a minute, the first seated member
//     who is connected stands in.
//   - bots is for the host. Bots also rest while nobody is connected.
//   - leave deletes a private table or an empty room. Once both have moved, it loses a game
//     against one other person, as opening one's own seat does.
//   - view, analyze and policy take the present ply by default. The scores of analyze are each
//     seat's expected result, from 0 for last place to 1 for first. mate is the plies to a forced
//     win for the mover, and is negative for a loss. A newer analyze cancels an older one.
//
// # Dice
//
// A roll comes from the system's generator, once every seat is taken, and is stored before it is
// shown as one of the moves. The state's first fixed plies cannot be taken back.
// A roll takes no time from a clock, and ends any offer but draw and restart. Where two or more
// seats are people's, undo and seek never go back past a roll, nor does branch before the end.
// Otherwise they may, and the game is then retaken, as is one that was made with rolls among its moves.
//
// # The state
//
//	{"type": "state", "you": 1, "table": "k3v7q2xw7m4ayhz4", "game": "checkers", "rev": 1, "room": null, "host": 1,
//	 "members": [{"id": 1, "name": "", "online": true}], "seats": [{"member": 1}, {"bot": "level-3"}],
//	 "start": "…", "moves": [{"text": "22-18", "seat": 1, "number": "1..."}],
//	 "outcome": null, "offer": null, "thinking": false, "pace": 400, "paused": false,
//	 "frame": {"ply": 1, "position": "B:W18,21:B15", "mover": 0, "forced": true,
//	           "pieces": [{"cell": "15", "seat": 0, "kind": "man"}],
//	           "last": {"text": "22-18", "seat": 1, "path": ["22", "18"]},
//	           "legal": [{"text": "15x22", "seat": 0, "path": ["15", "22"], "captures": ["18"]}]}}
//
// you and host are members' ids, which begin at 1. rev rises when the moves, the present ply or
// the outcome change. moves is the whole line, and those after the frame's ply can be redone. An
// open seat has neither a member nor a bot. Offers do not wait for a former member who has
// resigned. The result belongs to the players, whoever has the seats now. After trouble, any
// change to the table makes the bot try again.
//
//   - At the end of a game, outcome has the reason, scores and places, and players says who had the seats, as it does
//     once somebody is home in a race. conceded marks an ending that the rules do not know.
//   - A message that needs the others' consent becomes the offer, which says who it is from and who it is waiting
//     for. If it comes to nothing, the server sends declined or lapsed.
//   - A clock has the time left, and says whether it is running, or held for an absent player after a restart. A seat
//     can name its former member, who may have resigned. earlier lists the table's previous games, and trouble says
//     why a bot has stopped.
//
// # Layouts
//
// A layout gives the centre of each cell, as the first seat sees the board.
// x runs right and y down, and neighbours in a row are 1 apart. Turning the board clockwise about
// its centre by turns[seat] degrees brings that seat to the bottom. The kind is checkers, chess,
// star, seesaw, squares, holes, hexagons, lines, felt, rack, pits, points, or tray if there are no cells. A game that describes no board has the kind text, and then its
// frames have text and its moves no path. A cell's home, goal and lane are seats, and its corner is
// a point of the star, from 0 clockwise from the bottom. start lists the pieces of the usual
// first position, and figures names their art: discs, marbles, stones or chessmen. borders are the
// edges that belong to seats, and links the pairs of cells that a line joins.
// A cell may be dark, and counters lists the counters. dice says that the game has dice, rolls_first that it begins
// with a roll, and stepwise that a move is entered man by man. With max_pile, a piece has a count.
// A board whose turns are all 0 is
// never flipped. how_to_play has the game's own sentences, and cover has pieces for a picture of it.
//
// # Frames and moves
//
// A frame is one position. last is the move that led to it, or null, and legal is empty once the
// game has ended. Some games add these keys:
//
//   - forced says that the mover must capture. In draughts, routes has the legal moves again by
//     their other paths, and refused has the captures that another outranks, each with its reason.
//   - In chess, check is the cell of the king in check, and attacks gives for each cell how many
//     pieces of each seat attack or defend it.
//   - In Chinese Checkers, places has each seat's place or 0, and remaining its steps to go.
//   - In YALi, tilt is the rows by which Gold's end is down, bonus says that an edge marble is to
//     move, and sideways counts the sideways moves in a row.
//   - winning has the cells that have won, counters their counts, one for each seat, and facts numbers of no seat.
//   - rolling says that a roll is due, and dice are those that the mover has still to play.
//   - In backgammon, turn has the stages by which a move can be entered man by man, from stage 0. A stage
//     has the steps that may follow, each with the index of the next stage, or else the whole move.
//   - note is a sentence for the players, such as the score.
//
// A move's path has every cell that it lands on, both ends included, and is empty for a pass, a named
// move such as swap, and a roll, which has dice. A move with steps does just what they say: each takes one man
// from a cell to another by a die, and may send another man to the cell hit. In a turn it names the next stage.
// Moves with the same ends differ in their path or their promotion. captures are cells, also is the
// path of a second piece, as in castling, and bonus says that the move earns one. drop is a new
// piece, which slides along the path, and changes are the other pieces that appear or are replaced.
//
// # Studies
//
// A study's id is all that it takes to read, change or delete it. The query that makes it may give
// the file's name, game and encoding. The params of which-game list the games that fit.
//
// These are its requests:
//
//   - list: finds games by query and result, after the first skip. It returns their total, the file's results, and
//     each game's event, date and set_up.
//   - view, frame: return a game, or one position with any ending.
//   - play, promote, main-line, remove: change the moves.
//   - note, tags: set a move's comment, its glyphs and the comment before it, or each tag's name and value.
//   - undo, redo: take back a change, or make it again.
//   - position, start, remove-game: check a position, add a game from it, or remove a game that was added.
//   - analyze: searches for some lines. Ask again to go deeper, until it is done.
//   - review, annotate: judge a further share of the game, or write the review into it.
//   - practise: judges the solver's moves in a problem, whose goal the file may have stated, and defends in the
//     frames that it returns.
//   - save, delete: return the file, or delete the study.
//
// number counts the file's games from 1, and node 0 is a game's first position. Nodes are numbered
// anew with each change, so a request that names one gives the rev of the view that it comes from.
// list returns 50 games at a time. position and start take a position, or pieces and a mover, and
// start replaces the game of that number if it is blank. note takes a note, and tags replaces all
// the tags. analyze and review may name a bot, and save with no number writes the whole file.
//
// A request that changes a game is answered by its view. There a node's children begin with the
// line's own move, and glyphs are numbered as in PGN. A drawing is an arrow or, with a path
// of one cell, a mark. solver is there if the game can be practised, undo and redo say whether those
// would work, and trouble is a fault in the game's text.
//
// An eval has a seat's expected result as its score, and a text such as +0.35. A review has the
// eval of the start, and an entry for each of the main line's moves. practise takes the
// moves so far. Its answer has the goal, which is win or draw, and the frames after those moves and
// after each of the bot's. Its verdict is kept, unclear, solved, failed, or followed at the end of a
// file's solution that the bot cannot confirm.
//
// A view has the file's count of games, and the game's nodes with their children, where an illegal move is marked
// unplayed. A node may have the file's clock, eval and drawings, each with a colour. A review gives each move its
// eval with a score, a roll its luck, and a mistake its verdict, mark, better move, better_eval and better_line.
//
// # Codes
//
// Text for people is sent as codes, for the client to translate. Games and seats have their names in lower case, and
// a game of your own brings its own codes.
//
//   - Pieces: man, king, pawn, knight, bishop, rook, queen, marble, piece
//   - Named moves: swap, roll, hold
//   - Counters: score, turn-total
//   - Levels 1–5: beginner, casual, club, expert, master
//   - Classic bots: first, random, greedy, classic, policy, mcts, mcts-playouts
//   - Endings of any game: resignation, abandonment, agreement, repetition, move-cap, time-forfeit,
//     timeout-against-insufficient-material, stopped
//   - Of checkers and draughts: no-pieces-left, no-move-left, forty-move-rule, long-diagonal-rule, and counts such as
//     25-move-rule
//   - Of chess: checkmate, stalemate, insufficient-material, fifty-move-rule
//   - Of the races: goal-filled, all-marbles-across, two-passes
//   - Of the other games: four-in-a-row, five-in-a-row, full-board, disc-count, edges-joined, 100-points,
//     all-men-borne-off
//   - Refusals of a capture: another-capture-takes-more-pieces, a-king-can-take-as-many-pieces-and-goes-before-a-man,
//     another-capture-takes-as-many-pieces-and-more-kings,
//     another-capture-takes-as-many-pieces-and-kings-and-a-king-earlier, a-man-cannot-take-a-king,
//     a-man-cannot-capture-backward
package wire
