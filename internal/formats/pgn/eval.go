package pgn

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// CertainWin is the evaluation, in centipawns, that stands for a mate and for any larger one.
const CertainWin = 3000

var (
	// positionEval is for the first seat, and of the position in which it stands. It is in pawns, or as
	// ChessBase has it in centipawns before a depth. A game of more seats has only the mover's, under a name of its own.
	positionEval = regexp.MustCompile(`\[%(mover)?eval\s+([-+]?\d+,|#?[-+]?\d+(?:\.\d+)?)[^\]]*\]`)
	// moveEval is a match's, for the player of the move before it, as in "+0.31/12 0.05s" and "-M4/9".
	moveEval = regexp.MustCompile(`^\s*([-+]?(?:M\d+|\d+\.\d+))/[1-9]`)
)

// EvalCommand is the name under which a game's comments give an evaluation.
func EvalCommand(game rules.Game) string {
	if len(game.Seats()) == 2 {
		return "eval"
	}
	return "movereval"
}

// AddEval notes the evaluation of the position after so many plies, in centipawns for the seat to move.
func (g *Game) AddEval(ply, seat, centipawns int) {
	name := EvalCommand(g.Record.Game())
	if len(g.Record.Game().Seats()) == 2 {
		centipawns *= 1 - 2*seat
	}
	if g.Notes == nil {
		g.Notes = map[int]Note{}
	}
	g.Notes[ply] = Note{Comment: joinComments(g.Notes[ply].Comment, fmt.Sprintf("[%%%s %.2f]", name, float64(centipawns)/100))}
}

// Eval is the reverse of AddEval. It prefers what the mover's own search said in a match.
func (g *Game) Eval(ply, seat int) (centipawns int, found bool) {
	if match := moveEval.FindStringSubmatch(g.Notes[ply+1].Comment); match != nil {
		return parseEval(match[1]), true
	}
	switch match := positionEval.FindStringSubmatch(g.Notes[ply].Comment); {
	case match == nil:
	case match[1] != "":
		return parseEval(match[2]), true
	case len(g.Record.Game().Seats()) == 2:
		return parseEval(match[2]) * (1 - 2*seat), true
	}
	return 0, false
}

func parseEval(text string) int {
	number, whole := strings.CutSuffix(text, ",")
	value, _ := strconv.ParseFloat(number, 64) // too many digits give an infinity
	switch mate := strings.ContainsAny(text, "M#"); {
	case mate && strings.Contains(text, "-"):
		return -CertainWin
	case mate:
		return CertainWin
	case !whole:
		value *= 100
	}
	return int(math.Round(max(-CertainWin, min(value, CertainWin))))
}
