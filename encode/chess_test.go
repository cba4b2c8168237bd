package encode_test

import (
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// The same position and move, with the colours either way, worked out from the
// encoder's description.
func TestChessWorkedExample(t *testing.T) {
	game := chess.Game{}
	wantFeatures := []int{
		15, 49, 3*64 + 0, 5*64 + 4, // pawns h2 and b7, rook a1, king e1
		7*64 + 58, 11*64 + 62, // knight c8, king g8
		769, 770, 771, 782, // long castling, one and two pawns, one rook
		786 + 10, // one knight
	}
	wantOutputs := []int32{49, 384 + 58, 768 + 2}
	for fen, text := range map[string]string{"2n3k1/1P6/8/8/8/8/7P/R3K3 w Q -": "bxc8=R", "r3k3/7p/8/8/8/8/1p6/2N3K1 b q -": "bxc1=R"} {
		s := gametest.Position(t, game, fen)
		m := gametest.Move(t, game, s, text)
		if _, got := features(encode.Chess(), s); !slices.Equal(got, wantFeatures) {
			t.Errorf("%s has features %v, want %v", fen, got, wantFeatures)
		}
		if got := encode.Chess().AppendOutputs(nil, s, m); !slices.Equal(got, wantOutputs) {
			t.Errorf("%s has outputs %v, want %v", text, got, wantOutputs)
		}
	}
}

func TestChessWingsLookAlike(t *testing.T) {
	var lists [2][]int
	var outputs [2][]int32
	for i, c := range [][2]string{{"2n3k1/1P6/8/8/8/8/7P/R3K3 w - -", "Ra5"}, {"1k3n2/6P1/8/8/8/8/P7/3K3R w - -", "Rh5"}} {
		s := gametest.Position(t, chess.Game{}, c[0])
		m := gametest.Move(t, chess.Game{}, s, c[1])
		_, lists[i] = features(encode.Chess(), s)
		outputs[i] = encode.Chess().AppendOutputs(nil, s, m)
	}
	if !slices.Equal(lists[0], lists[1]) || !slices.Equal(outputs[0], outputs[1]) {
		t.Errorf("features %v, outputs %v", lists, outputs)
	}
}
