package pig_test

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/kingmaker/kingmaker/games/pig"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
)

const goal = 100

// A strategy says whether to hold, by the mover's score, the opponent's and the turn's total.
type strategy [goal][goal][goal]bool

// solve finds by value iteration how often the first of two strategies wins if it begins, and how often
// if the other does. With improve they are one, which is made the best.
func solve(a, b *strategy, improve bool) (first, second float64) {
	var wins [2][goal][goal]float64 // of each strategy at the start of its turn
	turn := func(side int, s *strategy, own, other int) float64 {
		var byTotal [goal + 6]float64
		for total := len(byTotal) - 1; total >= 0; total-- {
			if byTotal[total] = 1; own+total >= goal {
				continue
			}
			next := byTotal[total+2:]
			roll := (1 - wins[1-side][other][own] + next[0] + next[1] + next[2] + next[3] + next[4]) / 6
			hold := 1 - wins[1-side][other][own+total]
			if improve {
				s[own][other][total] = hold > roll
			}
			if byTotal[total] = roll; total > 0 && s[own][other][total] {
				byTotal[total] = hold
			}
		}
		return byTotal[0]
	}
	// Scores only rise, so a position depends on later ones and on itself with the other side to move.
	for i := goal - 1; i >= 0; i-- {
		for j := goal - 1; j >= 0; j-- {
			for before := -1.0; math.Abs(wins[0][i][j]-before) > 1e-10; {
				before = wins[0][i][j]
				wins[1][j][i] = turn(1, b, j, i)
				wins[0][i][j] = turn(0, a, i, j)
			}
		}
	}
	return wins[0][0][0], 1 - wins[1][0][0]
}

func bestPlay() (best *strategy, firstWins float64) {
	best = new(strategy)
	firstWins, _ = solve(best, best, true)
	return best, firstWins
}

// The first figure is that of Neller and Presser (2004), and the second comes from a separate solver.
func TestValueIteration(t *testing.T) {
	best, firstWins := bestPlay()
	atTwenty := new(strategy)
	for i := range goal * goal * goal {
		atTwenty[i/goal/goal][i/goal%goal][i%goal] = i%goal >= 20
	}
	first, second := solve(atTwenty, best, false)
	if got := fmt.Sprintf("%.2f %.2f", 100*firstWins, 50*(first+second)); got != "53.06 46.01" {
		t.Errorf("the first player wins, and holding at 20 scores, %s%%", got)
	}
}

var botSpec = flag.String("bot", "greedy", "the bot for BenchmarkAgainstBestPlay, such as search:depth=1,model=/home/me/runs/pig")

// BenchmarkAgainstBestPlay gives the exact score of a bot over both seats, with no sampling: it
// is asked for its move in each position that it can reach.
func BenchmarkAgainstBestPlay(b *testing.B) {
	d := pig.Catalog()[0]
	best, _ := bestPlay()
	bot := fixture.Bot(b, d, *botSpec, 1)
	holds := func(seat, own, other, total int) bool {
		text := fmt.Sprintf("x score=%d,%d turn-total=%d,0", own, other, total)
		if seat == 1 {
			text = fmt.Sprintf("o score=%d,%d turn-total=0,%d", other, own, total)
		}
		record := rules.NewRecord(d.Rules, gametest.Position(b, d.Rules, text))
		return d.Rules.FormatMove(record.State(), gametest.Must(bot.Move(b.Context(), record)).Move) == "hold"
	}
	for b.Loop() {
		var score float64
		for seat := range 2 {
			s := new(strategy)
			for i := range goal * goal {
				own, other := i/goal, i%goal
				for total, reach := 2, 6; total <= reach && own+total < goal; total++ {
					if s[own][other][total] = holds(seat, own, other, total); !s[own][other][total] {
						reach = total + 6
					}
				}
			}
			first, second := solve(s, best, false)
			score += [2]float64{first, second}[seat] / 2
		}
		b.ReportMetric(100*score, "%")
	}
}
