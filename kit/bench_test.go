package kit_test

import (
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/sys/cputime"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// BenchmarkPlayout gives the cost of a ply of a random game: listing the moves, and playing one.
func BenchmarkPlayout(b *testing.B) {
	for _, d := range []*games.Definition{connectfour.Catalog()[0], stockGame("four-in-a-row"), stockGame("othello"), stockGame("hex"), stockGame("gomoku"), stockGame("pig"), stockGame("breakthrough")} {
		b.Run(d.Rules.Name(), func(b *testing.B) {
			start, s, next, moves, random := d.Rules.Start(), d.Rules.Start(), d.Rules.Start(), []rules.Move(nil), uint64(1)
			before := cputime.Used()
			for b.Loop() {
				if moves = s.AppendMoves(moves[:0]); len(moves) == 0 {
					s.CopyFrom(start)
					continue
				}
				random = random*6364136223846793005 + 1
				next.Play(s, moves[random>>32*uint64(len(moves))>>32])
				s, next = next, s
			}
			b.ReportMetric(float64(cputime.Used()-before)/float64(b.N), "cpu-ns/op")
		})
	}
}

// BenchmarkSearch compares four in a row on the kit with the example's bitboards. Both have the
// default encoder, and an untrained network of the default size. They take turns, so that whatever
// else the machine does slows both alike.
func BenchmarkSearch(b *testing.B) {
	type side struct {
		d     *games.Definition
		bot   bots.Analyzer
		nodes float64
		spent time.Duration
	}
	sides := []*side{{d: stockGame("four-in-a-row")}, {d: connectfour.Catalog()[0]}}
	limits := bots.Limits{Nodes: 100000}
	for _, s := range sides {
		net := gametest.Must(nn.New(nn.ValueKind, s.d.Rules, s.d.Layout.Encoder(s.d.Rules), []int{sides[0].d.Settings().ValueHidden}, 1))
		s.d = &games.Definition{Rules: s.d.Rules, Layout: s.d.Layout}
		s.bot = gametest.Must(gametest.Must(s.d.NetworkBot(net, bots.SearchOptions{Limits: limits}))(1)).(bots.Analyzer)
	}
	openings := []string{"", "d d c", "d c e e d", "a d d g c b", "d d d d c e b"}
	for i := 0; b.Loop(); i++ {
		for _, s := range sides {
			record, before := gametest.Play(b, s.d.Rules, "", openings[i%len(openings)]), cputime.Used()
			s.nodes += float64(s.bot.Analyze(b.Context(), record, limits, nil).Nodes)
			s.spent += cputime.Used() - before
		}
	}
	onKit, onBitboards := sides[0].nodes/sides[0].spent.Seconds(), sides[1].nodes/sides[1].spent.Seconds()
	b.ReportMetric(onKit, "kit-nodes/cpu-s")
	b.ReportMetric(onBitboards, "example-nodes/cpu-s")
	b.ReportMetric(onKit/onBitboards, "kit/example")
}
