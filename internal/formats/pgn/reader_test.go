package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// moves writes a game's moves without numbers.
func moves(g *pgn.Game) (words []string) {
	if g.Record == nil {
		return nil
	}
	game := g.Record.Game()
	state := game.Start()
	state.CopyFrom(g.Record.Start())
	for _, m := range g.Record.Moves() {
		words = append(words, game.FormatMove(state, m))
		state.Play(state, m)
	}
	return words
}

// next plays a reader's next game. It is nil after the last.
func next(r *pgn.Reader, game rules.Game) (*pgn.Game, error) {
	entry, err := r.Scan()
	if err != nil {
		return nil, err
	}
	return entry.Replay(game)
}

// readGame plays the first game of a text.
func readGame(text string, game rules.Game) (*pgn.Game, error) {
	return next(pgn.NewReader(strings.NewReader(text), "f"), game)
}

// digest gives each game's moves, and then its result or its fault.
func digest(text io.Reader, game rules.Game) string {
	var all []string
	for r := pgn.NewReader(text, "f"); ; {
		g, err := next(r, game)
		switch _, oneGame := errors.AsType[*pgn.Error](err); {
		case errors.Is(err, io.EOF):
			return strings.Join(all, " | ")
		case err == nil:
			all = append(all, strings.Join(append(moves(g), pgn.Result(g.Outcome, len(game.Seats()))), " "))
		case oneGame:
			all = append(all, strings.Join(append(moves(g), "<"+err.Error()+">"), " "))
		default:
			return strings.Join(append(all, "fatal: "+err.Error()), " | ")
		}
	}
}

func checkTexts(t *testing.T, game rules.Game, wants map[string]string) {
	t.Helper()
	for text, want := range wants {
		if got := digest(strings.NewReader(text), game); got != want {
			t.Errorf("%.200q\n got %.300s\nwant %s", text, got, want)
		}
	}
}

func TestSpellingsOfOneGame(t *testing.T) {
	wants := map[string]string{}
	for _, text := range []string{
		"1. 9-14 22-18 2. 5-9 25-22 1/2-1/2",
		"1.09-14 22-18 2.05-09 25-22 ½-½",
		"1. 9 - 14 22- 18 2. 5 -9 25-\n22 1/2 - 1/2",
		"9-14, 22-18, 5-9, 25-22. 1-1",
		"1 9–14 22–18 2 5–9 25–22 0.5-0.5\x1a",
		"1.\u00a09-14 1... 22-18 2.\n5-9 2. … 25-22 ½–½ Agreed after lunch.",
		"1. 9-14! {good (really} 22-18?! $6 (22-17 (1-0 {)}) 2. 5-9) 2. 5-9 += ; why?\n25-22(!) 1/2-1/2",
		"1. 9-14 22-18 2. 5-9 25-22Drawnbyagreement. 1/2-1/2",
		"1. 9-14 22-18 2. 5-9 25-22 Draw agreed 1/2-1/2",
		"My games\n1984 finals\n25.12.2026\n1. Introduction\n[draft]\n\n1. 9-14 22-18 2. 5-9 25-22 1/2-1/2",
		"% escape\n{1. 11-15}\n[Result \"1/2-1/2\"]\n\n[GameType \"21,B,8,8,N1,0\"] 1. 9-14 22-18 2. 5-9 25-22 *",
		"[ result “1-1” ][fen \"b:w21-32:b01-12.\"] 9-14 22-18 5-9 25-22",
		"1.\ufffd9\ufffd14 1\ufffd22-18 2. 5 \ufffd 9 25-22 \ufffd-\ufffd", // Windows-1252, read as UTF-8
		"[Result \ufffd\ufffd\ufffd\ufffd\ufffd]\r1. 9-14 22-18 ; CR alone\r2. 5-9 25-22*",
		"[Result \"1-1\"] /FEN \"B:W21-32:B1-12\"/ 1. 9-14!?22-18 2. 5-9* 25-22 *",
		"1. 9‑14 22‐18 2. 5—9 25−22 ½‑½",
		"1. 9-14 22-18 # a comment\n2. 5-9 25-22 1-1",
		"Look: [PDN]1. 9-14 22-18 2. 5-9 25-22 1-1[/pdn] Nice?",
		"[pgn height=500][Result \"1-1\"]\n1. 9-14 22-18 2. 5-9 25-22\n[/pgn]\nWhat do you think?",
		`[Result "1+ - 1-"] 1. 9-14 22-18 2. 5-9 25-22 *`,
		`[Result "1/2 - 1 1/2"] 1. 9-14 22-18 2. 5-9 25-22 1-1`,
		`[Result "1.02-0.98"] 1. 9-14 22-18 2. 5-9 25-22 *`,
		"[Site \"C:\\\"]\n[Event \"The \"Open\"\"]\n1. b6c5 c3-d4 2. a7-b6 b2-c3 1/2",
	} {
		wants[text] = "9-14 22-18 5-9 25-22 1/2-1/2"
	}
	checkTexts(t, checkers.Game{}, wants)
}

func TestWhereGamesEnd(t *testing.T) {
	checkTexts(t, checkers.Game{}, map[string]string{
		"":                                    "",
		"Nothing but prose.":                  "",
		"1. 9-14 2-0 1. 9-13 0-2\n1. 10-14 *": "9-14 1-0 | 9-13 0-1 | 10-14 *",
		"1. 9-14 22-18\n1. 9-13 21-17":        "9-14 22-18 * | 9-13 21-17 *",
		"[Result \"1-0\"] 1. 9-14\n[Result \"0-1\"] 1. 9-13":    "9-14 1-0 | 9-13 0-1",
		"[FEN \"B:W21:B1\"]\n\n[FEN \"B:W21:B2\"]\n2-6":         "* | 2-6 *",
		"[Event \"a\"] 1. 9-14 22-18 1. 5-9 1-0":                "9-14 22-18 5-9 1-0",
		"1. 9-14 1-0\n\n[Result \"0-1\"]\n":                     "9-14 1-0 | 0-1",
		"1. 9-14 22-18 0-0":                                     "9-14 22-18 *",
		"[FEN \"B:W14:B9\"] 9x18":                               "9x18 1-0",
		"[FEN \"B:W14:B9\"] 9x18 *":                             "9x18 *",
		"1. 9-14 1-0\n\n[Result \"0-1\"]\n1. 9-13 21-17 2. 5-9": "9-14 1-0 | 9-13 21-17 5-9 <f: game 2, line 4: the file seems cut off: unlike the other games, this one does not end with a result>",
	})
}

func TestFaultsCostOneGame(t *testing.T) {
	wants := map[string]string{}
	for text, want := range map[string]string{
		"1. 9-14 22-18\n2. 5-10 1-0":          `9-14 22-18 <f: game 1, line 2: at move 2, move "5-10" is illegal for Black>`,
		"1. 914 22-18 2. 5-9 1-0":             `<f: game 1, line 1: at move 1, move "914": square 914 is off the board, which has squares 1–32>`,
		"1. 9-14\n{oh 22-18 1-0":              "9-14 <f: game 1, line 2: a comment is never closed: } is missing>",
		"1. 9-14\n(9-13 22-18 1-0":            "9-14 <f: game 1, line 2: a variation is never closed: ) is missing>",
		"1. 9-14 ) 22-18 1-0":                 "9-14 <f: game 1, line 1: ) closes nothing>",
		"[Result \"0-1\"] 9-14 1-0":           "9-14 <f: game 1, line 1: the Result tag says 0-1, but the moves end with 1-0>",
		"[FEN \"B:W14:B9\"] 9x18 0-1":         "9x18 <f: game 1, line 1: the result is given as 0-1, but the board shows 1-0 (no pieces left)>",
		"[FEN \"B:W14:B9\"] 9x18 1-5 1-0":     `9x18 <f: game 1, line 1: "1-5" comes after the end of the game>`,
		"[Event \"a\n1. 9-14 1-0":             `<f: game 1, line 1: tag "[Event \"a" is broken: write [Name "value"], in under 8 KiB>`,
		"[GameType \"25\"] 1. c3-d4 1-0":      `<f: game 1, line 1: GameType "25" is Russian draughts, not checkers>`,
		"[Variant \"Suicide\"] 1. 9-14 1-0":   `<f: game 1, line 1: Variant "Suicide" is another game than checkers>`,
		"1. 32-28 19-23 1-0":                  "<f: game 1, line 1: the moves are those of 10×10 international draughts, not checkers>",
		"1. 9-14 1st-2nd-3rd":                 "9-14 <f: game 1, line 1: result 1st-2nd-3rd is for 3 players, not 2>",
		"1. 9-14 " + strings.Repeat("(", 101): "9-14 <f: game 1, line 1: variations are nested deeper than the limit of 100>",

		"1. 9-14 {" + strings.Repeat("x", 5<<20) + "} 1-0": "9-14 <f: game 1, line 1: the game is longer than the limit of 4 MiB>",
	} {
		wants[text+"\n[Event \"next\"]\n1. 9-13 0-1"] = want + " | 9-13 0-1"
	}
	checkTexts(t, checkers.Game{}, wants)
}

func TestAmbiguousCaptures(t *testing.T) {
	// 10x26 takes 14 and 22, or 15 and 23.
	const setUp = `[FEN "B:W14,15,18,21,22,23,30:B6,7,8,10,12,13"] 1. 10x26 `
	const open = `<f: game 1, line 1: at move 1, move "10x26" is ambiguous: it could be 10x17x26 or 10x19x26, and the moves that follow do not settle it>`
	checkTexts(t, checkers.Game{}, map[string]string{
		setUp + "*":                     open,
		setUp + "30-25 *":               "10x17x26 30-25 *",
		setUp + "30x23 *":               "10x19x26 30x23 *",
		setUp + "30x23 2. 13-18 22-1 *": `10x19x26 30x23 <f: game 1, line 1: at move 2, move "13-18" is illegal for Black>`,
		setUp + "1-5 *":                 open,
	})
}

func TestChessTexts(t *testing.T) {
	checkTexts(t, chess.Game{}, map[string]string{
		"e4 a6 e5 d5 exd6 e.p. Nf6 Nf3 g6 Bd3 Bg7 0-0 0-0 1-0":     "e4 a6 e5 d5 exd6 Nf6 Nf3 g6 Bd3 Bg7 O-O O-O 1-0",
		"1. Nf3 a6 2. g3 a5 3. Bg2 a4 4. O‑O *":                    "Nf3 a6 g3 a5 Bg2 a4 O-O *",
		`[FEN "r3k3/8/8/8/8/8/8/R4K1R b KQkq - 0 9"] 9... O-O-O *`: "O-O-O *",
		"1.f3 e5 2.g4?? Qh4#":                                      "f3 e5 g4 Qh4# 0-1",
		"1. e4 -- 2. d4 *":                                         `e4 <f: game 1, line 1: "--" is a null move, which the rules do not allow>`,
		`[Variant "Chess960"] 1. e4 e5 *`:                          `<f: game 1, line 1: Variant "Chess960" is another game than chess>`,
	})
}

func TestImportFormat(t *testing.T) {
	const game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
	wants := map[string]string{}
	for _, text := range []string{
		"1.e4 e5!2.Bc4 Nc6$2$18 3.Qh5$1Nf6 4.Qxf7#1-0",
		"1 . e4 1 ... e5 2 Bc4 <a reserved token>Nc6 3.... Qh5 Nf6<x> 4. Qxf7#{mate}1-0",
		"[2ndArbiter \"C\"][Année \"1999\"]\n" + game,
		"[\nEvent\n\t\"a\"\n] [Result\n\"1-0\"]\n" + game,
		"[Event \"a\"]\n{see\n[Event \"b\"]\n[Site \"c\"] 1. d4 0-1}\n" + game,
		"[Event \"a\"]\n%1. d4\n" + strings.Replace(game, "2.", "; {\n\v2. {;}", 1),
	} {
		wants[text] = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7# 1-0"
	}
	checkTexts(t, chess.Game{}, wants)
}

func TestPDN3(t *testing.T) {
	checkTexts(t, checkers.Game{}, map[string]string{
		`/FEN "W:W21:B1"/ /FEN "B:W15,24:B10"/ 1. 10x28`: "10x19x28 1-0",
		`1. 9-14 /FEN "B:W15,24:B10"/ 10x28 *`:           "9-14 <f: game 1, line 1: at move 1, a setup command changes the position: begin another game there>",
		// The 1 of 1-0 is for whoever begins, and Result writes it for Black.
		`[GameType "21,W,8,8,N1,0"] 1. 23-19 9-14 1-0`:                "23-19 9-14 0-1",
		`[Variant "American/English"] 1. g3-h4 b6-a5 1-0`:             "24-20 9-13 0-1",
		`[GameType "21,W,8,8,A0,0"] [FEN "B:Wa1:Bh8"] 1... h8-g7 1-0`: "4-8 0-1",
		`[GameType "21,W,8,8,N1,0"] 1. 9-14 23-19 1-0`:                "9-14 23-19 1-0",

		`[FEN "W:W21-32:B1-12"] 1. c3-d4 b6-a5 2. d4-c5 d6:b4 3. c5-b6 *`: "22-18 9-13 18-14 10x17 <f: game 1, line 1: the moves are those of a draughts variant in which White moves first, such as Russian, Brazilian or Italian draughts, not checkers>",
	})
	for text, want := range map[string]bool{`[Result "0-0"] 1. 9-14 *`: true, "1. 9-14 1-0\n1. 9-14 22-18 0-0": true, `1. 9-14 *`: false} {
		var last *pgn.Game
		r := pgn.NewReader(strings.NewReader(text), "f")
		for g, err := next(r, checkers.Game{}); err == nil; g, err = next(r, checkers.Game{}) {
			last = g
		}
		if last.DoubleForfeit != want || last.Outcome != nil {
			t.Errorf("%s: got %+v", text, last)
		}
	}
}

func TestHasPlayer(t *testing.T) {
	for stored, sought := range map[string]string{"Mu\u0308ller": "MÜLLER", "Müller": "mu\u0308l", "Strauß": "STRAUSS", "Иванов": "иван"} {
		tags := pgn.Tags{{Name: "White", Value: stored}}
		if !tags.HasPlayer(chess.Game{}, sought) || tags.HasPlayer(chess.Game{}, "Mu") {
			t.Errorf("%s and %s", stored, sought)
		}
	}
}

func TestPlayersOfPlayStrategy(t *testing.T) {
	g, err := readGame(`[P1 "Ann"] [P2 "Bo"] [Variant "American/English"] 1. c3-d4 1-0`, checkers.Game{})
	if err != nil || g.Player(0) != "Bo" || g.Player(1) != "Ann" || g.Outcome.Scores[1] != 1 {
		t.Errorf("got %+v, %v", g, err)
	}
}

// The bytes that are allocated stand for the time, since what is quadratic here is copying.
func TestLongTextsTakeLinearWork(t *testing.T) {
	const shuffle = `[FEN "4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1"] `
	for text, repeated := range map[string]string{
		"1. e4 %s *": "{w}", "%s 1. e4 *": "{w}", "1. e4 * %s": "{w}", "1. e4 %s e5 *": "({w})", "1. e4 (1. d4) %s *": "$999 ",
		"1. e4 %s 1-0": "{a\n\nb}", shuffle + "%s *": "Nd2 Ke7 Nb1 Ke8 Ne3 Ke7 Nf1 Ke8 Nd2 Ke7 Nd2b1 Ke8 Nf1e3 Ke7 Nf1 Ke8 ",
	} {
		work := func(count int) uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			readTree(fmt.Sprintf(text, strings.Repeat(repeated, count/len(repeated))), chess.Game{}).Append(nil)
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if short, long := work(10_000), work(40_000); long > 7*short {
			t.Errorf("%q with %q: four times the text takes %d bytes, from %d", text, repeated, long, short)
		}
	}
}

func TestTagsAndNotes(t *testing.T) {
	const text = `[Black "A \"B\" \\ C"] [White "?"] {before} 1. 9-14!? {one
	two} {three} 22-18 $4 (22-17 {aside}) *`
	g, err := readGame(text, checkers.Game{})
	want := map[int]pgn.Note{0: {Comment: "before"}, 1: {Comment: "one two three"}}
	if err != nil || g.Player(0) != `A "B" \ C` || g.Player(1) != "" || !reflect.DeepEqual(g.Notes, want) {
		t.Errorf("got %+v, %v", g, err)
	}
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestEndlessTextIsRefused(t *testing.T) {
	got := digest(io.MultiReader(strings.NewReader("1. 9-14 {"), endless(strings.Repeat("and so on ", 99))), checkers.Game{})
	if !strings.HasSuffix(got, "limit of 4 MiB> | fatal: f: line 1: no game begins in the last 16 MiB of text") {
		t.Errorf("got %.300s", got)
	}
}

func TestPlyLimit(t *testing.T) {
	text := `[FEN "B:WK32:BK1"] ` + strings.Repeat("1-5 32-28 5-1 28-32 ", pgn.MaxPlies/4)
	for tail, want := range map[string]string{"*": "28-32 *", "1-5 *": "longer than the limit of 20000 plies>"} {
		if got := digest(strings.NewReader(text+tail), checkers.Game{}); !strings.HasSuffix(got, want) {
			t.Errorf("got …%s", got[len(got)-80:])
		}
	}
}

func TestFilesTellTheirGame(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.pgn", "1. 11-15 *", "checkers"},
		{"a.pdn", "1. e4 e5 *", "chess"},
		{"a.pgn", "1. e4 e5 2. e6 d4 *", "chess"}, // though all of it is legal in Hex
		{"a.pgn", `[Event "no moves"] *`, "chess"},
		{"a.txt", `[Event "no moves"] *`, "checkers"},
		{"a.txt", `[Variant "Standard"] [FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"] *`, "chess"},
		{"a.pgn", `[Variant "YALi"] *`, "yali:rules=basic"},
		{"a.pgn", `[Variant "Chinese Checkers:players=4"] *`, "chinese-checkers:players=4"},
		{"a.pdn", `[GameType "20"] 1. 32-28 *`, "draughts:rules=international"},
		{"a.pdn", "1. 32-28 19-23 2. 28x19 14x23 *", "draughts:rules=international"},
		{"a.pdn", `[GameType "99"] [FEN "W:W28:B1"] *`, "draughts:rules=international"},
		{"a.pdn", `[Variant "American/English"] 1. c3-d4 d6-e5 *`, "checkers"},
		{"a.pdn", `[FEN "W:W31-50:B1-20"] *`, "draughts:rules=international"},
		{"a.pdn", "1. 21-17 12-15 2. 23-19 11-14 3. 19x12 8x15 *", "draughts:rules=italian"},
		// Only in Russian draughts does the man go on as a king.
		{"a.pdn", `[FEN "W:W11:B6,7"] 1. f6:d8:a5 *`, "draughts:rules=russian"},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := os.WriteFile(path, []byte(c.text), 0o666); err != nil {
			t.Fatal(err)
		}
		r, d, err := gamefile.Open(path, textfile.Decoder{}, builtin.Catalog(), "")
		if err != nil {
			t.Fatal(err)
		}
		if g, _ := next(r, d.Rules); d.Rules.Name() != c.want || g == nil || r.Close() != nil {
			t.Errorf("%s with %s: got %s", c.name, c.text, d.Rules.Name())
		}
	}
}

func TestMovesThatFitTwoGamesAskWhich(t *testing.T) {
	_, err := gamefile.Identify(pgn.NewReader(strings.NewReader("1. c3-d4 d6-e5 *"), "f"), builtin.Catalog())
	if want := "brazilian and draughts:rules=russian"; !strings.HasSuffix(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func ExampleReader() {
	r := pgn.NewReader(strings.NewReader("1. 11-15 23-19 1-0\n1. 11-15 24-15 0-1"), "club.pdn")
	for entry, err := r.Scan(); err == nil; entry, err = r.Scan() {
		g, err := entry.Replay(checkers.Game{})
		fmt.Println(len(g.Record.Moves()), pgn.Result(g.Outcome, 2), err)
	}
	// Output:
	// 2 1-0 <nil>
	// 1 * club.pdn: game 2, line 2: at move 1, move "24-15" is illegal for White
}

func TestAFileOfAnUnknownGameIsTakenForNone(t *testing.T) {
	const chess960 = "[Variant \"Chess960\"]\n1. e4 e5 *\n\n"
	for text, want := range map[string]string{
		chess960:                       `f.pgn holds no game that this program plays: its first has the Variant "Chess960"`,
		"[GameType \"40\"] 1. 32-28 *": `f.pgn holds no game that this program plays: its first has the GameType "40"`,
		strings.Repeat(chess960, 30) + "[Event \"?\"]\n1. e4 e5 2. Nf3 *": "chess",
	} {
		d, err := gamefile.Identify(pgn.NewReader(strings.NewReader(text), "f.pgn"), builtin.Catalog())
		if err != nil && err.Error() != want || err == nil && d.Rules.Name() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestACommentNamesSquaresAsItsGameDoes(t *testing.T) {
	for text, want := range map[string]string{
		`[Variant "American/English"] 1. e3-f4 *`: "1... b6-c5 2. f2-e3",
		"1. 11-15 *": "1... 9-14 2. 27-23",
	} {
		entry := gametest.Must(pgn.NewReader(strings.NewReader(text), "f").Scan())
		if got := gametest.Must(entry.Tree(checkers.Game{})).Respell("1... 9-14 2. 27-23"); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
