package learn

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
	"github.com/kingmaker/kingmaker/rules"
)

// A batch is some samples, encoded for the graph's ops.
type batch struct {
	rows []row
	// share is each sample's part in the mean loss of the whole step.
	share float32
	// tally is of the network's outputs, and guideTally of a value network's move tables.
	tally, guideTally batchTally

	inputs              kernel.Sparse
	valueBags, moveBags bags
	// The rows' slices point into these.
	outputs, slots []int32
	targets        []float32

	*encoding
	values, moveTables *pattern.Lookup // or nil
	state              rules.State
	positionSize       int
	set, image         []uint64
	moves              []rules.Move
	slotOf             []int32 // by policy output, plus 1, while a row is encoded
}

// An encoding is what the batches of one network share.
type encoding struct {
	net           *mlp.Net
	enc           encode.Encoder
	feeds         mlp.Inputs
	values, moves *pattern.Reader // or nil
	permutations  []permutation
}

func newEncoding(net *mlp.Net, enc encode.Encoder) *encoding {
	e := &encoding{net, enc, mlp.ValueInputs(enc), net.Values.NewReader(enc), net.Moves.NewReader(enc), permutationsOf(enc)}
	if !net.Value {
		e.feeds = mlp.PolicyInputs(enc)
	}
	return e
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

func newBatch(game rules.Game, e *encoding) *batch {
	shape := e.enc.Shape()
	b := &batch{
		encoding: e, values: e.values.NewLookup(), moveTables: e.moves.NewLookup(), state: game.Start(),
		set: make([]uint64, shape.Words()), image: make([]uint64, shape.Words()), slotOf: make([]int32, shape.Outputs),
	}
	b.positionSize = len(b.state.AppendPacked(nil))
	return b
}

// encode shows the rows under each symmetry in turn. Samples come in a random order, so each
// gets a random one.
func (b *batch) encode(samples Samples) error {
	b.rows = slices.Grow(b.rows[:0], samples.Len())[:samples.Len()]
	b.inputs.Reset()
	b.valueBags.reset()
	b.moveBags.reset()
	b.outputs, b.slots, b.targets = b.outputs[:0], b.slots[:0], b.targets[:0]
	views := len(b.permutations) + 1
	for i := range b.rows {
		sample, r := samples.At(i), &b.rows[i]
		position, labels := sample[:b.positionSize], sample[b.positionSize:]
		if err := b.state.Unpack(position); err != nil {
			return err
		}
		b.enc.Features(b.set, b.state)
		set, view := b.set, (*permutation)(nil)
		if views > 1 && i%views > 0 {
			set, view = b.image, &b.permutations[i%views-1]
			view.apply(set, b.set)
		}
		b.inputs.Index, b.inputs.Value = b.feeds.Append(b.inputs.Index, b.inputs.Value, set)
		b.inputs.EndRowWithBias(b.feeds.Count)
		var err error
		if b.net.Value {
			err = b.encodeValue(r, labels, set, view, i/views)
		} else {
			b.moves = b.state.AppendMoves(b.moves[:0])
			err = b.encodeMoves(r, labels, samples.Graded, view)
		}
		if err != nil {
			return err
		}
		if b.moveTables != nil {
			b.fillMoveBags(r, set)
		}
	}
	return nil
}

// movesPerRow bounds what a value network's move tables cost: they are small and soon learned,
// so of the positions that have so many moves only every other teaches them, and so on.
const movesPerRow = 48

// encodeValue takes the labels of a value network's row, which is the nth under its symmetry.
func (b *batch) encodeValue(r *row, labels []byte, set []uint64, view *permutation, nth int) error {
	outputs := b.net.Layers[1].Out
	b.encodeTargets(r, labels[:4*outputs])
	if b.values != nil {
		b.values.Read(set)
		for output := range outputs {
			b.valueBags.indices = b.values.AppendValue(b.valueBags.indices, output)
			b.valueBags.endBag()
		}
		b.valueBags.endRow()
	}
	r.outputs, r.slots = nil, nil
	played := labels[4*outputs:]
	if b.moveTables == nil || len(played) == 0 || rules.Move(binary.LittleEndian.Uint32(played)) == noChoice {
		return nil
	}
	if b.moves = b.state.AppendMoves(b.moves[:0]); nth%(1+len(b.moves)/movesPerRow) != 0 {
		return nil
	}
	return b.encodeMoves(r, played, false, view)
}

func (b *batch) fillMoveBags(r *row, set []uint64) {
	if len(r.outputs) > 0 {
		b.moveTables.Read(set)
	}
	for _, output := range r.outputs {
		b.moveBags.indices = b.moveTables.AppendMove(b.moveBags.indices, output)
		b.moveBags.endBag()
	}
	b.moveBags.endRow()
}

func (b *batch) encodeTargets(r *row, labels []byte) {
	start := len(b.targets)
	for ; len(labels) > 0; labels = labels[4:] {
		b.targets = append(b.targets, math.Float32frombits(binary.LittleEndian.Uint32(labels)))
	}
	r.targets = b.targets[start:]
}

// encodeMoves needs the position's moves to have been listed.
func (b *batch) encodeMoves(r *row, labels []byte, graded bool, view *permutation) error {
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
	for k, output := range r.outputs {
		if slotOf[output] = 0; view != nil {
			r.outputs[k] = view.outputs[output]
		}
	}
	return nil
}
