package pgn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// readTree overlooks a fault in the game, which leaves the tree whole.
func readTree(text string, game rules.Game) *pgn.Tree {
	entry, err := pgn.NewReader(strings.NewReader(text), "f").Scan()
	if err != nil {
		panic(err)
	}
	tree, _ := entry.Tree(game)
	return tree
}

// moveText is what follows the tags, on one line.
func moveText(tree *pgn.Tree) string {
	_, text, _ := strings.Cut(string(tree.Append(nil)), "\n\n")
	return strings.Join(strings.Fields(text), " ")
}

func TestTreesKeepWhatWasWritten(t *testing.T) {
	for game, cases := range map[rules.Game]map[string]string{
		chess.Game{}: { // "" for the same text
			"{first} 1. e4 $1 $14 {a} ({or} 1. d4 d5 (1... Nf6 {b} 2. c4)) (1. c4) {then} 1... e5 1-0": "",
			"1. e4 e5 2. Nf6 {slip} (2. Nf3 Nc6) 2... Nc6? $2 (2... d6) 3. O-O 0-1":                    "",
			"1. e4 (a good move, in 1984.) 1... e5 (1... -- 2. d4) *":                                  "",

			"1. e4!? +- e5(?) 2. Nf3 N Nc6 <x> Black resigns 1-0 {after}\n\n{next}": "1. e4 $5 $18 e5 $2 2. Nf3 $146 Nc6 {<x> Black resigns after} 1-0",
			"1. e4 ; so {far}\ne5 [%clk 0:01] 2. d4 {never closed":                  "1. e4 {so (far)} 1... e5 {[%clk 0:01]} 2. d4 {never closed} *",
			`[Result "1-0"] 1. e4 (1. d4 (1. c4) d5) ({none}) 0-1`:                  "1. e4 {none 0-1} (1. d4 d5) (1. c4) 1-0",
			`[FEN "nonsense"] 7. e4 {a} e5 1-0`:                                     "7. e4 {a} e5 1-0",
		},
		checkers.Game{}: {
			`[FEN "W:W21,22:B1,2"] 1. 22-18! 1-5 2. 21-17 $18 *`:              "1. 22-18! 1-5 2. 21-17 $18 *",
			`[FEN "B:W21,22:B1,2"] 23... 1-5 24. 21-17 1-0`:                   "23... 1-5 24. 21-17 *",
			`[GameType "21,W,8,8,N1,0"] 1. 23-19 9-14 1-0`:                    "1. 23-19 9-14 *",
			`[GameType "21,W,8,8,A0,0"] 1. c3-d4 f6-e5 2. d4xf6 (2. 21-17) *`: "1. c3-d4 f6-e5 2. d4xf6 (2. 21-17) *",
			`[Variant "American/English"] 1. a3-b4 h6-g5 *`:                   "1. a3-b4 h6-g5 *",
			`1. 9-14* 22-18Redresigned (/FEN "B:W9:B1"/ 1-5) *`:               `1. 9-14 $7 22-18 {Redresigned} (/FEN "B:W9:B1"/ 1-5) *`,
		},
	} {
		for text, want := range cases {
			if want == "" {
				want = text
			}
			tree := readTree(text, game)
			written := string(tree.Append(nil))
			if again := string(readTree(written, game).Append(nil)); moveText(tree) != want || again != written {
				t.Errorf("%s\nis written\n%s\nand then\n%s", text, written, again)
			}
		}
	}
}

func TestTreesKeepTheirTags(t *testing.T) {
	const text = `[Result "1-0"] [Termination "Ann won by resignation"] [GameType "21,W,8,8,N1,0"] [empty ""] 1. 23-19 9-15 *`
	tree := readTree(text, checkers.Game{})
	tree.Tags.Set("FEN", "B:W21:B1")
	const want = "[Result \"1-0\"]\n[Empty \"\"]\n[GameType \"21,W,8,8,N1,0\"]\n[Termination \"Ann won by resignation\"]\n\n"
	if got := string(tree.Append(nil)); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestAnEntryHasTheResultOfItsTree(t *testing.T) {
	for text, want := range map[string]string{
		`[Result "?"] 1. e4 1-0`: "1-0", `[Result "*"] 1. e4 0-1`: "0-1", `[Result "1-0"] 1. e4 *`: "1-0",
		`[Result "?"] 1. e4 *`: "?", `[Result "0-0"] 1. e4 *`: "0-0", "1. e4 *": "*",
	} {
		entry := gametest.Must(pgn.NewReader(strings.NewReader(text), "f").Scan())
		if scanned, played := entry.Result(chess.Game{}), readTree(text, chess.Game{}).Result(); scanned != want || played != want {
			t.Errorf("%s: the entry has %s and the tree %s, want %s", text, scanned, played, want)
		}
	}
}

func TestPDNTagsAndParagraphs(t *testing.T) {
	const text = "[Result \"1- - 1+\"] [WhiteTimeControl \"60\"] [MatchTimeControl \"9\"] 1. 9-14 {One\nline.\n \n\n% Two.} *"
	got := string(readTree(text, checkers.Game{}).Append(nil))
	for _, want := range []string{`[Result "1- - 1+"]`, `[TimeControlWhite "60"]`, `[MatchTimeControl "9"]`, "{One line.\n\n % Two.} *"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestRandomTreesReadBack(t *testing.T) {
	describe := func(tree *pgn.Tree) (nodes []string) {
		tree.Walk(func(n *pgn.Node, before *pgn.Cursor) {
			nodes = append(nodes, fmt.Sprintf("%s %d %d %s %d", before.Label(), n.Move, n.NAGs, n.Comment, len(n.Children)))
		})
		return nodes
	}
	rapid.Check(t, func(t *rapid.T) {
		game, rng := rapid.SampledFrom(builtin.Catalog()).Draw(t, "game").Rules, seed.Rand(rapid.Uint64().Draw(t, "seed"))
		tree := pgn.NewTree(game, randomRecord(game, nil, 7*rng.IntN(3), rng).State())
		nodes := []*pgn.Node{tree.Root}
		for range 30 {
			parent := nodes[len(nodes)-1-rng.IntN(min(len(nodes), 4))]
			if legal := tree.Record(parent).Legal(); len(legal) > 0 {
				n := parent.Add(legal[rng.IntN(len(legal))])
				n.NAGs, n.Comment = []pgn.NAG{3, 200}[rng.IntN(3):], []string{"", "a (b)\n\n1. 1-0"}[rng.IntN(2)]
				nodes = append(nodes, n)
			}
		}
		nodes[rng.IntN(len(nodes))].Promote()
		nodes[rng.IntN(len(nodes))].Remove()
		written := string(tree.Append(nil))
		if back := readTree(written, game); !slices.Equal(describe(back), describe(tree)) {
			t.Fatalf("wrote\n%s\nread\n%s", written, back.Append(nil))
		}
	})
}

func ExampleTree() {
	tree := readTree("1. e4 e5 (1... c5 {Sicilian}) 2. Nf6 Nc6 *", chess.Game{})
	tree.Root.Children[0].Children[1].Promote()
	fmt.Println(moveText(tree))
	// Output: 1. e4 c5 {Sicilian} (1... e5 2. Nf6 Nc6) *
}
