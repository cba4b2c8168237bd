package players_test

import (
	"os"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/players"
)

func TestOnlyATimedSearchTakesTheCores(t *testing.T) {
	d := fixture.Game(t, "checkers")
	engine := "uci:cmd=" + spec.Quote("'"+os.Args[0]+"'")
	for botSpec, want := range map[string]int{
		"classic": 6, "search:time=5ms,tables=0": 6, "classic:pace=5ms": 6, "classic:threads=2": 2, "classic:nodes=9": 1, "classic:depth=3,threads=9": 9,
		"random": 1, engine: 1, engine + ",option.threads=3": 3,
	} {
		if s, err := players.Parse(d, botSpec); err != nil || max(1, s.On(6).Threads) != want {
			t.Errorf("%s has %d threads, want %d (%v)", botSpec, s.On(6).Threads, want, err)
		}
	}
	if !(players.Spec{Ceiling: bots.Limits{Pace: 1}}).Timed() {
		t.Error("a pace is not timed")
	}
	if player, err := players.Load(d, "classic"); err != nil || player.Threads > 1 {
		t.Errorf("a spec alone gives %d threads (%v)", player.Threads, err)
	}
	for _, botSpec := range []string{"classic:threads=0", "classic:threads=257", "random:threads=2", "classic:pace=0", engine + ",pace=1s", engine + ",option.uci_chess960=true", "random:name="} {
		if _, err := players.Load(d, botSpec); err == nil {
			t.Errorf("%s is accepted", botSpec)
		}
	}
}

func TestANameIsOnlyALabel(t *testing.T) {
	s, err := players.Parse(fixture.Game(t, "checkers"), `classic:depth=2,name="Old, slow"`)
	if err != nil || s.Name != "Old, slow" || s.Limits().Depth != 2 || !strings.HasPrefix(s.Text, "classic:") {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestWhoStandsInForSearch(t *testing.T) {
	for _, c := range []struct {
		game               string
		models, classic    bool
		strongest, analyst string
	}{
		{"yali", true, true, "search", "search"},
		{"chess", false, true, "classic", "classic"},
		{"yali", false, true, "classic", "mcts:model=none"},
		{"chess", false, false, "mcts:model=none", "mcts:model=none"},
	} {
		d := fixture.Game(t, c.game)
		if !c.models {
			d.Models = nil
		}
		if !c.classic {
			d.Classic = nil
		}
		if strongest, analyst := players.Strongest(d).Text, players.Analyst(d).Text; strongest != c.strongest || analyst != c.analyst {
			t.Errorf("%+v: got %s and %s", c, strongest, analyst)
		}
	}
}
