package games

import (
	"github.com/kingmaker/kingmaker/internal/builtin/checkers"
	"github.com/kingmaker/kingmaker/internal/builtin/chess"
	"github.com/kingmaker/kingmaker/internal/builtin/chinesecheckers"
	"github.com/kingmaker/kingmaker/internal/builtin/yali"
	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

var checkersBoard, chessBoard, yaliBoard = checkers.Draw, chess.Draw, yali.Draw

func chineseBoard(game cc.Game, s rules.State, view View) string {
	return chinesecheckers.Drawing(game)(s, view)
}
