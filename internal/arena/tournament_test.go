package arena

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/rules"
)

func tournament(t testing.TB, count int, specs ...string) Tournament {
	t.Helper()
	tour := Tournament{Game: checkersGame(), Games: count, Seed: 1, Workers: 1}
	for _, spec := range specs {
		tour.Players = append(tour.Players, loaded(t, spec))
	}
	return tour
}

func mustPlay(t testing.TB, tour Tournament) Standings {
	t.Helper()
	standings, err := tour.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i := range standings.Efforts {
		standings.Efforts[i].Time = 0
	}
	return standings
}

type botFunc func(context.Context, *rules.Record) (bots.Choice, error)

func (f botFunc) Move(ctx context.Context, r *rules.Record) (bots.Choice, error) { return f(ctx, r) }
func (botFunc) Close() error                                                     { return nil }

// faulty plays the first move, except in the games listed, counted from 1.
func faulty(fault botFunc, in ...int) players.Player {
	var made atomic.Int32
	return players.Player{Spec: players.Spec{Name: "faulty", Text: "faulty"}, Factory: func(seed uint64) (bots.Bot, error) {
		if slices.Contains(in, int(made.Add(1))) {
			return fault, nil
		}
		return bots.First()(seed)
	}}
}

func crash(context.Context, *rules.Record) (bots.Choice, error) {
	return bots.Choice{}, errors.New("it crashed")
}

func TestEqualBotsSplitEveryPair(t *testing.T) {
	result := mustPlay(t, tournament(t, 40, "first", "first")).Pairings[0].Result
	if !slices.Equal(result.Rounds, []int{0, 0, 20, 0, 0}) || result.Wins != result.Losses || result.Wins == 0 {
		t.Errorf("result %+v", result)
	}
}

func TestIdenticalPairsCountOnce(t *testing.T) {
	tour := tournament(t, 6, "first", "first")
	tour.Openings = []*rules.Record{line(t, "9-13 22-17"), line(t, "9-13 22-17 13x22"), line(t, "11-15")} // the capture is forced
	if s := mustPlay(t, tour); s.Repeats != 1 || s.Games() != 6 {
		t.Errorf("%d repeats, %d games", s.Repeats, s.Games())
	}
}

func TestSchedules(t *testing.T) {
	tour := tournament(t, 10, "classic:depth=2", "greedy", "random", "first")
	robin := mustPlay(t, tour)
	tour.Gauntlet, tour.Workers = true, 4
	if gauntlet := mustPlay(t, tour); robin.Games() != 60 || !reflect.DeepEqual(gauntlet.Pairings, robin.Pairings[:3]) {
		t.Errorf("round robin %+v\ngauntlet %+v", robin.Pairings, gauntlet.Pairings)
	}
	if e := robin.Efforts; e[0].Nodes <= int64(e[0].Moves) || e[1].Nodes != 0 || e[1].Moves == 0 {
		t.Errorf("efforts %+v", e)
	}
}

func TestOneSeatInTurnAmongMany(t *testing.T) {
	game, err := builtin.Catalog().Find("chinese-checkers:players=3")
	if err != nil {
		t.Fatal(err)
	}
	var seats []int
	quitter := players.Player{Spec: players.Spec{Name: "quitter", Text: "quitter"}, Factory: func(uint64) (bots.Bot, error) {
		return botFunc(func(ctx context.Context, r *rules.Record) (bots.Choice, error) {
			seats = append(seats, r.State().Seat())
			return crash(ctx, r)
		}), nil
	}}
	greedy, _ := players.Load(game, "greedy")
	if _, err := (Match{Game: game, A: quitter, B: greedy, Games: 3}).Play(t.Context()); err == nil || !slices.Equal(seats, []int{0, 1, 2}) {
		t.Errorf("A sat in %v, error %v", seats, err)
	}
	result, err := Match{Game: game, A: greedy, B: greedy, Games: 4}.Play(t.Context())
	if err != nil || result.Games != 6 {
		t.Errorf("%d games, error %v", result.Games, err)
	}
}

func TestPlacesAmongMany(t *testing.T) {
	result := Result{Rounds: stats.NewRounds(3)}
	result.add([]game{ // A is first, level first, and second
		{outcome: rules.Outcome{Scores: [6]float32{1, 0.5, 0}}},
		{outcome: rules.Outcome{Scores: [6]float32{0, 0.75, 0.75}}},
		{outcome: rules.Outcome{Scores: [6]float32{0, 1, 0.5}}},
	})
	if result.Wins != 1 || result.Draws != 1 || result.Losses != 1 || result.Score() != 0.75 || result.FirstPlaces() != 0.5 {
		t.Errorf("result %+v", result)
	}
}

func TestAFaultLosesThatGame(t *testing.T) {
	for reason, fault := range map[string]botFunc{
		"it crashed": crash,
		"not legal":  func(context.Context, *rules.Record) (bots.Choice, error) { return bots.Choice{}, nil },
		"deadline": func(context.Context, *rules.Record) (bots.Choice, error) {
			return bots.Choice{}, context.DeadlineExceeded
		},
	} {
		tour := tournament(t, 6, "first", "first")
		tour.Players[1] = faulty(fault, 1, 2, 5, 6)
		s := mustPlay(t, tour)
		if len(s.Forfeits) != 4 || !slices.Equal(s.Pairings[0].Rounds, []int{0, 0, 1, 0, 2}) {
			t.Fatalf("standings %+v", s)
		}
		if f := s.Forfeits[2]; f.Game != 5 || f.Player != 1 || !strings.Contains(f.Reason, reason) {
			t.Errorf("forfeit %+v", f)
		}
	}
}

func TestABrokenBotIsAnError(t *testing.T) {
	mute := players.Player{Spec: players.Spec{Name: "mute", Text: "mute"}, Factory: func(uint64) (bots.Bot, error) { return nil, errors.New("no handshake") }}
	for want, broken := range map[string]players.Player{
		"faulty forfeited 3 games in a row": faulty(crash, 2, 3, 4),
		"mute cannot start: no handshake":   mute,
	} {
		tour := tournament(t, 10, "first", "first")
		tour.Players[1] = broken
		if _, err := tour.Play(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %s", err, want)
		}
	}
}

func TestAnInterruptionIsNoForfeit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tour := tournament(t, 10, "first", "first")
	tour.Players[1] = faulty(func(ctx context.Context, r *rules.Record) (bots.Choice, error) {
		cancel()
		return crash(ctx, r)
	}, 4)
	if s, err := tour.Play(ctx); !errors.Is(err, context.Canceled) || s.Games() != 2 || len(s.Forfeits) != 0 {
		t.Errorf("standings %+v, error %v", s, err)
	}
}

func TestTheSequentialTestStopsAtItsFirstDecision(t *testing.T) {
	for want, specs := range map[stats.Decision][]string{stats.AcceptH1: {"classic:depth=1", "random"}, stats.AcceptH0: {"random", "classic:depth=1"}} {
		tour := tournament(t, 10000, specs...)
		tour.SPRT = &stats.SPRT{Elo0: 0, Elo1: 40}
		var decisions []stats.Decision
		tour.Progress = func(s Standings) { decisions = append(decisions, tour.SPRT.Decide(s.Pairings[0].Rounds)) }
		s := mustPlay(t, tour)
		if slices.Index(decisions, want) != len(decisions)-1 || s.Games() > 100 {
			t.Errorf("%d games, decisions %v", s.Games(), decisions)
		}
		if tour.Workers = 6; !reflect.DeepEqual(s, mustPlay(t, tour)) {
			t.Error("the workers change where the test stops")
		}
	}
}

func TestTimedBotsGetACoreEach(t *testing.T) {
	var playing, crowded atomic.Int32
	tour := tournament(t, 4*runtime.NumCPU(), "first", "first")
	tour.Workers = 4 * runtime.NumCPU()
	tour.Players[0] = players.Player{Spec: players.Spec{Ceiling: bots.Limits{Time: time.Second}}, Factory: func(seed uint64) (bots.Bot, error) {
		if int(playing.Add(1)) > runtime.NumCPU() {
			crowded.Add(1)
		}
		time.Sleep(2 * time.Millisecond) // room for the other workers to come in
		playing.Add(-1)
		return bots.First()(seed)
	}}
	if mustPlay(t, tour); crowded.Load() > 0 {
		t.Error("more games than cores were played at once")
	}
}

func TestThreadsCountAgainstTheCores(t *testing.T) {
	cores := min(runtime.NumCPU(), runtime.GOMAXPROCS(0))
	for threads, want := range map[int]int{1: 1000, 2: max(1, cores/2), cores + 1: 1} {
		if got := (Tournament{Workers: 1000, Players: []players.Player{{}, {Spec: players.Spec{Threads: threads}}}}).Concurrency(); got != want {
			t.Errorf("with %d threads, %d games are played at once on %d cores", threads, got, cores)
		}
	}
}

func TestAWrongTournamentIsRefused(t *testing.T) {
	other, _ := builtin.Catalog().Find("chess")
	for i, spoil := range []func(*Tournament){
		func(t *Tournament) { t.Game = nil },
		func(t *Tournament) { t.Games = -1 },
		func(t *Tournament) { t.Players = t.Players[:1] },
		func(t *Tournament) { t.Players[1].Factory = nil },
		func(t *Tournament) { t.SPRT = &stats.SPRT{Elo0: 5, Elo1: 5} },
		func(t *Tournament) {
			t.SPRT, t.Players = &stats.SPRT{Elo0: 0, Elo1: 5}, append(t.Players, t.Players[0])
		},
		func(t *Tournament) { t.Openings = []*rules.Record{other.NewRecord(nil)} },
	} {
		tour := tournament(t, 2, "first", "first")
		spoil(&tour)
		if _, err := tour.Play(t.Context()); err == nil {
			t.Errorf("case %d is accepted", i)
		}
	}
}
