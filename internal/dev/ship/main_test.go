package main

import (
	"bytes"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func TestAHalvedValueNetworkPlaysTheSameFromHalfTheBytes(t *testing.T) {
	game, enc := checkers.Game{}, encode.Checkers()
	whole := gametest.Must(nn.New(nn.ValueKind, game, enc, []int{64}, 1))
	halved, read := whole.Clone(), new(nn.Network)
	halve(mlp.Of(halved))
	content := gametest.Must(halved.MarshalBinary())
	if err := read.UnmarshalBinary(content); err != nil || read.Checksum() != halved.Checksum() || !bytes.Contains(content, []byte(`"version":"3"`)) {
		t.Fatalf("the network changes in its file: %v", err)
	}
	if before := len(gametest.Must(whole.MarshalBinary())); len(content) > before*51/100 {
		t.Errorf("%d bytes have become %d", before, len(content))
	}
	before, after := gametest.Must(nn.NewValue(whole, game, enc)), gametest.Must(nn.NewValue(read, game, enc))
	for _, s := range gametest.RandomPositions(game, 500) {
		if want, got := before.Evaluate(s), after.Evaluate(s); got != want {
			t.Fatalf("%s is worth %d, and was worth %d", game.FormatPosition(s), got, want)
		}
	}
}
