package nn

import (
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
	"github.com/kingmaker/kingmaker/rules"
)

// A Policy scores moves with a policy network. It serves one goroutine; Clone
// makes another.
type Policy struct {
	enc     encode.Encoder
	forward mlp.Forward
	outputs []int32
	ends    []int // of each move's outputs
	logits  []float32
	moves   *moveTables       // or nil
	scores  []*pattern.Scores // by seat
}

// NewPolicy readies a network for play. The network must not change afterwards.
func NewPolicy(net *Network, game rules.Game, enc encode.Encoder) (*Policy, error) {
	if err := net.Check(PolicyKind, game, enc); err != nil {
		return nil, err
	}
	moves := newMoveTables(net.layers().Moves, game, enc)
	return &Policy{enc: enc, forward: mlp.NewForward(net.layers(), enc, mlp.PolicyInputs(enc)), moves: moves, scores: moves.bySeat()}, nil
}

// Clone returns a Policy that shares only the weights.
func (p *Policy) Clone() *Policy {
	return &Policy{enc: p.enc, forward: p.forward.Clone(), moves: p.moves, scores: p.moves.bySeat()}
}

// AppendScores appends the score of each of some legal moves: the sum of its outputs. Their
// softmax is the network's preference.
func (p *Policy) AppendScores(scores []float32, s rules.State, moves []rules.Move) []float32 {
	p.outputs, p.ends = p.outputs[:0], p.ends[:0]
	for _, m := range moves {
		p.outputs = p.enc.AppendOutputs(p.outputs, s, m)
		p.ends = append(p.ends, len(p.outputs))
	}
	p.logits = p.forward.AppendOutputs(p.logits[:0], s, p.outputs)
	if p.moves != nil {
		tables := p.scores[s.Seat()]
		tables.Read(p.forward.Features())
		for i, output := range p.outputs {
			p.logits[i] += float32(tables.Of(tables.PlaceOf(output))) / (1 << pattern.Bits)
		}
	}
	start := 0
	for _, end := range p.ends {
		var sum float32
		for _, logit := range p.logits[start:end] {
			sum += logit
		}
		scores, start = append(scores, sum), end
	}
	return scores
}
