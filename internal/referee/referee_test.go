package referee_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games/pig"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/rules"
)

func onClocks(t *testing.T, game, position string, terms referee.Terms) *referee.Referee {
	d := fixture.Game(t, game)
	record := rules.NewRecord(d.Rules, nil)
	if position != "" {
		record = rules.NewRecord(d.Rules, gametest.Must(d.Rules.ParsePosition(position)))
	}
	terms.Clocks = slices.Repeat([]clock.Clock{clock.Control{Base: time.Minute, Increment: time.Second}.Start()}, len(d.Rules.Seats()))
	return referee.New(record, terms)
}

// White's flag falls. Black draws only where no series of legal moves could mate.
func TestAFlagAgainstASideThatCannotMate(t *testing.T) {
	for position, white := range map[string]float32{
		"8/8/8/4k3/8/8/3Q4/4K3":    0.5, // a bare king
		"8/8/n7/4k3/8/8/3Q4/4K3":   0.5, // a queen that blocks its king's last square can take the knight
		"8/8/n7/4k3/8/8/3P4/4K3":   0,
		"8/8/n7/4k3/8/8/3R4/4K3":   0,
		"8/8/nn6/4k3/8/8/3Q4/4K3":  0,
		"8/8/b7/4k3/8/8/3R4/4K3":   0.5,
		"8/8/b7/4k3/8/8/3RB3/4K3":  0.5, // bishops of one colour
		"8/8/b7/4k3/8/8/3B4/4K3":   0,
		"8/8/b7/4k3/8/8/3N4/4K3":   0,
		"8/8/b7/4k3/8/8/3P4/4K3":   0,
		"8/8/p7/4k3/8/8/3Q4/4K3":   0,
		"8/8/bb6/4k3/8/8/3Q4/4K3":  0,
		"8/8/b1b5/4k3/8/8/3Q4/4K3": 0.5,
	} {
		r := onClocks(t, "chess", position+" w - - 0 1", referee.Terms{})
		_, late := errors.AsType[*referee.OutOfTimeError](r.Spend(time.Minute))
		if outcome, ended := r.Outcome(); !late || !ended || outcome.Scores[0] != white || outcome.Scores[1] != 1-white {
			t.Errorf("%s ends with %+v", position, outcome)
		}
	}
}

func TestRewindGivesTheTimeBack(t *testing.T) {
	r := onClocks(t, "checkers", "", referee.Terms{Margin: time.Second})
	for _, spent := range []time.Duration{10 * time.Second, time.Minute + time.Millisecond} {
		if err := errors.Join(r.Spend(spent), r.Play(r.Record.Legal()[0])); err != nil {
			t.Fatal(err)
		}
	}
	if r.Clock(0).Left != 51*time.Second || r.Clock(1).Left != time.Second || r.Spend(52*time.Second) == nil || !r.Ended() {
		t.Fatalf("the clocks are %v, and the ruling %v", r.Clocks, r.Ruling)
	}
	if r.Rewind(1); r.Ended() || r.Clock(0).Left != 51*time.Second || r.Clock(1).Left != time.Minute {
		t.Errorf("the clocks are %v, and the ruling %v", r.Clocks, r.Ruling)
	}
}

func TestAForfeitLeavesARacerItsPlace(t *testing.T) {
	d := fixture.Game(t, "chinese-checkers:players=4")
	r := referee.New(d.NewRecord(nil), referee.Terms{})
	if r.Forfeit(2, "forfeit"); r.Ruling.Scores != [rules.MaxSeats]float32{2. / 3, 2. / 3, 0, 2. / 3} {
		t.Errorf("at the start the scores are %v", r.Ruling.Scores)
	}
	r.Rewind(0)
	bot, winner := &engine.Bot{Thinker: fixture.Bot(t, d, "classic", 1)}, -1
	for winner < 0 {
		seat := r.Mover()
		gametest.Must(r.Ask(t.Context(), bot))
		if lowest, _ := r.Record.State().(rules.Racer).ScoreRange(seat); lowest == 1 {
			winner = seat
		}
	}
	// The other three share the scores 2/3, 1/3 and 0.
	want := [rules.MaxSeats]float32{1. / 3, 1. / 3, 1. / 3, 1. / 3}
	want[winner] = 1
	if r.Forfeit(winner, "resignation"); r.Ruling.Scores != want {
		t.Errorf("when the winner resigns the scores are %v, not %v", r.Ruling.Scores, want)
	}
	want = [rules.MaxSeats]float32{0.5, 0.5, 0.5, 0.5}
	want[winner], want[r.Mover()] = 1, 0
	if r.Forfeit(r.Mover(), "forfeit"); r.Ruling.Scores != want {
		t.Errorf("the scores are %v, not %v", r.Ruling.Scores, want)
	}
}

func TestASubstitutePlaysOnWithNoClock(t *testing.T) {
	r := onClocks(t, "chinese-checkers:players=3", "", referee.Terms{Substitute: func(int) bool { return true }})
	if r.Spend(time.Hour) == nil || r.Ended() || r.Clock(0).Limited() || !r.Clock(1).Limited() {
		t.Errorf("the clocks are %v, and the ruling %v", r.Clocks, r.Ruling)
	}
	if r.Forfeit(1, "resignation"); r.Clock(1).Limited() {
		t.Error("a substitute plays on the clock of one who resigned")
	}
}

// firstRolls plays pig, and gives the first roll of each turn.
func firstRolls(t *testing.T, spec string, diceSeed uint64) (rolls []rules.Move) {
	d := pig.Catalog()[0]
	r, thinker := referee.New(d.NewRecord(nil), referee.Terms{Dice: referee.SeededDice(diceSeed)}), fixture.Bot(t, d, spec, 1)
	bot := &engine.Bot{Thinker: bots.Func(func(record *rules.Record) rules.Move {
		if rules.Rolling(record.State()) {
			t.Fatal("a bot is asked to roll")
		}
		return gametest.Must(thinker.Move(t.Context(), record)).Move
	})}
	for last := -1; len(rolls) < 8; {
		seat := r.Mover()
		if r.Rolling() && !errors.Is(r.Play(r.Record.Legal()[0]), engine.ErrRoll) {
			t.Fatal("a person has chosen a roll")
		}
		if turn := gametest.Must(r.Ask(t.Context(), bot)); turn.Rolled && seat != last {
			rolls, last = append(rolls, turn.Move), seat
		}
	}
	return rolls
}

func TestOneSeedGivesOtherPlayersTheSameLuck(t *testing.T) {
	first, other := firstRolls(t, "first", 1), firstRolls(t, "random", 1)
	if !slices.Equal(first, other) || slices.Equal(first, firstRolls(t, "first", 2)) {
		t.Errorf("the turns begin with %v and %v", first, other)
	}
}
