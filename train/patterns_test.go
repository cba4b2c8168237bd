package train

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
)

func hexRun(t *testing.T, generations int, notes *string) RunOptions {
	o := tinyRun(t, generations, notes)
	o.Game = fixture.Game(t, "hex:size=5")
	o.Settings = o.Game.Settings()
	o.Settings.FirstGames, o.Settings.Games, o.Settings.GameGrowth = 100, 100, 0
	return o
}

func TestARunWithPatternTablesRepeats(t *testing.T) {
	t.Parallel()
	var notes string
	whole, resumed := hexRun(t, 3, &notes), hexRun(t, 1, nil)
	history := gametest.Must(Run(t.Context(), whole))
	gametest.Must(Run(t.Context(), resumed))
	*resumed.LastGeneration, resumed.Workers = 3, 3
	if gametest.Must(Run(t.Context(), resumed)); !bytes.Equal(models(whole.Dir), models(resumed.Dir)) {
		t.Error("three workers and a stop changed the models")
	}
	if net := gametest.Must(whole.Game.Model(nn.ValueKind, whole.Dir)); len(mlp.Of(net).Tables()) != 2 || slices.Max(mlp.Of(net).Values.Weights) < 0.005 || history[3].ValuePublished == 0 {
		t.Errorf("it has %d sets of tables, and the history %+v", len(mlp.Of(net).Tables()), history)
	}
	if !strings.Contains(notes, "alike under a turn by 180°.") || !strings.Contains(notes, "same game under a mirror") {
		t.Errorf("it said %q", notes)
	}
}

// The second release showed both seats of Hex the same board, and had no tables.
func TestAModelOfThePlainEncodingGoesOnLearning(t *testing.T) {
	t.Parallel()
	o := hexRun(t, 1, nil)
	plain := o.Game.Layout.Encoder(o.Game.Rules)
	o.From = []*nn.Network{gametest.Must(nn.New(nn.ValueKind, o.Game.Rules, plain, []int{o.Settings.ValueHidden}, 1))}
	gametest.Must(Run(t.Context(), o))
	if net := gametest.Must(o.Game.Model(nn.ValueKind, o.Dir)); net.Encoding != plain.Shape().Name || net.Checksum() == o.From[0].Checksum() {
		t.Errorf("the model has the encoding %s", net.Encoding)
	}
}
