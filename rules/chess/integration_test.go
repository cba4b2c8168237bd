//go:build integration

package chess_test

import (
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"
)

var perftLimit = flag.Uint64("perft-limit", 100_000_000, "the largest count of the perft suites to check")

// TestPerftSuitesDeep needs the Chess Programming Wiki's and Ethereal's perft suites in
// ../shared/data/chess beside the clone, as cpw-standard.epd and ethereal-standard.epd.
// With -perft-limit 1000000000 it checks every count.
func TestPerftSuitesDeep(t *testing.T) { checkSuites(t, *perftLimit) }

func TestAgreesWithPeerAtLength(t *testing.T) { comparePeerGames(t, 60) }

// BenchmarkPerftBesideStockfish has both count the same trees on one thread, each
// in bulk at the last ply. Stockfish's start-up is timed apart and taken off.
func BenchmarkPerftBesideStockfish(b *testing.B) {
	for _, c := range []struct {
		name, fen string
		depth     int
	}{{"start", start, 6}, {"kiwipete", kiwipete, 5}} {
		b.Run(c.name, func(b *testing.B) {
			var ours, theirs time.Duration
			var leaves float64
			for b.Loop() {
				began := time.Now()
				count := perft(b, position(b, c.fen), c.depth)
				ours += time.Since(began)
				output, spent := stockfishPerft(b, c.fen, c.depth)
				_, startUp := stockfishPerft(b, c.fen, 1)
				if !strings.Contains(output, fmt.Sprintf("Nodes searched: %d\n", count)) {
					b.Fatalf("the count is %d, and Stockfish says:\n%s", count, output)
				}
				theirs, leaves = theirs+spent-startUp, leaves+float64(count)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(leaves/ours.Seconds()/1e6, "Mleaves/s")
			b.ReportMetric(leaves/theirs.Seconds()/1e6, "stockfish-Mleaves/s")
			b.ReportMetric(theirs.Seconds()/ours.Seconds(), "x-stockfish")
		})
	}
}

func stockfishPerft(b *testing.B, fen string, depth int) (output string, spent time.Duration) {
	cmd := exec.CommandContext(b.Context(), "stockfish")
	cmd.Stdin = strings.NewReader(fmt.Sprintf("position fen %s\ngo perft %d\nquit\n", fen, depth))
	began := time.Now()
	text, err := cmd.Output()
	if err != nil {
		b.Fatal(err)
	}
	return string(text), time.Since(began)
}
