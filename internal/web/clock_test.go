package web

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
	"github.com/kingmaker/kingmaker/rules"
)

func (s *site) timedPair(game string, base, increment int) (ada, bo *guest) {
	s.t.Helper()
	host := s.create(object{"game": game, "name": "Ada", "room": object{"name": "Sunday"}, "clock": object{"base": base, "increment": increment}})
	return s.connect(host), s.connect(s.join(host.Table, object{"name": "Bo"}))
}

func TestLosingOnTime(t *testing.T) {
	ada, bo := start(t).timedPair("chess", 1000, 500)
	equal(t, bo.state.Clock.Running, false)
	ada.play("e4")
	equal(t, []any{ada.state.Clock.Left[0], ada.state.Clock.Running}, []any{1500, true})
	bo.until(func() bool { return bo.state.Outcome != nil })
	equal(t, *bo.state.Outcome, table.Outcome{Reason: "time-forfeit", Scores: []float32{1, 0}, Places: []int{1, 2}})
	equal(t, []any{bo.state.Clock.Left, bo.state.Clock.Running}, []any{[]int{1500, 0}, false})
	bo.fails(fault.GameOver, "move", object{"move": "e5"})
	var file board.File
	bo.do("save", nil, &file)
	for _, tag := range []string{`[TimeControl "1+0.5"]`, `[Termination "time forfeit"]`, `[Result "1-0"]`} {
		if !strings.Contains(file.Text, tag) {
			t.Errorf("no %s in\n%s", tag, file.Text)
		}
	}
	bo.do("undo", nil)
	ada.accept()
	bo.sync().play("e5")
	if equal(t, []any{bo.state.Outcome, bo.state.Clock}, []any{nil, nil}); strings.Contains(bo.saved(), "TimeControl") {
		t.Error("the game that goes on is saved as timed")
	}
	bo.do("restart", nil)
	ada.accept()
	equal(t, []any{ada.state.Clock.Left, ada.state.Clock.Running}, []any{[]int{1000, 1000}, false})
}

func TestABotPlaysOnForOneOfThreeWhoRunsOut(t *testing.T) {
	s := start(t)
	ada, bo := s.timedPair("chinese-checkers:players=3", 1000, 0)
	ada.play("d1-e5")
	equal(t, ada.state.Clock.Running, false) // a seat is open
	s.join(ada.Table, object{"name": "Cy"})
	bo.until(func() bool { return bo.state.Frame.Ply == 2 })
	equal(t, bo.state.Seats[1], table.Seat{Bot: table.DefaultBot, Former: 2, Resigned: true})
	bo.fails(fault.NotAllowed, "seat", object{"seat": 1, "player": "me"})
}

func TestARestartCostsNobodyTime(t *testing.T) {
	const hour = 3_600_000
	s := start(t)
	ada, bo := s.timedPair("chess", hour, 0)
	ada.play("e4")
	s = s.restart()
	ada = s.connect(ada.ticket)
	equal(t, []any{ada.state.Clock.Left, ada.state.Clock.Running, ada.state.Clock.Held}, []any{[]int{hour, hour}, false, true})
	bo = s.connect(bo.ticket)
	equal(t, bo.state.Clock.Running, true)
	bo.leaveUnannounced(ada.sync()) // but walking away does
	equal(t, ada.state.Clock.Running, true)
}

func TestAClockDoesNotWaitForEver(t *testing.T) {
	s := start(t, func(_ *Config, l *limits) { l.standIn = time.Millisecond })
	ada, _ := s.timedPair("chess", 3_600_000, 0)
	ada.play("e4")
	ada = s.restart().connect(ada.ticket)
	ada.until(func() bool { return ada.state.Clock.Running })
	equal(t, ada.state.Clock.Held, false)
}

func TestABotIsNotChargedWhileAnOfferWaits(t *testing.T) {
	s := start(t, withClassic(func(ctx context.Context, _ *rules.Record) (bots.Choice, error) {
		<-ctx.Done()
		return bots.Choice{}, ctx.Err()
	}))
	host := s.create(object{"name": "Ada", "room": object{"name": "Sunday"}, "clock": object{"base": 3_600_000}})
	ada, absent := s.connect(host), s.join(host.Table, object{"name": "Bo"})
	ada.do("seat", object{"seat": 1, "player": "classic"})
	ada.play("11-15")
	ada.do("undo", nil)
	equal(t, []any{ada.state.Thinking, ada.state.Clock.Running}, []any{true, true})
	bo := s.connect(absent)
	equal(t, []any{bo.state.Thinking, bo.state.Clock.Running}, []any{false, false})
}

func TestABotKeepsWithinItsClock(t *testing.T) {
	s := start(t, func(c *Config, _ *limits) { c.Think = forever })
	g := s.connect(s.create(object{"game": "chess", "seats": []string{"me", "classic"}, "pace": 5000, "clock": object{"base": 4000}}))
	g.play("e4")
	g.until(func() bool { return g.myTurn() || g.state.Outcome != nil })
	equal(t, g.state.Outcome, nil)
	for _, clock := range []object{{"base": 0}, {"base": 1000, "increment": -1}, {"base": 1 << 62}} {
		equal(t, s.call("POST", "/api/tables", object{"clock": clock}, nil), fault.BadRequest)
	}
}
