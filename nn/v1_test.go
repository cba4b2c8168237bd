package nn_test

import (
	"math"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// The files in testdata/v1 are from three generations of train, in format version 1. Every
// later version must open them, so they are never to be made again. The outputs below are
// NumPy's, from those files and from inputs that were worked out from the manual.
func loadV1(t *testing.T, kind nn.Kind, checksum string, sizes ...int) *nn.Network {
	t.Helper()
	net, err := nn.Load("testdata/v1/" + kind.FileName())
	if err != nil {
		t.Fatal(err)
	}
	if net.Checksum() != checksum || !slices.Equal(net.Sizes(), sizes) || net.Training["generation"] != "3" {
		t.Errorf("it has the checksum %s, the sizes %v and the training %v", net.Checksum(), net.Sizes(), net.Training)
	}
	return net
}

func TestAVersion1PolicyPlays(t *testing.T) {
	net := loadV1(t, nn.PolicyKind, "07523a03175102642ccebb3ff6117fa8ab181fb621b2ebb41de78c4c9ad133e2", 32, 8, 128)
	game := checkers.Game{}
	policy, s := gametest.Must(nn.NewPolicy(net, game, encode.Checkers())), game.Start()
	want := map[string]float64{
		"9-13": -0.86495, "9-14": -0.72779, "10-14": -0.14756, "10-15": -1.78912, "11-15": -1.97439, "11-16": -0.4761, "12-16": -3.01753,
	}
	moves := s.AppendMoves(nil)
	scores := policy.AppendScores(nil, s, moves)
	for i, m := range moves {
		if text := game.FormatMove(s, m); math.Abs(float64(scores[i])-want[text]) > 1e-4 {
			t.Errorf("%s scores %v, want %v", text, scores[i], want[text])
		}
	}
}

func TestAVersion1ValuePlays(t *testing.T) {
	net := loadV1(t, nn.ValueKind, "159397ddba457a78dec4f868c254b5970e541c9b8abcedb0e4226205dda70512", 247, 4, 1)
	game := checkers.Game{}
	value := gametest.Must(nn.NewValue(net, game, encode.Checkers()))
	const rounding = 4 // what integer weights may add
	for position, want := range map[string]float64{"B:W21-32:B1-12": 15.5, "W:W30,K29:B4": 245.8, "W:WK29:B3,K4": -395.8} {
		if got := value.Evaluate(gametest.Position(t, game, position)); math.Abs(float64(got)-want) > rounding {
			t.Errorf("%s is judged %d, want %v", position, got, want)
		}
	}
}
