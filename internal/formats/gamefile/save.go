package gamefile

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/gnubg"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

// Extension is that of the file in which other programs are likeliest to open one game.
func Extension(record *rules.Record) string {
	if gnubg.Holds(record) {
		return gnubg.Extension
	}
	return pgn.Extension(record.Game())
}

// Text writes one game in the format that a file's name calls for.
func Text(g *pgn.Game, name string) ([]byte, error) {
	if !strings.EqualFold(filepath.Ext(name), gnubg.Extension) {
		return pgn.Append(nil, g), nil
	}
	if !gnubg.Holds(g.Record) {
		return nil, errors.New("a .mat file holds only backgammon from its opening roll: save this game as " + pgn.Extension(g.Record.Game()))
	}
	return gnubg.Mat(g.Record, func(yield func(name, value string) bool) {
		for _, tag := range g.Tree().WrittenTags() {
			if !yield(tag.Name, tag.Value) {
				return
			}
		}
	}), nil
}
