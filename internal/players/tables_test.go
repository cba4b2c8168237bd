package players_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

// builtUpTo stands for a cache that holds the tables of up to so many pieces.
type builtUpTo struct {
	games.Endgames
	pieces int
}

func (builtUpTo) Pieces() (usual, most int) { return 4, 5 }
func (b builtUpTo) Built(pieces int) bool   { return pieces <= b.pieces }

func (builtUpTo) Open(_ context.Context, pieces, _ int, _ func(done, total int64)) (rules.Tables, error) {
	return sized{pieces: pieces}, nil
}

type sized struct {
	rules.Tables
	pieces int
}

func (s sized) Name() string { return fmt.Sprint(s.pieces) }

func TestWhichTablesABotGets(t *testing.T) {
	d := builtin.Catalog()[0]
	for _, c := range []struct {
		built             int
		spec, want, fault string
	}{
		{0, "search", "4", ""},
		{5, "search", "5", ""},
		{5, "search:time=50ms,depth=9", "5", ""},
		{5, "search:nodes=100", "4", ""},
		{5, "search:depth=4", "4", ""},
		{5, "search:nodes=100,tables=5", "5", ""},
		{5, "search:tables=4", "4", ""},
		{5, "search:tables=0", "", ""},
		{5, "classic", "", ""},
		{5, "policy", "", ""},
		{4, "search:tables=5", "", "tables of 5 pieces are not built"},
		{5, "search:tables=3", "", "from 4 to 5"},
		{5, "classic:tables=4", "", "unknown option"},
	} {
		d.Endgames = builtUpTo{pieces: c.built}
		player, err := players.Load(d, c.spec)
		if player.Tables != c.want || (err == nil) != (c.fault == "") || !strings.Contains(fmt.Sprint(err), c.fault) {
			t.Errorf("%s with %d built: tables %q, error %v", c.spec, c.built, player.Tables, err)
		}
	}
	if tables, err := d.Tables(t.Context(), 1); err != nil || tables.Name() != "4" {
		t.Errorf("the usual tables are %v, %v", tables, err)
	}
	d.Endgames = nil
	if _, err := players.Load(d, "search:tables=0"); err != nil {
		t.Error(err)
	}
	if _, err := players.Load(d, "search:tables=4"); !strings.Contains(fmt.Sprint(err), "has no endgame tables") {
		t.Errorf("a game without tables gives %v", err)
	}
}
