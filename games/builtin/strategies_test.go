package builtin_test

import (
	"flag"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/sys/cputime"
)

var (
	strategyGames = flag.String("strategy-games",
		"checkers draughts chess yali:rules=basic yali:rules=advanced chinese-checkers:players=2 chinese-checkers:players=3",
		"the rows of BenchmarkStrategies")
	strategyThink  = flag.Duration("strategy-think", 5*time.Millisecond, "the time for a move in BenchmarkStrategies")
	strategyBudget = flag.Duration("strategy-budget", 2*time.Minute, "the CPU time for each row of BenchmarkStrategies")
)

var strategies = []string{"random", "greedy", "classic", "policy", "mcts:model=none", "mcts", "search"}

// BenchmarkStrategies prints the manual's table of the strategies at equal time. A cell is a
// bot's score against all the others of its row, with its 95% interval. A bot that needs a
// model which the game lacks is left out. The games are timed, so it wants an idle machine.
func BenchmarkStrategies(b *testing.B) {
	for b.Loop() {
		fmt.Printf("\n| Game | `%s` | Games a bot |\n|%s\n", strings.Join(strategies, "` | `"), strings.Repeat("---|", len(strategies)+2))
		for name := range strings.FieldsSeq(*strategyGames) {
			fmt.Printf("| `%s` | %s |\n", name, strings.Join(strategyRow(b, fixture.Game(b, name)), " | "))
		}
	}
}

func strategyRow(b *testing.B, d *games.Definition) []string {
	t := arena.Tournament{Game: d, Games: len(d.Rules.Seats()), Workers: runtime.GOMAXPROCS(0)}
	var columns []int // of the players
	for column, spec := range strategies {
		if player, found := timedPlayer(b, d, spec); found {
			t.Players, columns = append(t.Players, player), append(columns, column)
		}
	}
	opponents := len(t.Players) - 1

	// Each round robin has an opening of its own, and is one sample of every bot's score.
	scores := make([][]float64, len(t.Players))
	for began := cputime.Used(); t.Seed < 2 || cputime.Used()-began < *strategyBudget; t.Seed++ {
		sums := make([]float64, len(t.Players))
		for _, p := range gametest.Must(t.Play(b.Context())).Pairings {
			sums[p.A] += p.Score()
			sums[p.B] += 1 - p.Score()
		}
		for i, sum := range sums {
			scores[i] = append(scores[i], 100*sum/float64(opponents))
		}
	}

	cells, rounds := slices.Repeat([]string{"no model"}, len(strategies)), len(scores[0])
	quantile := distuv.StudentsT{Sigma: 1, Nu: float64(rounds - 1)}.Quantile(0.975)
	for i, column := range columns {
		mean, deviation := stat.MeanStdDev(scores[i], nil)
		cells[column] = fmt.Sprintf("%.0f%% ± %.0f", mean, quantile*deviation/math.Sqrt(float64(rounds)))
	}
	return append(cells, fmt.Sprint(rounds*opponents*t.Games))
}

// timedPlayer gives the time to a bot that takes one. No bot gets endgame tables, since only
// search could use them.
func timedPlayer(b *testing.B, d *games.Definition, text string) (player players.Player, found bool) {
	s, err := players.Parse(d, text)
	if s.Pieces = new(0); s.Searches {
		s.Ceiling.Time = *strategyThink
	}
	if err == nil {
		player, err = s.Load(d)
	}
	if err != nil {
		b.Log(err)
	}
	return player, err == nil
}
