package nn_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func TestADeepPolicySurvivesItsFile(t *testing.T) {
	game, enc := checkers.Game{}, encode.Checkers()
	net := gametest.Must(nn.New(nn.PolicyKind, game, enc, []int{24, 10}, 1))
	content, read := gametest.Must(net.MarshalBinary()), new(nn.Network)
	if err := read.UnmarshalBinary(content); err != nil {
		t.Fatal(err)
	}
	scores := func(net *nn.Network) []float32 {
		return gametest.Must(nn.NewPolicy(net, game, enc)).AppendScores(nil, game.Start(), game.Start().AppendMoves(nil))
	}
	if !slices.Equal(read.Sizes(), []int{32, 24, 10, 128}) || !slices.Equal(scores(read), scores(net)) || !bytes.Contains(content, []byte(`"version":"2"`)) {
		t.Errorf("it came back with sizes %v and scores %v, not %v", read.Sizes(), scores(read), scores(net))
	}
	if _, err := nn.New(nn.ValueKind, game, enc, []int{24, 10}, 1); err == nil {
		t.Error("a value network was given two hidden layers")
	}
}
