package encode_test

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

func chessFeatures(s rules.State) (features []int) {
	set := slices.Repeat([]uint64{^uint64(0)}, encode.Chess().Shape().Words())
	encode.Chess().Features(set, s)
	for w, word := range set {
		for ; word != 0; word &= word - 1 {
			features = append(features, 64*w+bits.TrailingZeros64(word))
		}
	}
	return features
}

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
		s, err := game.ParsePosition(fen)
		if err != nil {
			t.Fatal(err)
		}
		m, err := game.ParseMove(s, text)
		if err != nil {
			t.Fatal(err)
		}
		if got := chessFeatures(s); !slices.Equal(got, wantFeatures) {
			t.Errorf("%s has features %v, want %v", fen, got, wantFeatures)
		}
		if got := encode.Chess().AppendOutputs(nil, s, m); !slices.Equal(got, wantOutputs) {
			t.Errorf("%s has outputs %v, want %v", text, got, wantOutputs)
		}
	}
}

func TestChessKeepsToItsShape(t *testing.T) {
	enc, rng := encode.Chess(), rand.New(rand.NewPCG(1, 2))
	shape := enc.Shape()
	for range 10 {
		s := chess.Game{}.Start()
		for moves := s.AppendMoves(nil); len(moves) > 0 && !s.Over(); moves = s.AppendMoves(nil) {
			if features := chessFeatures(s); len(features) > shape.Active || slices.Max(features) >= shape.Features {
				t.Fatalf("%s has features %v", chess.Game{}.FormatPosition(s), features)
			}
			seen := map[[3]int32]bool{}
			for _, m := range moves {
				var outputs [3]int32
				enc.AppendOutputs(outputs[:0], s, m)
				if seen[outputs] || int(slices.Max(outputs[:])) >= shape.Outputs {
					t.Fatalf("in %s, the outputs %v are shared or out of range", chess.Game{}.FormatPosition(s), outputs)
				}
				seen[outputs] = true
			}
			s.Play(s, moves[rng.IntN(len(moves))])
		}
	}
}

func TestChessWingsLookAlike(t *testing.T) {
	var features [2][]int
	var outputs [2][]int32
	for i, c := range [][2]string{{"2n3k1/1P6/8/8/8/8/7P/R3K3 w - -", "Ra5"}, {"1k3n2/6P1/8/8/8/8/P7/3K3R w - -", "Rh5"}} {
		s, err := chess.Game{}.ParsePosition(c[0])
		if err != nil {
			t.Fatal(err)
		}
		m, err := chess.Game{}.ParseMove(s, c[1])
		if err != nil {
			t.Fatal(err)
		}
		features[i], outputs[i] = chessFeatures(s), encode.Chess().AppendOutputs(nil, s, m)
	}
	if !slices.Equal(features[0], features[1]) || !slices.Equal(outputs[0], outputs[1]) {
		t.Errorf("features %v, outputs %v", features, outputs)
	}
}
