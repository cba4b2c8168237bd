package table

import (
	"bytes"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

func TestOnlyAnOldTableKeepsTheOldRules(t *testing.T) {
	catalog := builtin.Catalog()
	// Red fills the goal, with nine men still at home.
	setup := Setup{Position: "R:R=a1-d3,m5:B=i1,n2-q1", Moves: []string{"m5-n1"}}
	made := gametest.Must(New(gametest.Must(catalog.Find("chinese-checkers")), setup, "token", func(string) bool { return true }))
	if again := gametest.Must(Decode(made.Encode(), catalog)); again.Outcome() != nil {
		t.Errorf("a new table ends with %+v", again.Outcome())
	}
	stored := bytes.Replace(made.Encode(), []byte(`,"rules_marked":true`), nil, 1)
	for range 2 { // as the first release stored it, and as that is stored again
		old := gametest.Must(Decode(stored, catalog))
		if outcome := old.Outcome(); outcome == nil || outcome.Scores[0] != 1 {
			t.Fatalf("%s ends with %+v", stored, outcome)
		}
		stored = old.Encode()
	}
}

func TestARematchHasTodaysRules(t *testing.T) {
	const start = "R:R=a1-d4:B=n1-q1"
	d := gametest.Must(builtin.Catalog().Find("chinese-checkers"))
	table := gametest.Must(New(d, Setup{Position: start + ":rules=old", Moves: []string{"d1-e5"}}, "token", func(string) bool { return true }))
	table.restart(0, false, Env{})
	if played := d.Rules.FormatPosition(table.record.State()); table.Start != start || played != start {
		t.Errorf("the new game is stored from %s, and played from %s", table.Start, played)
	}
}

func TestStoredDrawOnASharedDiagonalStays(t *testing.T) {
	d, err := catalog.Find("draughts:rules=russian")
	must(t, err)
	table, err := New(d, Setup{Name: "Ada"}, "a", env.HasBot)
	must(t, err)
	table.Start, table.Players = "W:WK29:B1,2,3:D10", table.players()
	stored, err := Decode(marshal(t, table), catalog)
	must(t, err)
	if o := stored.Outcome(); o == nil || o.Reason != "long-diagonal-rule" || o.Scores[0] != 0.5 {
		t.Errorf("got %+v", o)
	}
}

func TestAGameThatNoLongerEndsForgetsWhoEndedIt(t *testing.T) {
	table, err := New(catalog[0], Setup{Name: "Ada"}, "a", env.HasBot)
	must(t, err)
	table.Players = table.players()
	stored, err := Decode(marshal(t, table), catalog)
	must(t, err)
	if stored.Outcome() != nil || stored.Players != nil {
		t.Errorf("the outcome is %+v, and the players are %+v", stored.Outcome(), stored.Players)
	}
}
