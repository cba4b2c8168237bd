package server

import (
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func TestPlan(t *testing.T) {
	start := rules.NewRecord(checkers.Game{}, nil)
	capture, _ := checkers.Game{}.ParsePosition("B:W14:B9")
	minute := Request{Clock: clock.Clock{Left: time.Minute}}
	for _, c := range []struct {
		request Request
		record  *rules.Record
		ceiling bots.Limits
		depth   int
		nodes   int64
	}{
		{Request{Depth: 9}, start, bots.Limits{}, 9, endlessNodes},
		{Request{Depth: 999}, start, bots.Limits{Nodes: 50}, 100, 50},
		{minute, start, bots.Limits{Depth: 2}, 2, 0},
		{Request{Infinite: true}, start, bots.Limits{Depth: 2}, 0, 0},
		{Request{Mate: 3}, start, bots.Limits{}, 6, 0},
		{minute, rules.NewRecord(checkers.Game{}, capture), bots.Limits{}, 1, endlessNodes},
	} {
		if p := c.request.plan(c.record, c.ceiling, 0); p.depth != c.depth || p.nodes != c.nodes {
			t.Errorf("%+v under %+v is planned as %+v", c.request, c.ceiling, p)
		}
	}
}
