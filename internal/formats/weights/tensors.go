package weights

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/kingmaker/kingmaker/internal/neural/tensors"
)

// maxLayers is more than any network may have, and keeps the search for their order short.
const maxLayers = 6

// A layer is a pair of tensors, with a row of weights for each output, one phase after another.
type layer struct {
	weightName, biasName string
	phases, out, in      int
	weights, biases      []float32
}

// readLayers returns a file's layers in the order of their names.
func readLayers(content []byte) (layers []layer, err error) {
	file, err := deserialize(content)
	if err != nil {
		return nil, err
	}
	names := file.Names()
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(padNumbers(a), padNumbers(b)) })
	for _, name := range names {
		if strings.HasPrefix(name, "patterns.") {
			return nil, fmt.Errorf("the tensor %q holds pattern tables, which cannot be imported: without them the layers are a far weaker network", name)
		}
		if prefix, isWeight := strings.CutSuffix(name, "weight"); isWeight {
			l, err := readLayer(file, name, prefix+"bias")
			if err != nil {
				return nil, err
			}
			layers = append(layers, l)
		} else if prefix, isBias := strings.CutSuffix(name, "bias"); !isBias || !slices.Contains(names, prefix+"weight") {
			return nil, fmt.Errorf("the tensor %q is no part of a linear layer, whose tensors are NAME.weight and NAME.bias", name)
		}
	}
	if len(layers) == 0 || len(layers) > maxLayers {
		return nil, fmt.Errorf("it holds %d layers, and a network has 2 to 5", len(layers))
	}
	return layers, nil
}

func deserialize(content []byte) (file safetensors.SafeTensors, err error) {
	defer func() {
		if recover() != nil { // the library trusts some lengths in the header
			err = errors.New("its header is damaged")
		}
	}()
	if bytes.HasPrefix(content, []byte("PK\x03\x04")) {
		return file, errors.New("it is a zip archive, as torch.save writes: save the state dict with safetensors.torch.save_file")
	}
	if file, err = safetensors.Deserialize(content); err != nil {
		err = fmt.Errorf("it is no safetensors file, or is cut off (%w)", err)
	}
	return file, err
}

// readLayer gives a layer without a bias one of zeros.
func readLayer(file safetensors.SafeTensors, weightName, biasName string) (l layer, err error) {
	l = layer{weightName: weightName, biasName: biasName, phases: 1}
	weight, _ := file.Tensor(weightName)
	shape := weight.Shape()
	if l.weights, err = floats(weightName, weight); err != nil {
		return l, err
	}
	if len(shape) < 2 || len(shape) > 3 || len(l.weights) == 0 {
		return l, fmt.Errorf("%s has the shape %v, and a linear layer's weight has [outputs, inputs]", weightName, shape)
	}
	if len(shape) == 3 {
		l.phases = int(shape[0])
	}
	l.out, l.in = int(shape[len(shape)-2]), int(shape[len(shape)-1])
	bias, found := file.Tensor(biasName)
	if !found {
		l.biases = make([]float32, l.phases*l.out)
		return l, nil
	}
	if want := shape[:len(shape)-1]; !slices.Equal(bias.Shape(), want) {
		return l, fmt.Errorf("%s has the shape %v, and beside a weight of %v it must have %v", biasName, bias.Shape(), shape, want)
	}
	l.biases, err = floats(biasName, bias)
	return l, err
}

func floats(name string, tensor safetensors.TensorView) ([]float32, error) {
	values, ok := tensors.Floats(tensor)
	if !ok {
		return nil, fmt.Errorf("%s holds %v, and must hold F16, F32 or F64: in PyTorch, save model.float().state_dict()", name, tensor.DType())
	}
	return values, nil
}
