package pgn_test

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// A publicFile is what one of the public files holds.
type publicFile struct {
	game    string // left out, that of its folder
	named   bool   // the moves do not tell the game
	games   int
	faults  map[int]string // by game
	results map[string]int
}

func TestPublicFiles(t *testing.T) {
	sharedData := gametest.Shared(t, ".")
	wants := map[string]publicFile{
		"acf.pdn":                    {games: 7000, results: map[string]int{"1-0": 1172, "0-1": 1783, "1/2-1/2": 4045}},
		"tinsley.pdn":                {games: 724, faults: map[int]string{541: `"32-28" is illegal`}},
		"german_open_2004.pdn":       {games: 1},
		"oca-excerpt.pdn":            {games: 43},
		"tricks-traps-and-shots.pdn": {games: 91}, // later moves settle games 57 and 90
		"ballots.pdn":                {games: 156, results: map[string]int{"*": 156}},
		"beginner.pdn":               {games: 58},
		"bridges.pdn":                {games: 267, faults: map[int]string{14: `"W::."`}},
		"gem.pdn":                    {games: 162},

		"alphanumeric.pdn":   {game: "russian", named: true, games: 1},
		"fen.pdn":            {game: "international", games: 3, faults: map[int]string{1: "side to move"}},
		"gameterminator.pdn": {game: "international", games: 1},
		"linecomment.pdn":    {game: "international", games: 1},
		"movestrength.pdn":   {game: "international", games: 1},
		"string.pdn":         {game: "international", games: 1},
		"ten-by-ten.pdn":     {game: "international", games: 8, faults: map[int]string{8: "the Result tag says 0-1"}},
		"unicode.pdn":        {game: "international", games: 1},
		"variation.pdn":      {game: "international", games: 1},

		"DUTCH96H.pdn":         {game: "international", games: 13},
		"PWCP_2.pdn":           {game: "international", games: 51},
		"nk2003-amsterdam.pdn": {game: "international", games: 33},
		"schildpad.pdn":        {game: "international", games: 34}, // later moves settle games 3 and 7
		"windragon.pdn":        {game: "international", games: 1, results: map[string]int{"*": 1}},
		"wk2003.pdn":           {game: "international", games: 23},
		"ussr1947.pdn":         {game: "russian", games: 153},
		"campionato-2005.pdn":  {game: "italian", games: 53, faults: map[int]string{46: `"3x26" is ambiguous`}},

		"anastasian-lewis.pgn":         {games: 1, faults: map[int]string{1: `"Z0" is a null move`}},
		"chessbase-empty-line.pgn":     {games: 1, results: map[string]int{"0-1": 1}},
		"kasparov-deep-blue-1997.pgn":  {games: 6, results: map[string]int{"1/2-1/2": 3}},
		"lichess_multiple_command.pgn": {games: 1, results: map[string]int{"1-0": 1}},
		"multi_frompos_games.pgn":      {games: 4, results: map[string]int{"*": 4}},
		"stockfish-learning.pgn":       {games: 1, results: map[string]int{"1-0": 1}},
		"uci-moves.pgn":                {games: 1, results: map[string]int{"1/2-1/2": 1}},
		"utf8-bom.pgn":                 {games: 2, results: map[string]int{"*": 2}},
	}
	for name, want := range wants {
		shallow, _ := filepath.Glob(filepath.Join(sharedData, "*", name)) // the patterns are sound
		deep, _ := filepath.Glob(filepath.Join(sharedData, "*", "*", name))
		t.Run(name, func(t *testing.T) {
			paths := slices.Concat(shallow, deep)
			if len(paths) != 1 {
				t.Fatalf("found %v", paths)
			}
			want.check(t, paths[0])
		})
	}
}

func (want publicFile) check(t *testing.T, path string) {
	catalog, named := builtin.Catalog(), ""
	if want.named {
		named = want.game
	}
	r, d, err := gamefile.Open(path, textfile.Decoder{}, catalog, named)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	folder, _, _ := strings.Cut(filepath.ToSlash(gametest.Must(filepath.Rel(gametest.SharedDir(), path))), "/")
	if d != gametest.Must(catalog.Find(cmp.Or(want.game, folder))) {
		t.Fatalf("taken for %s", d.Rules.Name())
	}
	count, results := 0, map[string]int{}
	for g, err := next(r, d.Rules); g != nil; g, err = next(r, d.Rules) {
		count++
		results[pgn.Result(g.Outcome, 2)]++
		if fault := want.faults[count]; (err == nil) != (fault == "") || err != nil && !strings.Contains(err.Error(), fault) {
			t.Errorf("game %d: got %v, want %q", count, err, fault)
		} else if err == nil && count <= 200 {
			back, err := readGame(string(pgn.Append(nil, g)), d.Rules)
			if err != nil || !slices.Equal(back.Record.Hashes(), g.Record.Hashes()) || len(back.Notes) != len(g.Notes) ||
				pgn.Result(back.Outcome, 2) != pgn.Result(g.Outcome, 2) {
				t.Errorf("game %d does not read back: %v", count, err)
			}
		}
	}
	if count != want.games {
		t.Errorf("got %d games, want %d", count, want.games)
	}
	for result, n := range want.results {
		if results[result] != n {
			t.Errorf("got %d of %s, want %d", results[result], result, n)
		}
	}
}

func BenchmarkReadPDN(b *testing.B) {
	text, err := os.ReadFile(gametest.Shared(b, "checkers/games/acf.pdn"))
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		r := pgn.NewReader(bytes.NewReader(text), "acf.pdn")
		for _, err := next(r, checkers.Game{}); !errors.Is(err, io.EOF); _, err = next(r, checkers.Game{}) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
