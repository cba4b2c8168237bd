package nn_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/neural/pattern/patterntest"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

func patterned(d *games.Definition, kind nn.Kind) *nn.Network {
	net, rng := gametest.Must(nn.New(kind, d.Rules, d.Encoders()[0], []int{64}, 1)), seed.Rand(1)
	net.AddPatterns(d.Rules, d.Encoders()[0], 1<<18)
	for _, tables := range mlp.Of(net).Tables() {
		for i := range tables.Weights {
			tables.Weights[i] = rng.Float32() - 0.5
		}
	}
	mlp.Of(net).Round()
	return net
}

func TestPatternTablesSurviveTheirFile(t *testing.T) {
	net := patterned(fixture.Game(t, "four-in-a-row"), nn.ValueKind)
	content, read := gametest.Must(net.MarshalBinary()), new(nn.Network)
	if err := read.UnmarshalBinary(content); err != nil || !reflect.DeepEqual(mlp.Of(read), mlp.Of(net)) || !bytes.Contains(content, []byte(`"version":"3"`)) {
		t.Fatalf("the network changes in its file: %v", err)
	}
	edit := func(from, to string) []byte { return bytes.Replace(content, []byte(from), []byte(to), 1) }
	for cause, damaged := range map[string][]byte{
		"checksum":       append(bytes.Clone(content[:len(content)-1]), ^content[len(content)-1]),
		"impossible":     edit(`\"radix\":3`, `\"radix\":1`),
		"larger than":    edit(`\"radix\":3`, `\"radix\":4`),
		"smaller than":   edit(`\"radix\":3`, `\"radix\":2`),
		"cannot be read": edit(`\"radix\":3`, `\"radix\":x`),
		"lacks the I16":  edit(`"patterns.moves":{`, `"patterns.mover":{`),
		"do not fit":     edit(`"kind":"value"`, `"kind":"policy"`),
	} {
		if cause == "do not fit" { // the header has grown by a byte
			damaged[0]++
		}
		if err := read.UnmarshalBinary(damaged); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	clone := net.Clone()
	if mlp.Of(clone).Values.Weights[1]++; clone.Checksum() == net.Checksum() {
		t.Error("a clone shares its tables, or they are not in the checksum")
	}
}

// In four in a row a move's number says where it ends, and in Hex the seat does too.
func TestMoveTablesScoreEachMove(t *testing.T) {
	for _, game := range []string{"four-in-a-row", "hex:size=7"} {
		d := fixture.Game(t, game)
		enc, net, policyNet := d.Encoders()[0], patterned(d, nn.ValueKind), patterned(d, nn.PolicyKind)
		clear(mlp.Of(policyNet).Layers[1].Params)
		value, policy := gametest.Must(nn.NewValue(net, d.Rules, enc)), gametest.Must(nn.NewPolicy(policyNet, d.Rules, enc)).Clone()
		set := make([]uint64, enc.Shape().Words())
		for _, s := range gametest.RandomPositions(d.Rules, 30) {
			enc.Features(set, s)
			moves := s.AppendMoves(nil)
			logits, scores := value.AppendLogits(nil, s, moves), policy.AppendScores(nil, s, moves)
			for i, m := range moves {
				plain := func(net *nn.Network) (score float32) {
					for _, index := range patterntest.Move(mlp.Of(net).Moves.Plan, enc, set, enc.AppendOutputs(nil, s, m)[0]) {
						score += mlp.Of(net).Moves.Weights[index]
					}
					return score
				}
				if gap := 256*plain(net) - float32(logits[i]); gap < 0 || gap >= 1 || scores[i] != plain(policyNet) {
					t.Fatalf("%s, %s: got %d and %v", d.Rules.FormatPosition(s), d.Rules.FormatMove(s, m), logits[i], scores[i])
				}
			}
		}
	}
}

// BenchmarkPatterns judges the children of some positions, as a search does.
func BenchmarkPatterns(b *testing.B) {
	for _, game := range []string{"othello", "hex", "gomoku"} {
		d := fixture.Game(b, game)
		var leaves []rules.State
		for _, parent := range gametest.RandomPositions(d.Rules, 50) {
			for _, m := range parent.AppendMoves(nil) {
				leaves = append(leaves, d.Rules.Start())
				leaves[len(leaves)-1].Play(parent, m)
			}
		}
		value := gametest.Must(nn.NewValue(patterned(d, nn.ValueKind), d.Rules, d.Encoders()[0]))
		b.Run(game, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				value.Evaluate(leaves[i%len(leaves)])
			}
		})
	}
}
