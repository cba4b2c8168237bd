package pgn_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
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
		game := rapid.SampledFrom(games.Builtin()).Draw(t, "game").Rules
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
		back, err := pgn.NewReader(bytes.NewReader(written), "f", game).Next()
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
	d, err := games.Builtin().Find("chinese-checkers:players=3")
	if err != nil {
		t.Fatal(err)
	}
	g, err := pgn.NewReader(strings.NewReader(`[Result "2nd-1st-2nd"]`), "f", d.Rules).Next()
	if err != nil || g.Outcome.Scores != [rules.MaxSeats]float32{0.25, 1, 0.25} || pgn.Result(g.Outcome, 3) != "2nd-1st-2nd" {
		t.Errorf("got %+v, %v", g.Outcome, err)
	}
}

func TestWrittenForm(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"
	g, err := pgn.NewReader(strings.NewReader(`[ECO "A00"][FEN "`+fen+`"] Kd7 e4 Ke6 0-1`), "f", chess.Game{}).Next()
	if err != nil {
		t.Fatal(err)
	}
	before := g.Record.Clone()
	before.Rewind(1)
	better, err := chess.Game{}.ParseMove(before.State(), "Kd2")
	if err != nil {
		t.Fatal(err)
	}
	g.Notes = map[int]pgn.Note{2: {Mark: "?", Comment: "too {soon}\n", Variation: []rules.Move{better}}}
	g.Tags.Set("White", "two\nlines")
	const want = `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "two lines"]
[Black "?"]
[Result "0-1"]
[SetUp "1"]
[FEN "` + fen + `"]
[ECO "A00"]

40... Kd7 41. e4? {too (soon)} (41. Kd2) 41... Ke6 0-1

`
	if got := string(pgn.Append(nil, g)); got != want {
		t.Errorf("got\n%s", got)
	}
}
