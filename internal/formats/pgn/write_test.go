package pgn_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
)

func randomRecord(game rules.Game, start rules.State, plies int, rng *rand.Rand) *rules.Record {
	record := rules.NewRecord(game, start)
	for range plies {
		if _, ended := record.Outcome(); !ended {
			_ = record.Play(record.Legal()[rng.IntN(len(record.Legal()))]) // it is legal
		}
	}
	return record
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{
		"plain", "Zoë", "高", `"`, `\`, "]", `[Event "x"]`, "[%clk 0:01]", "%", ";", "(", "1-0", "1.", "*", "”]",
	}), 1, 40)
	text := rapid.Map(words, func(w []string) string { return strings.Join(w, " ") })
	rapid.Check(t, func(t *rapid.T) {
		game := rapid.SampledFrom(builtin.Catalog()).Draw(t, "game").Rules
		rng, seats := seed.Rand(rapid.Uint64().Draw(t, "seed")), len(game.Seats())
		start := randomRecord(game, nil, 7*rng.IntN(3), rng).State()
		g := pgn.NewGame(randomRecord(game, start, rng.IntN(150), rng), text.Draw(t, "player"))
		if g.Outcome == nil && rng.IntN(3) > 0 {
			g.Outcome = &rules.Outcome{Reason: "resignation"}
			for seat, below := range rng.Perm(seats) {
				g.Outcome.Scores[seat] = float32(below) / float32(seats-1)
			}
		}
		ply := rng.IntN(len(g.Record.Moves()) + 1)
		g.Notes = map[int]pgn.Note{ply: {Comment: text.Draw(t, "comment")}}

		written := pgn.Append(nil, g)
		back, err := readGame(string(written), game)
		switch {
		case err != nil:
			t.Fatalf("%v\n%s", err, written)
		case !slices.Equal(back.Record.Hashes(), g.Record.Hashes()), !slices.Equal(back.Record.Moves(), g.Record.Moves()),
			(back.Outcome == nil) != (g.Outcome == nil), g.Outcome != nil && *back.Outcome != *g.Outcome,
			back.Player(0) != g.Player(0), back.Notes[ply].Comment != g.Notes[ply].Comment,
			!bytes.Equal(pgn.Append(nil, back), written):
			t.Fatalf("wrote\n%s\nread\n%s", written, pgn.Append(nil, back))
		}
	})
}

func TestSharedPlaces(t *testing.T) {
	d, err := builtin.Catalog().Find("chinese-checkers:players=3")
	if err != nil {
		t.Fatal(err)
	}
	g, err := readGame(`[Result "2nd-1st-2nd"]`, d.Rules)
	if err != nil || g.Outcome.Scores != [rules.MaxSeats]float32{0.25, 1, 0.25} || pgn.Result(g.Outcome, 3) != "2nd-1st-2nd" {
		t.Errorf("got %+v, %v", g.Outcome, err)
	}
}

func TestWrittenForm(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"
	g, err := readGame(`[ECO "A00"][FEN "`+fen+`"] Kd7 e4 Ke6 0-1`, chess.Game{})
	if err != nil {
		t.Fatal(err)
	}
	g.Notes = map[int]pgn.Note{2: {Comment: "too {soon}\n"}}
	g.Outcome.Reason = "White resigns"
	g.Tags.Set("White", "two\nlines")
	const want = `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "two lines"]
[Black "?"]
[Result "0-1"]
[ECO "A00"]
[FEN "` + fen + `"]
[SetUp "1"]
[Termination "normal"]
[TerminationDetails "White resigns"]

40... Kd7 41. e4 {too (soon)} 41... Ke6 0-1

`
	if got := string(pgn.Append(nil, g)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWrittenPDN(t *testing.T) {
	game := checkers.Game{}
	for text, want := range map[string][]string{
		// A capture is written by its ends, unless they fit another.
		`[FEN "B:W15,24,32:B10"] 10x19x28 0-1`:                          {"[White \"?\"]\n[Black \"?\"]\n[Result \"0-1\"]\n", "\n1. 10x28 *\n"},
		`[FEN "B:W14,15,18,21,22,23,30:B6,7,8,10,12,13"] 1. 10x17x26 *`: {"\n1. 10x17x26 *\n"},
		`[FEN "B:WK32:BK1:H12"] 1-5 *`:                                  {`[FEN "B:WK32:BK1"]`, `[KingmakerCounters "H12"]`},
	} {
		g, err := readGame(text, game)
		if err != nil {
			t.Fatal(err)
		}
		written := string(pgn.Append(nil, g))
		for _, part := range want {
			if !strings.Contains(written, part) {
				t.Errorf("no %q in\n%s", part, written)
			}
		}
		back, err := readGame(written, game)
		if err != nil || game.FormatPosition(back.Record.State()) != game.FormatPosition(g.Record.State()) {
			t.Errorf("%s does not read back: %v", written, err)
		}
	}
}

func TestTermination(t *testing.T) {
	for reason, want := range map[string]string{
		"checkmate": "normal", "move cap": "adjudication", "forfeit": "rules infraction", "time forfeit": "time forfeit", "Black lost on time": "time forfeit",
	} {
		g := pgn.NewGame(rules.NewRecord(chess.Game{}, nil))
		g.Outcome = new(rules.Win(0, reason))
		back, err := readGame(string(pgn.Append(nil, g)), chess.Game{})
		if err != nil || back.Tags.Get("Termination") != want || back.Outcome.Reason != reason {
			t.Errorf("%s: got %+v, %v", reason, back, err)
		}
	}
}
