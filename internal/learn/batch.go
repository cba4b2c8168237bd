package learn

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A batch is some samples, encoded for the graph's ops.
type batch struct {
	rows []row
	// share is each sample's part in the mean loss of the whole step.
	share float32

	// The rows' slices point into these.
	inputs, outputs, slots []int32
	values, targets        []float32

	kind         nn.Kind
	enc          encode.Encoder
	feeds        encode.Inputs
	state        rules.State
	positionSize int
	set          []uint64
	moves        []rules.Move
	slotOf       []int32 // by policy output, plus 1, while a row is encoded
}

// A row is one sample.
type row struct {
	inputs []int32
	values []float32

	// A policy computes only the outputs that legal moves use. slots lists each
	// move's places among them, with the bits of a move's last one inverted.
	outputs, slots []int32
	played         int // the move's place among the legal ones

	targets []float32
}

func newBatch(kind nn.Kind, game rules.Game, enc encode.Encoder) *batch {
	b := &batch{
		kind: kind, enc: enc, feeds: encode.ValueInputs(enc), state: game.Start(),
		set: make([]uint64, enc.Shape().Words()), slotOf: make([]int32, enc.Shape().Outputs),
	}
	if kind == nn.PolicyKind {
		b.feeds = encode.PolicyInputs(enc)
	}
	b.positionSize = len(b.state.AppendPacked(nil))
	return b
}

func (b *batch) encode(samples Samples) error {
	b.rows, b.inputs, b.values = b.rows[:0], b.inputs[:0], b.values[:0]
	b.outputs, b.slots, b.targets = b.outputs[:0], b.slots[:0], b.targets[:0]
	for i := range samples.Len() {
		position, labels := samples.At(i)[:b.positionSize], samples.At(i)[b.positionSize:]
		if err := b.state.Unpack(position); err != nil {
			return err
		}
		b.enc.Features(b.set, b.state)
		start := len(b.inputs)
		b.inputs, b.values = b.feeds.Append(b.inputs, b.values, b.set)
		b.rows = append(b.rows, row{inputs: b.inputs[start:], values: b.values[start:]})
		if b.kind == nn.ValueKind {
			b.encodeTargets(&b.rows[i], labels)
		} else if err := b.encodeMoves(&b.rows[i], rules.Move(binary.LittleEndian.Uint32(labels))); err != nil {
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

func (b *batch) encodeMoves(r *row, played rules.Move) error {
	firstOutput, firstSlot := len(b.outputs), len(b.slots)
	r.played = -1
	b.moves = b.state.AppendMoves(b.moves[:0])
	for i, m := range b.moves {
		if m == played {
			r.played = i
		}
		start := len(b.slots)
		if b.slots = b.enc.AppendOutputs(b.slots, b.state, m); len(b.slots) == start {
			return fmt.Errorf("the encoder gives move %#x no output", uint32(m))
		}
		for k := start; k < len(b.slots); k++ {
			output := b.slots[k]
			if b.slotOf[output] == 0 {
				b.outputs = append(b.outputs, output)
				b.slotOf[output] = int32(len(b.outputs) - firstOutput)
			}
			b.slots[k] = b.slotOf[output] - 1
		}
		b.slots[len(b.slots)-1] ^= -1
	}
	r.outputs, r.slots = b.outputs[firstOutput:], b.slots[firstSlot:]
	for _, output := range r.outputs {
		b.slotOf[output] = 0
	}
	if r.played < 0 {
		return fmt.Errorf("the recorded move %#x is illegal", uint32(played))
	}
	return nil
}
