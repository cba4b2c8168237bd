package bots_test

import (
	"context"
	"reflect"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	classic "github.com/kingmaker/kingmaker/internal/builtin/checkers"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// tally counts a bot's choices in a checkers position over many seeds.
func tally(t *testing.T, factory bots.Factory, position string) map[string]int {
	game := checkers.Game{}
	s, err := game.ParsePosition(position)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for seed := range uint64(2100) {
		bot, err := factory(seed)
		if err != nil {
			t.Fatal(err)
		}
		choice, err := bot.Move(t.Context(), rules.NewRecord(game, s))
		if err != nil || bot.Close() != nil {
			t.Fatal(err)
		}
		counts[game.FormatMove(s, choice.Move)]++
	}
	return counts
}

func noisy(probability float64) bots.Factory {
	return func(seed uint64) (bots.Bot, error) {
		first, err := bots.First()(seed)
		return &engine.Bot{Thinker: first, Seed: seed, Noise: probability}, err
	}
}

func TestTiesAreUniform(t *testing.T) {
	level := bots.Lookahead(checkers.Game{}, func(rules.State) int { return 0 }, bots.SearchOptions{Limits: bots.Limits{Depth: 2}})
	for name, factory := range map[string]bots.Factory{"random": bots.Random(), "greedy": bots.Greedy(), "noise=1": noisy(1), "search": level} {
		counts := tally(t, factory, "B:W21-32:B1-12")
		for move, count := range counts {
			if len(counts) != 7 || count < 240 || count > 360 { // 300, with a deviation of 16
				t.Errorf("%s played %s %d times in 2100", name, move, count)
			}
		}
	}
}

func TestNoiseIsTheChanceOfARandomMove(t *testing.T) {
	if count := tally(t, noisy(0.35), "B:W21-32:B1-12")["9-13"]; count < 1400 || count > 1540 {
		t.Errorf("first's own move came %d times, want about 70%% of 2100", count)
	}
}

func TestGreedy(t *testing.T) {
	for position, want := range map[string]string{
		"B:W8,14,23:B4,9": "9x18x27", // two men before one
		"B:W14,K16:B9,12": "12x19",   // a king before a man
		"B:W14,26:B9,22":  "22x31",   // crowning breaks the tie
		"B:W17:B1,28":     "28-32",
	} {
		if counts := tally(t, bots.Greedy(), position); len(counts) != 1 || counts[want] == 0 {
			t.Errorf("%s: got %v, want %s", position, counts, want)
		}
	}
}

func TestCancellingEndsAnUnlimitedSearch(t *testing.T) {
	bot, err := bots.Lookahead(checkers.Game{}, classic.Evaluate, bots.SearchOptions{HashMB: 1})(1)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	record := rules.NewRecord(checkers.Game{}, nil)
	analysis := bot.(bots.Analyzer).Analyze(ctx, record, bots.Limits{}, func(a bots.Analysis) {
		if a.Depth == 5 {
			cancel()
		}
	})
	if analysis.Depth != 5 || record.Play(analysis.Move) != nil {
		t.Errorf("got %+v, want a legal move from depth 5", analysis)
	}
	if _, err := bot.Move(ctx, record); err == nil {
		t.Error("a cancelled move is no error")
	}
}

func TestAFinishedGameHasAnEmptyAnalysis(t *testing.T) {
	for _, game := range []string{"checkers", "chinese-checkers:players=3", "pig"} {
		d := fixture.Game(t, game)
		record, player := rules.NewRecord(d.Rules, nil), gametest.Must(bots.Greedy()(1))
		for len(record.Legal()) > 0 {
			_ = record.Play(gametest.Must(player.Move(t.Context(), record)).Move)
		}
		enc := d.Encoders()[0]
		value := gametest.Must(nn.NewValue(gametest.Must(nn.New(nn.ValueKind, d.Rules, enc, []int{1}, 1)), d.Rules, enc))
		for _, factory := range []bots.Factory{bots.Search(d.Rules, value, bots.SearchOptions{HashMB: 1}), bots.UCT(d.Rules, bots.MCTSOptions{})} {
			bot := gametest.Must(factory(1)).(bots.Analyzer)
			if got := bot.Analyze(t.Context(), record, bots.Limits{Nodes: 10}, nil); !reflect.DeepEqual(got, bots.Analysis{}) {
				t.Errorf("%s: got %+v", game, got)
			}
		}
	}
}
