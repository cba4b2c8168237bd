package nn

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nlpodyssey/safetensors"

	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
)

// Each set of pattern tables is a tensor of 16-bit integers, and has its plan as JSON in the
// metadata, both under one name.
const valuesName, movesName = "patterns.values", "patterns.moves"

// storedPatterns are one set of pattern tables, as a file holds them.
type storedPatterns struct {
	name          string
	plan, weights []byte
}

func storePatterns(net *mlp.Net) (stored []storedPatterns) {
	for i, tables := range []*pattern.Tables{net.Values, net.Moves} {
		if tables == nil {
			continue
		}
		plan, _ := json.Marshal(tables.Plan) // it is all numbers
		weights, _ := binary.Append(nil, binary.LittleEndian, tables.Integers())
		stored = append(stored, storedPatterns{[]string{valuesName, movesName}[i], plan, weights})
	}
	return stored
}

func readAllPatterns(net *mlp.Net, file safetensors.SafeTensors, metadata map[string]string) (err error) {
	if net.Values, err = readPatterns(file, valuesName, metadata[valuesName]); err != nil {
		return err
	}
	if net.Moves, err = readPatterns(file, movesName, metadata[movesName]); err != nil {
		return err
	}
	if net.Values != nil && (!net.Value || net.Values.Outputs != net.Layers[len(net.Layers)-1].Out) ||
		net.Moves != nil && net.Moves.Outputs != 0 || len(net.Tables()) > 0 && net.Phases() > 1 {
		return errors.New("the model's pattern tables do not fit its layers")
	}
	return nil
}

func readPatterns(file safetensors.SafeTensors, name, planText string) (*pattern.Tables, error) {
	if planText == "" {
		return nil, nil
	}
	view, ok := file.Tensor(name)
	if !ok || view.DType() != safetensors.I16 {
		return nil, fmt.Errorf("the model lacks the I16 tensor %s", name)
	}
	var plan pattern.Plan
	if err := json.Unmarshal([]byte(planText), &plan); err != nil {
		return nil, fmt.Errorf("the model's %s is damaged: its plan cannot be read", name)
	}
	integers := make([]int16, len(view.Data())/2)
	tables, err := pattern.New(plan, len(integers))
	if err == nil && len(tables.Weights) != len(integers) {
		err = errors.New("its plan is smaller than its weights")
	}
	if err == nil {
		_, err = binary.Decode(view.Data(), binary.LittleEndian, integers)
	}
	if err != nil {
		return nil, fmt.Errorf("the model's %s is damaged: %w", name, err)
	}
	tables.SetIntegers(integers)
	return tables, nil
}
