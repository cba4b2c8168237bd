package chess_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
)

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

func perft(t testing.TB, s rules.State, depth int) uint64 {
	t.Helper()
	count, err := rules.Perft(t.Context(), game, s, depth)
	if err != nil {
		t.Fatal(err)
	}
	return count
}

// The counts are the Chess Programming Wiki's.
func TestPerft(t *testing.T) {
	for _, c := range []struct {
		fen   string
		depth int
		want  uint64
	}{
		{game.FormatPosition(game.Start()), 5, 4865609},
		{kiwipete, 4, 4085603},
		{"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624},
		{"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422333},
		{"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2103487},
	} {
		if got := perft(t, position(t, c.fen), c.depth); got != c.want {
			t.Errorf("%s: perft %d is %d, want %d", c.fen, c.depth, got, c.want)
		}
	}
}

func TestPerftSuitesShallow(t *testing.T) { checkSuites(t, 500_000) }

// checkSuites checks every count of the two published suites up to a limit.
func checkSuites(t *testing.T, limit uint64) {
	for _, name := range []string{"cpw-standard.epd", "ethereal-standard.epd"} {
		text := gametest.Must(os.ReadFile(gametest.Shared(t, "chess/"+name)))
		var checked, leaves uint64
		for line := range strings.Lines(strings.TrimSpace(string(text))) {
			s := position(t, line)
			for _, entry := range strings.Split(line, ";")[1:] {
				depthText, wantText, _ := strings.Cut(strings.TrimSpace(entry), " ")
				depth, depthErr := strconv.Atoi(strings.TrimPrefix(depthText, "D"))
				want, wantErr := strconv.ParseUint(wantText, 10, 64)
				if depthErr != nil || wantErr != nil {
					t.Fatalf("%s: cannot read %q", name, entry)
				}
				if want > limit {
					continue
				}
				if got := perft(t, s, depth); got != want {
					t.Errorf("%s: perft %d is %d, want %d", game.FormatPosition(s), depth, got, want)
				}
				checked, leaves = checked+1, leaves+want
			}
		}
		if t.Logf("%s: %d counts, %d leaves", name, checked, leaves); checked == 0 {
			t.Errorf("%s has no counts", name)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	s := position(b, kiwipete)
	var leaves uint64
	for b.Loop() {
		leaves += perft(b, s, 4)
	}
	b.ReportMetric(float64(leaves)/b.Elapsed().Seconds()/1e6, "Mleaves/s")
}
