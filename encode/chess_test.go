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

func TestChessActivityByAWorkedExample(t *testing.T) {
	// White has a passed, isolated pawn on d5, which attacks Black's undefended knight.
	game, e := chess.Game{}, encode.ChessActivity()
	s := gametest.Must(game.ParsePosition("6k1/5ppp/2n5/3P4/8/8/6PP/R5K1 w - - 0 1"))
	set, _ := features(e, s)
	if want := uint64(1<<35 | 1<<3); set[6] != want {
		t.Errorf("White's pawn structure is %#x, want %#x", set[6], want)
	}
	if threats := set[9+7] >> 18 & 0x1ff; threats != 1<<1|1<<5 {
		t.Errorf("the threats to Black are %#b", threats)
	}
	if safety := set[9+8] & (1<<18 - 1); safety != 1<<2|1<<4|1<<(14+3) {
		t.Errorf("Black's king has %#b, and not a safe rook check, no attacks and three pawns", safety)
	}
	for move, want := range map[string][]int32{"dxc6": {772 + 2*2, 844}, "Ra8+": {772 + 12*3, 844 + 16*3 + 1}, "Ra5": {772 + 12*3 + 1, 844 + 16*3 + 4}} {
		if got := e.AppendOutputs(nil, s, gametest.Must(game.ParseMove(s, move)))[2:]; !slices.Equal(got, want) {
			t.Errorf("%s has the outputs %v, want %v", move, got, want)
		}
	}
	// The same position with the colours swapped looks the same.
	if swapped, _ := features(e, gametest.Must(game.ParsePosition("r5k1/6pp/8/8/3p4/2N5/5PPP/6K1 b - - 0 1"))); !slices.Equal(swapped, set) {
		t.Errorf("Black sees %x, and White %x", swapped, set)
	}
}
