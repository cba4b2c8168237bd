package train

import (
	"bytes"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
)

func TestAWidenedNetworkJudgesAsBefore(t *testing.T) {
	for _, game := range []string{"checkers", "othello"} { // with phases, and with pattern tables
		d := fixture.Game(t, game)
		net := gametest.Must(d.Model(nn.ValueKind, ""))
		enc, wide := d.EncoderOf(net), net.Clone()
		mlp.Of(wide).Widen(mlp.Of(gametest.Must(nn.New(nn.ValueKind, d.Rules, enc, []int{net.Sizes()[1] + 64}, 1))))
		before, after := gametest.Must(nn.NewValue(net, d.Rules, enc)), gametest.Must(nn.NewValue(wide, d.Rules, enc))
		for _, s := range gametest.RandomPositions(d.Rules, 300) {
			if a, b := before.Evaluate(s), after.Evaluate(s); a != b {
				t.Fatalf("%s: %d became %d", d.Rules.FormatPosition(s), a, b)
			}
		}
	}
}

func TestARunWidensItsValueNetwork(t *testing.T) {
	t.Parallel()
	widening := func(generations int) RunOptions {
		o := tinyRun(t, generations, nil)
		o.Settings.ValueHidden, o.Settings.WidenEvery, o.Settings.MaxValueHidden = 128, 2, 200
		return o
	}
	whole, stepped := widening(4), widening(0)
	gametest.Must(Run(t.Context(), whole))
	var widths []int
	for generation := range 5 {
		stepped.LastGeneration = &generation
		gametest.Must(Run(t.Context(), stepped))
		widths = append(widths, gametest.Must(stepped.Game.Model(nn.ValueKind, stepped.Dir)).Sizes()[1])
	}
	if !slices.Equal(widths, []int{128, 128, 192, 192, 200}) || !bytes.Equal(models(whole.Dir), models(stepped.Dir)) {
		t.Errorf("the widths were %v, or resuming changed the models", widths)
	}
}
