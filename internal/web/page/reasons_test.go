package page_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/rules"
)

// rarePositions are impossible for reasons that random edits do not come upon.
var rarePositions = map[string]string{
	"chess":            "4k3/8/3N1N2/8/8/8/8/K3R3 b - - 0 1",
	"chinese-checkers": "R:R=n1-q1:B=e1-e10",
	"yali":             "ssss/ssss/4/4/4/4/4/4/4/4/gggg/gggg 9,10,11,12 1,2,3,4 s",
}

// reasonsOf gathers what a game's rules say against positions that the editor can make.
func reasonsOf(d *games.Definition) map[string]bool {
	b, rng, reasons := board.For(d), rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	start, cells, kinds := b.Frame(rules.NewRecord(d.Rules, nil), nil).Pieces, d.Layout.Cells, d.Layout.AllKinds()
	seats := len(d.Rules.Seats())
	for range 300 {
		pieces := slices.Clone(start)
		if rng.IntN(4) == 0 {
			pieces = pieces[:rng.IntN(len(pieces))]
		}
		for range 1 + rng.IntN(3) {
			put := board.Piece{Cell: cells[rng.IntN(len(cells))].Name, Seat: rng.IntN(seats), Kind: board.Code(kinds[rng.IntN(len(kinds))].Name)}
			if len(pieces) > 0 && rng.IntN(2) == 0 { // a piece is moved, and not added
				i := rng.IntN(len(pieces))
				put.Seat, put.Kind = pieces[i].Seat, pieces[i].Kind
				pieces = slices.Delete(pieces, i, i+1)
			}
			pieces = append(slices.DeleteFunc(pieces, func(p board.Piece) bool { return p.Cell == put.Cell }), put)
		}
		if _, err := b.Setup(pieces, rng.IntN(seats)); err != nil {
			reasons[err.Error()] = true
		}
	}
	return reasons
}

// keysOfReasons are the texts that js/study/impossible.js finds for the built-in games' reasons.
// It knows a reason by its English text, so a reason that is reworded needs the same in en.json.
func keysOfReasons(t *testing.T) (keys []string) {
	patterns := map[string]*regexp.Regexp{}
	for key, text := range texts(t, "en") {
		if strings.HasPrefix(key, "impossible.") {
			patterns[key] = regexp.MustCompile(`(^|: )` + regexp.MustCompile(`\\\{\w+\\\}`).ReplaceAllString(regexp.QuoteMeta(text), `\w+`) + `$`)
		}
	}
	reasons := map[string]bool{}
	for _, d := range builtin.Catalog() {
		maps.Copy(reasons, reasonsOf(d))
	}
	for game, position := range rarePositions {
		if _, err := fixture.Game(t, game).Rules.ParsePosition(position); err != nil {
			reasons[err.Error()] = true
		}
	}
	for reason := range reasons {
		known := len(keys)
		for key, pattern := range patterns {
			if pattern.MatchString(reason) {
				keys = append(keys, key)
			}
		}
		if len(keys) != known+1 {
			t.Errorf("the reason %q has the texts %q, and needs just one", reason, keys[known:])
		}
	}
	return keys
}
