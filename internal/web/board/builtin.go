package board

import (
	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/builtin/checkers"
	"github.com/kingmaker/kingmaker/internal/builtin/chess"
	"github.com/kingmaker/kingmaker/internal/builtin/chinesecheckers"
	"github.com/kingmaker/kingmaker/internal/builtin/draughts"
	"github.com/kingmaker/kingmaker/internal/builtin/yali"
	checkersrules "github.com/kingmaker/kingmaker/rules/checkers"
	chessrules "github.com/kingmaker/kingmaker/rules/chess"
	starrules "github.com/kingmaker/kingmaker/rules/chinesecheckers"
	draughtsrules "github.com/kingmaker/kingmaker/rules/draughts"
	yalirules "github.com/kingmaker/kingmaker/rules/yali"
)

// layoutOf supplies the layouts that the built-in definitions do not name.
func layoutOf(d *games.Definition) *board.Layout {
	switch game := d.Rules.(type) {
	case checkersrules.Game:
		return checkers.Layout()
	case chessrules.Game:
		return chess.Layout()
	case starrules.Game:
		return chinesecheckers.Layout(game)
	case yalirules.Game:
		return yali.Layout(game)
	case draughtsrules.Game:
		return draughts.Layout(game)
	}
	return d.Layout
}
