package games_test

import (
	"os"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
)

func TestOnlyATimedSearchTakesTheCores(t *testing.T) {
	d := fixture.Game(t, "checkers")
	engine := "uci:cmd=" + spec.Quote("'"+os.Args[0]+"'")
	for botSpec, want := range map[string]int{
		"classic": 6, "search:time=5ms,tables=0": 6, "classic:pace=5ms": 6, "classic:threads=2": 2, "classic:nodes=9": 1, "classic:depth=3,threads=9": 9,
		"random": 1, engine: 1, engine + ",option.threads=3": 3,
	} {
		if player, err := d.PlayerOn(botSpec, 6); err != nil || player.Threads != want {
			t.Errorf("%s has %d threads, want %d (%v)", botSpec, player.Threads, want, err)
		}
	}
	if !(games.Player{Limits: bots.Limits{Pace: 1}}).Timed() {
		t.Error("a pace is not timed")
	}
	if player, err := d.Player("classic"); err != nil || player.Threads != 1 {
		t.Errorf("a spec alone gives %d threads (%v)", player.Threads, err)
	}
	for _, botSpec := range []string{"classic:threads=0", "classic:threads=257", "random:threads=2", "classic:pace=0", engine + ",pace=1s"} {
		if _, err := d.Player(botSpec); err == nil {
			t.Errorf("%s is accepted", botSpec)
		}
	}
}
