package roster

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

func newRoster(t testing.TB, catalog games.Catalog, workers int, think time.Duration) *Roster {
	r, err := New(catalog, "", workers, think, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryBotMovesInTime(t *testing.T) {
	catalog := builtin.Catalog()
	for _, d := range builtin.Catalog() { // and again as a game that has only rules
		catalog = append(catalog, &games.Definition{Rules: d.Rules, Encoder: d.Encoder})
	}
	catalog[0].Endgames = nil
	r := newRoster(t, catalog, 1, time.Nanosecond)
	for _, d := range catalog {
		for _, bot := range r.List(d) {
			record := gametest.FirstChoice(d.Rules)
			analysis, err := r.Advise(t.Context(), d, bot, record)
			if err != nil || (analysis.Scores != nil) != bot.Evaluates || analysis.Line[0] != analysis.Move.Text {
				t.Errorf("%s in %s: %+v, %v", bot.ID, d.Rules.Name(), analysis, err)
			}
			excess := -float64(len(analysis.Scores)) / 2
			for _, score := range analysis.Scores {
				excess += float64(score)
			}
			if math.Abs(excess) > 1e-4 {
				t.Errorf("%s in %s: the scores %v do not average one half", bot.ID, d.Rules.Name(), analysis.Scores)
			}
			if m, err := r.Move(t.Context(), bot, record, 1, time.Hour); err != nil || record.Play(m) != nil {
				t.Errorf("%s in %s: move %#x, %v", bot.ID, d.Rules.Name(), m, err)
			}
		}
	}
}

// In firstIsHome seat 0 has won a race of three.
type firstIsHome struct{ rules.State }

func (firstIsHome) Gain(rules.Move) int { return 0 }

func (firstIsHome) ScoreRange(seat int) (lowest, highest float32) {
	if seat == 0 {
		return 1, 1
	}
	return 0, 0.5
}

func TestTheExpertGivesScoresWithAnyNumberOfSeats(t *testing.T) {
	catalog := builtin.Catalog()
	r := newRoster(t, catalog, 1, time.Nanosecond)
	for _, d := range catalog {
		analysis, err := r.Advise(t.Context(), d, gametest.Must(r.Find(d, "level-4")), d.NewRecord(nil))
		if err != nil || len(analysis.Scores) != len(d.Rules.Seats()) || analysis.Depth == 0 {
			t.Errorf("%s: %+v, %v", d.Rules.Name(), analysis, err)
		}
	}
}

func TestBalance(t *testing.T) {
	for _, c := range []struct {
		guesses []float32
		state   rules.State
		want    string
	}{
		{[]float32{0.9, 0.9, 0.9}, nil, "[0.500 0.500 0.500]"},
		{[]float32{0.9, 0.75, 0.5}, nil, "[0.750 0.500 0.250]"}, // odds of 9, 3 and 1, divided by 3
		{[]float32{1, 0, 0}, nil, "[1.000 0.250 0.250]"},
		{[]float32{0.2, 0.8, 0.8}, firstIsHome{}, "[1.000 0.250 0.250]"},
	} {
		if got := fmt.Sprintf("%.3f", balance(c.guesses, c.state)); got != c.want {
			t.Errorf("%v became %s, want %s", c.guesses, got, c.want)
		}
	}
}

func TestAQueueShortensThinking(t *testing.T) {
	const queued, think = 3, time.Hour
	catalog := builtin.Catalog()
	r := newRoster(t, catalog, 1, think)
	bot, _ := r.Find(catalog[0], "first")
	r.workers <- struct{}{}
	var thinking sync.WaitGroup
	var shares []time.Duration // the one worker is its lock
	for range queued {
		thinking.Go(func() {
			_ = r.withBot(t.Context(), bot, 1, think, func(ctx context.Context, _ *engine.Bot) error {
				deadline, _ := ctx.Deadline()
				shares = append(shares, time.Until(deadline).Round(5*time.Minute))
				return nil
			})
		})
	}
	for r.waiting.Load() < queued {
		time.Sleep(time.Millisecond)
	}
	<-r.workers
	if thinking.Wait(); fmt.Sprint(shares) != "[20m0s 30m0s 1h0m0s]" {
		t.Errorf("the bots had %v", shares)
	}
}

func TestAFailedPlayerIsMadeAgain(t *testing.T) {
	tries := 0
	l := lazy[int]{make: func() (int, error) {
		if tries++; tries == 1 {
			return 0, errors.New("the file is being written")
		}
		return tries, nil
	}}
	_, first := l.get(t.Context())
	second, _ := l.get(t.Context())
	if third, _ := l.get(t.Context()); first == nil || second != 2 || third != 2 {
		t.Errorf("got %v, %d, %d", first, second, third)
	}
}

// Were it to move at random, it would keep taking men out of its goal.
func TestTheBeginnerFinishesARace(t *testing.T) {
	d := fixture.Game(t, "chinese-checkers")
	r := newRoster(t, games.Catalog{d}, 1, time.Hour)
	bot, _ := r.Find(d, "level-1")
	record := rules.NewRecord(d.Rules, nil)
	for record.Cap = 2 * d.MoveCap; !record.Ended(); {
		m, err := r.Move(t.Context(), bot, record, uint64(len(record.Moves())), time.Hour)
		if err != nil || record.Play(m) != nil {
			t.Fatal(m, err)
		}
	}
	if outcome, _ := record.Outcome(); outcome.Reason != "goal filled" {
		t.Errorf("the game ended by %s", outcome.Reason)
	}
}

var (
	levelGames = flag.Int("level-games", 200, "games of each match in BenchmarkLevels; the master plays a fifth as many")
	levelThink = flag.Duration("level-think", 50*time.Millisecond, "the longest that a bot thinks in BenchmarkLevels")
)

// BenchmarkLevels plays each level against the one below, and the lowest against random
// and greedy. To be cheap it cuts the master's time, which can only shrink its lead.
func BenchmarkLevels(b *testing.B) {
	catalog := fixture.Catalog()
	r := newRoster(b, catalog, runtime.GOMAXPROCS(0), *levelThink)
	pairs := [][2]string{{"level-1", "random"}, {"level-1", "greedy"}}
	for level := 2; level <= len(levels); level++ {
		pairs = append(pairs, [2]string{fmt.Sprint("level-", level), fmt.Sprint("level-", level-1)})
	}
	for _, d := range catalog {
		b.Run(d.Rules.Name(), func(b *testing.B) {
			for i, pair := range pairs {
				match := arena.Match{Game: d, A: seated(r, d, pair[0]), B: seated(r, d, pair[1]), Games: *levelGames, Seed: 1, Workers: cap(r.workers)}
				if i == len(pairs)-1 {
					match.Games /= 5
				}
				b.Run(pair[0]+"-against-"+pair[1], func(b *testing.B) { playMatch(b, match) })
			}
		})
	}
}

func playMatch(b *testing.B, match arena.Match) {
	for b.Loop() {
		result, err := match.Play(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		elo, margin := result.Elo()
		b.ReportMetric(float64(result.Games), "games")
		b.ReportMetric(100*result.Score(), "score-%")
		b.ReportMetric(elo, "elo")
		b.ReportMetric(margin, "elo-error")
	}
}

// seated plays just as the server has a bot play.
func seated(r *Roster, d *games.Definition, id string) players.Player {
	bot, err := r.Find(d, id)
	return players.Named(id, func(seed uint64) (bots.Bot, error) { return seatedBot{r, bot, seed}, err })
}

type seatedBot struct {
	roster *Roster
	bot    *Bot
	seed   uint64
}

func (s seatedBot) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	m, err := s.roster.Move(ctx, s.bot, record, s.seed+uint64(len(record.Moves())), time.Hour)
	return bots.Choice{Move: m}, err
}

func (seatedBot) Close() error { return nil }
