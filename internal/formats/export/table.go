package export

import (
	"context"
	"slices"
	"strconv"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A sample is one row of a table: a move, as a network sees it.
type sample struct {
	datasets.Row
	game           datasets.Game
	position, move string
	// legal holds the outputs of each legal move, and target says which was played.
	legal  [][]int32
	target int
	// phase says which of the network's sets of outputs holds.
	phase int
	// numbers are the seats' results, counted from the mover, and then the inputs.
	numbers []float32
}

// A table turns the rows of a dataset into samples for one kind of network.
type table struct {
	Dataset
	inputs  mlp.Inputs
	phaser  encode.Phaser // or nil
	results int           // two seats need only the mover's

	sample
	state rules.State
	moves []rules.Move
	set   []uint64
	index []int32
	value []float32
}

func (d Dataset) newTable() (*table, error) {
	if d.Kind == nn.ValueKind && slices.ContainsFunc(d.Files, func(f datasets.File) bool { return f.Keep == datasets.Winners }) {
		return nil, d.require("a value network must see losers as well")
	}
	enc := d.Encoder
	t := &table{
		Dataset: d, inputs: mlp.PolicyInputs(enc), results: len(d.Game.Rules.Seats()),
		state: d.Game.Rules.Start(), set: make([]uint64, enc.Shape().Words()),
	}
	if d.Kind == nn.ValueKind {
		t.inputs = mlp.ValueInputs(enc)
		t.phaser, _ = enc.(encode.Phaser)
	}
	if t.results == 2 {
		t.results = 1
	}
	t.numbers = make([]float32, t.results+t.inputs.Count)
	return t, nil
}

// columns names the table's columns, which end with those of a sample's numbers.
func (t *table) columns() []string {
	names := []string{"game", "game_hash", "ply", "seat", "position", "move", "legal", "target", "target_index", "score", "phase", "result"}
	for after := 1; after < t.results; after++ {
		names = append(names, "result_"+strconv.Itoa(after))
	}
	for i := range t.inputs.Count {
		names = append(names, "x"+strconv.Itoa(i))
	}
	return names
}

// each hands write every sample in turn, in the same memory. A roll is no choice, so a policy gets none
// for it. A value network does, since that is where it is asked.
func (t *table) each(ctx context.Context, write func(*sample) error) (Totals, error) {
	var rows int64
	totals, err := t.eachGame(ctx, func(shard *datasets.Shard, game datasets.Game) error {
		for i := game.Start; i < game.End; i++ {
			if err := t.state.Unpack(shard.Position(i)); err != nil {
				return err
			}
			if t.Kind == nn.PolicyKind && rules.Rolling(t.state) {
				continue
			}
			rows++
			t.Row, t.game = shard.Row(i), game
			t.encodeMoves()
			t.encodeNumbers(shard.Seats)
			if err := write(&t.sample); err != nil {
				return err
			}
		}
		return nil
	})
	totals.Rows, totals.Encoding = rows, t.Encoder.Shape().Name
	return totals, err
}

func (t *table) encodeMoves() {
	t.moves = t.state.AppendMoves(t.moves[:0])
	t.move, t.target = t.Game.Rules.FormatMove(t.state, t.Move), slices.Index(t.moves, t.Move)
	t.position = t.Game.Rules.FormatPosition(t.state)
	t.legal = slices.Grow(t.legal[:0], len(t.moves))[:len(t.moves)]
	for i, m := range t.moves {
		t.legal[i] = t.Encoder.AppendOutputs(t.legal[i][:0], t.state, m)
	}
}

func (t *table) encodeNumbers(seats int) {
	clear(t.numbers)
	for after := range t.results {
		t.numbers[after] = t.game.Results[(int(t.Seat)+after)%seats]
	}
	if t.phaser != nil {
		t.phase = t.phaser.Phase(t.state)
	}
	t.Encoder.Features(t.set, t.state)
	t.index, t.value = t.inputs.Append(t.index[:0], t.value[:0], t.set)
	for i, input := range t.index {
		t.numbers[t.results+int(input)] += t.value[i]
	}
}
