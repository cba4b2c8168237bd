package learn

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A batch is some samples, encoded for the graph's ops.
type batch struct {
	rows []row
	// share is each sample's part in the mean loss of the whole step.
	share float32
	// right counts the samples that the network got right.
	right int

	inputs kernel.Sparse
	// The rows' slices point into these.
	outputs, slots []int32
	targets        []float32

	kind         nn.Kind
	enc          encode.Encoder
	feeds        mlp.Inputs
	state        rules.State
	positionSize int
	set          []uint64
	moves        []rules.Move
	slotOf       []int32 // by policy output, plus 1, while a row is encoded
}

// A row is one sample.
type row struct {
	// A policy computes only the outputs that legal moves use. slots lists each
	// move's places among them, with the bits of a move's last one inverted.
	outputs, slots []int32
	// A policy learns the regrets of all the legal moves, or without them the place of
	// the one that was played.
	regrets []byte
	played  int

	targets []float32
}

func newBatch(kind nn.Kind, game rules.Game, enc encode.Encoder) *batch {
	b := &batch{
		kind: kind, enc: enc, feeds: mlp.ValueInputs(enc), state: game.Start(),
		set: make([]uint64, enc.Shape().Words()), slotOf: make([]int32, enc.Shape().Outputs),
	}
	if kind == nn.PolicyKind {
		b.feeds = mlp.PolicyInputs(enc)
	}
	b.positionSize = len(b.state.AppendPacked(nil))
	return b
}

func (b *batch) encode(samples Samples) error {
	b.rows = slices.Grow(b.rows[:0], samples.Len())[:samples.Len()]
	b.inputs.Reset()
	b.outputs, b.slots, b.targets = b.outputs[:0], b.slots[:0], b.targets[:0]
	for i := range b.rows {
		sample := samples.At(i)
		position, labels := sample[:b.positionSize], sample[b.positionSize:]
		if err := b.state.Unpack(position); err != nil {
			return err
		}
		b.enc.Features(b.set, b.state)
		b.inputs.Index, b.inputs.Value = b.feeds.Append(b.inputs.Index, b.inputs.Value, b.set)
		b.inputs.EndRowWithBias(b.feeds.Count)
		if b.kind == nn.ValueKind {
			b.encodeTargets(&b.rows[i], labels)
		} else if err := b.encodeMoves(&b.rows[i], labels, samples.Graded); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) encodeTargets(r *row, labels []byte) {
	start := len(b.targets)
	for ; len(labels) > 0; labels = labels[4:] {
		b.targets = append(b.targets, math.Float32frombits(binary.LittleEndian.Uint32(labels)))
	}
	r.targets = b.targets[start:]
}

func (b *batch) encodeMoves(r *row, labels []byte, graded bool) error {
	b.moves = b.state.AppendMoves(b.moves[:0])
	if graded {
		if len(labels) < len(b.moves) {
			return fmt.Errorf("a position has %d moves, and grades for %d", len(b.moves), len(labels))
		}
		r.regrets = labels[:len(b.moves)]
	} else {
		played := rules.Move(binary.LittleEndian.Uint32(labels))
		r.regrets, r.played = nil, slices.Index(b.moves, played)
		if r.played < 0 {
			return fmt.Errorf("the recorded move %#x is illegal", uint32(played))
		}
	}
	slots := b.slots
	for _, m := range b.moves {
		before := len(slots)
		slots = b.enc.AppendOutputs(slots, b.state, m)
		if len(slots) == before {
			return fmt.Errorf("the encoder gives move %#x no output", uint32(m))
		}
		slots[len(slots)-1] ^= -1
	}
	r.slots, b.slots = slots[len(b.slots):], slots
	outputs, slotOf := b.outputs, b.slotOf
	for k, marked := range r.slots {
		last := marked >> 31 // -1 or 0
		output := marked ^ last
		if slotOf[output] == 0 {
			outputs = append(outputs, output)
			slotOf[output] = int32(len(outputs) - len(b.outputs))
		}
		r.slots[k] = (slotOf[output] - 1) ^ last
	}
	r.outputs, b.outputs = outputs[len(b.outputs):], outputs
	for _, output := range r.outputs {
		slotOf[output] = 0
	}
	return nil
}
