package openings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
)

func FuzzRead(f *testing.F) {
	f.Add([]byte("1. 11-15 24-20 *\n1. 9-14 22-18 2. 1-2 *"), uint8(2))
	f.Add([]byte("# endings\r\n4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8;\r\n"), uint8(0))
	f.Add([]byte("B:W21,22:B1,2\nW:WK1:B5"), uint8(1))
	f.Add([]byte("[Variant \"chinese-checkers:players=3\"]\n1. c1-e5 *"), uint8(0))
	catalog, path := builtin.Catalog(), filepath.Join(f.TempDir(), "openings")
	f.Fuzz(func(t *testing.T, content []byte, plies uint8) {
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
		set, err := Read(t.Context(), path, textfile.Decoder{}, catalog, int(plies))
		if (err == nil) == (len(set.Records) == 0) {
			t.Fatalf("%d openings, and error %v", len(set.Records), err)
		}
		for _, o := range set.Records {
			if o.Game().Name() != set.Game.Rules.Name() || len(o.Legal()) == 0 || plies > 0 && len(o.Moves()) > int(plies) {
				t.Errorf("an opening of %s, of %d plies, with %d moves to play", o.Game().Name(), len(o.Moves()), len(o.Legal()))
			}
		}
	})
}

func TestForms(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/8/R3K3 w Q -"
	for content, want := range map[string]string{ // the plies of each opening, or the error
		"9-14 22-18 5-9\n\n# a comment\r10-15 ; another\r\n":     "[3 1]",
		"# Spring [2031]\n9-14 22-17\n10-15 21-17":               "[2 2] checkers",
		"1. 9-14 22-18\n2. 10-15 24-20\n3. 11-16 21-17\n":        "[2 2 2] checkers",
		"1. e4 e5 Nf3 Nc6\n2. d4 d5\n":                           "[4 2] chess",
		"9-14 # Double Corner\n11-16 24-20 #1 [sic]\n":           "[1 2] checkers",
		"1. e4 e5 # open\n2. Nf3 *":                              "[3] chess",
		"B:W21,22:B1,2 # two\nB:W21:B1\t# one":                   "[0 0] checkers",
		"Openings\n9-14 22-18\nKelso: 10-15 22-18\n":             `line 3: at move 1, move "Kelso:"`,
		"11-15 22-18 9-13\n9-14 22-17\n":                         "line 1: at move 2, move \"9-13\" is illegal: Black must capture",
		"1. d4 d5 (1... f5 2. g3 (2. c4 e6)) (1... Ke6) 2. c4 *": "[3 3 4] chess",
		"1. e4\n1. d4 d5":                                        "[1 2]",
		"1. f3 e5 2. g4 Qh4# 0-1":                                "each is already over",
		"e4 e5\nd4 d5\n":                                         "[2 2]",
		"1. e4 e5\n2. d4 d5\n":                                   "[4]",
		"e4 e5\nNf3 Nc6\nBb5 a6\n":                               "[6]",
		"9-14 22-18\n10-15 22-19\n11-15":                         `line 2: at move 1, move "22-19" is illegal`,
		fen + ` 0 1 id "rook";` + "\r" + strings.Replace(fen, " w ", " b ", 1) + " bm Kd7;": "[0 0]",
	} {
		path := filepath.Join(t.TempDir(), "openings.txt")
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		set, err := Read(t.Context(), path, textfile.Decoder{}, builtin.Catalog(), 0)
		var plies []int
		name := ""
		for _, record := range set.Records {
			plies, name = append(plies, len(record.Moves())), record.Game().Name()
		}
		if got := fmt.Sprint(plies, " ", name, " ", err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}
