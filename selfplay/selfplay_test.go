package selfplay_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/rules"
)

func TestShardsDoNotDependOnWorkers(t *testing.T) {
	contents := func(workers int) map[string][]byte {
		job := fixture.Job(t, fixture.Game(t, "checkers"), 5000, "random", "greedy")
		job.Workers = workers
		files := map[string][]byte{}
		for _, file := range fixture.Dataset(t, job) {
			files[filepath.Base(file.Path)], _ = os.ReadFile(file.Path)
		}
		return files
	}
	if one, four := contents(1), contents(4); len(one) != 2 || !reflect.DeepEqual(one, four) {
		t.Errorf("%d shards on one worker and %d on four, which should be the same two", len(one), len(four))
	}
}

func TestWorkersDoNotShareASeed(t *testing.T) {
	d := fixture.Game(t, "checkers")
	seen := map[uint64]bool{}
	for seed := range uint64(2) {
		job := fixture.Job(t, d, 400, "random")
		job.Workers, job.Seed = 4, seed
		shard, err := datasets.Load(fixture.Dataset(t, job)[0].Path, d.Rules)
		if err != nil {
			t.Fatal(err)
		}
		for _, game := range shard.Games {
			seen[game.Hash] = true
		}
	}
	if len(seen) != 800 {
		t.Errorf("%d of 800 random games are distinct", len(seen))
	}
}

func TestSeatsAndOpenings(t *testing.T) {
	job := fixture.Job(t, fixture.Game(t, "checkers"), 2, "first", "greedy")
	job.Rotate, job.Opening = true, func(*rand.Rand) int { return 2 }
	shard := fixture.Shard(t, job)
	for i, want := range []string{"opening opening first greedy", "opening opening greedy first"} {
		start := shard.Games[i].Start
		if got := strings.Join([]string{shard.Bot(start), shard.Bot(start + 1), shard.Bot(start + 2), shard.Bot(start + 3)}, " "); got != want {
			t.Errorf("game %d began %s, want %s", i, got, want)
		}
	}
}

func TestAFailureNamesItsCauseAndKeepsEarlierGames(t *testing.T) {
	for cause, fail := range map[string]func(cancel func()) (bots.Bot, error){
		"no licence": func(func()) (bots.Bot, error) { return nil, errors.New("no licence") },
		"not legal":  func(func()) (bots.Bot, error) { return bots.Func(func(*rules.Record) rules.Move { return 1 }), nil },
		"crashed":    func(func()) (bots.Bot, error) { panic("oops") },
		"canceled":   func(cancel func()) (bots.Bot, error) { cancel(); return nil, context.Canceled },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		job, made, kept := fixture.Job(t, fixture.Game(t, "checkers"), 100, "random"), 0, int64(0)
		job.Players[0].Factory = func(seed uint64) (bots.Bot, error) {
			if made++; made > 7 {
				return fail(cancel)
			}
			return bots.Random()(seed)
		}
		err := job.Play(ctx, func(s *datasets.Shard) error { kept += s.Played; return nil })
		if cancel(); err == nil || !strings.Contains(err.Error(), cause) || kept != 7 {
			t.Errorf("got %v and %d games, want %q and 7", err, kept, cause)
		}
	}
}

// BenchmarkPlay includes writing the winners' moves. With -cpu 1,2 it runs as many
// workers as threads, so that one worker gets no help from an idle core.
func BenchmarkPlay(b *testing.B) {
	job := fixture.Job(b, fixture.Game(b, "checkers"), 100_000, "random", "greedy")
	job.Keep, job.Workers = datasets.Winners, runtime.GOMAXPROCS(0)
	for range b.N {
		fixture.Dataset(b, job)
	}
	b.ReportMetric(float64(int64(b.N)*job.Games)/b.Elapsed().Seconds(), "games/s")
}

// sure plays at random, and claims that seat 0 expects that score.
type sure struct {
	bots.Bot
	score float32
}

func (s sure) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	choice, err := s.Bot.Move(ctx, record)
	if choice.Depth, choice.Score = 1, s.score; record.State().Seat() == 1 {
		choice.Score = 1 - s.score
	}
	return choice, err
}

func TestTablesEndGames(t *testing.T) {
	d := fixture.Game(t, "checkers")
	tables, err := d.Tables(t.Context(), 2)
	if err != nil {
		t.Fatal(err)
	}
	for _, share := range []float64{0, 1} {
		job := fixture.Job(t, d, 300, "random")
		whole := fixture.Shard(t, job)
		job.Adjudicate, job.WinScore, job.Tables = share, 0.9, tables
		shorter, s := 0, d.Rules.Start()
		for i, got := range fixture.Shard(t, job).Games {
			game := whole.Games[i]
			plies, want := game.End-game.Start, game.Results[0]
			for row := game.Start; row < game.End && s.Unpack(whole.Position(row)) == nil; row++ {
				if result, _, found := tables.Probe(s); found && (result == 0 || share == 1) {
					plies, want, shorter = row-game.Start, float32(1+result*(1-2*s.Seat()))/2, shorter+1
					break
				}
			}
			if got.End-got.Start != plies || got.Results[0] != want {
				t.Fatalf("share %v, game %d: %v after %d plies, want %v after %d", share, i, got.Results[0], got.End-got.Start, want, plies)
			}
		}
		if shorter == 0 {
			t.Errorf("share %v: no game reached the tables", share)
		}
	}
}

func TestAdjudication(t *testing.T) {
	for _, test := range []struct {
		score, result float32
		share         float64
		cut           int // of 200 games
	}{{0.95, 1, 1, 200}, {0.05, 0, 1, 200}, {0.95, 1, 0.5, 100}, {0.95, 1, 0, 0}, {0.8, 1, 1, 0}, {0.5, 1, 1, 0}} {
		job := fixture.Job(t, fixture.Game(t, "checkers"), 200, "random")
		job.Adjudicate, job.WinScore = test.share, 0.9
		job.Players[0].Factory = func(seed uint64) (bots.Bot, error) {
			bot, err := bots.Random()(seed)
			return sure{bot, test.score}, err
		}
		cut := 0
		for _, game := range fixture.Shard(t, job).Games {
			if game.End-game.Start == 4 && game.Results[0] == test.result && game.Results[1] == 1-test.result {
				cut++
			}
		}
		if slack := min(test.cut, 200-test.cut) / 4; cut < test.cut-slack || cut > test.cut+slack {
			t.Errorf("%+v: %d games ended after four plies", test, cut)
		}
	}
}
