package pgn_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
)

func FuzzPDN(f *testing.F) {
	fuzzReader(f, checkers.Game{},
		"[Event \"a\"]\r\n1. 9-14! {c} (9-13) 22-18 $1 ; d\r\n2. 5 - 9 ½-½\r\n",
		`[FEN "B:W14,15,18,21,22,23,30:B6,7,8,10,12,13"] 1. 10x26 30x23 *`,
		"9x14\xbdx00", "9-14\xbdx\xbd22", "1.9-14\xff\x7f\x02-1",
		"\xff\xfe1\x00.\x001\x001\x00-\x001\x005\x00",
		"[GameType \"21,B,8,8\"][Black \"J\xfcrgen\"]\n11-15 23-19 8-11Red resigns 0-2")
}

func FuzzPGN(f *testing.F) {
	fuzzReader(f, chess.Game{},
		"[White \"A \\\"B\\\"\"]\n\n1.e4 e5 2.Nf3 {[%clk 0:01]} Nc6 (2...d6 $6) 3.Bb5 a6 4.O-O 1-0",
		"[FEN \"4k3/P7/8/8/3p4/8/4P3/4K3 w - - 0 40\"]\n40. e4 dxe3 e.p. 41. a8=Q+ *\n1. f3 e5 2. g4?? Qh4#",
		"[Variant \"chinese-checkers:players=3\"]\n[Result \"2nd-1st-3rd\"]\n1. c1-e5",
		"[Variant \"yali\"]\n*", "1. a3 ) 1 (a6)", "1. a3 } resigns (a6)")
}

// fuzzReader reads a file as one game, and as whichever it seems to hold. Every game
// that is whole must come back from the writer with the same moves and result, and no new comment.
func fuzzReader(f *testing.F, game rules.Game, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed), false)
		f.Add([]byte(seed), true)
	}
	catalog := builtin.Catalog()
	f.Fuzz(func(t *testing.T, stored []byte, identify bool) {
		text, err := textfile.Decoder{}.NewReader(bytes.NewReader(stored), "f")
		if err != nil {
			return
		}
		r, game := pgn.NewReader(text, "f"), game
		if identify {
			if d, err := gamefile.Identify(r, catalog); err == nil {
				game = d.Rules
			}
		}
		for entry, err := r.Scan(); err == nil; entry, err = r.Scan() {
			if g, err := entry.Replay(game); err == nil {
				checkReadsBack(t, g)
			}
			checkTreeReadsBack(t, entry, game)
		}
	})
}

func checkReadsBack(t *testing.T, g *pgn.Game) {
	game, written := g.Record.Game(), pgn.Append(nil, g)
	text, err := textfile.Decoder{}.NewReader(bytes.NewReader(written), "f")
	if err != nil {
		t.Fatalf("%q: %v", written, err)
	}
	back, err := next(pgn.NewReader(text, "f"), game)
	if err != nil {
		t.Fatalf("%q: %v", written, err)
	}
	result := func(g *pgn.Game) string { return pgn.Result(g.Outcome, len(game.Seats())) }
	if !slices.Equal(back.Record.Hashes(), g.Record.Hashes()) || result(back) != result(g) {
		t.Fatalf("%q reads back as %v %s", written, moves(back), result(back))
	}
	for ply := range back.Notes {
		if g.Notes[ply].Comment == "" && back.Notes[ply].Comment != "" {
			t.Fatalf("%q gains a comment at ply %d", written, ply)
		}
	}
}

// checkTreeReadsBack also takes games with faults. No move that was played may be lost.
func checkTreeReadsBack(t *testing.T, entry *pgn.Entry, game rules.Game) {
	played := func(tree *pgn.Tree) (count int) {
		tree.Walk(func(n *pgn.Node, _ *pgn.Cursor) {
			if n.Unplayed == "" {
				count++
			}
		})
		return count
	}
	tree, _ := entry.Tree(game)
	written := string(tree.Append(nil))
	if back := readTree(written, game); played(back) < played(tree) {
		t.Fatalf("%q reads back as %q", written, back.Append(nil))
	}
}
