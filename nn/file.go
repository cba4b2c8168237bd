package nn

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/neural/tensors"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

const (
	formatName     = "kingmaker-model"
	trainingPrefix = "training."
	maxFileSize    = 256 << 20
)

// A model is written in the oldest format version that can hold it. Version 2 allows
// several hidden layers, and version 3 pattern tables and weights of 16 bits.
const oldestVersion, deepVersion, newestVersion = 1, 2, 3

func versionFor(net *mlp.Net) int {
	switch {
	case len(net.Tables()) > 0 || weightType(net) == safetensors.F16:
		return newestVersion
	case len(net.Layers) > 2:
		return deepVersion
	}
	return oldestVersion
}

// weightType is the narrower of F16 and F32 that holds all the layers' weights exactly. Biases are always F32.
func weightType(net *mlp.Net) safetensors.DType {
	for phase := range net.Phases() {
		for _, layer := range net.Phase(phase).Layers {
			if !tensors.AreHalves(layer.Weights()) {
				return safetensors.F32
			}
		}
	}
	return safetensors.F16
}

// Load reads and verifies a model file.
func Load(path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the model: %w", err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: not a Kingmaker model, which has at most %d MB", path, maxFileSize>>20)
	}
	content, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return nil, fmt.Errorf("cannot read the model: %w", err)
	}
	n := new(Network)
	if err := n.UnmarshalBinary(content); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}

// Save writes a model file, replacing an earlier one only once it is whole.
func (n *Network) Save(path string) error {
	content, err := n.MarshalBinary()
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return atomicfile.WriteBytes(path, content)
}

// Checksum is the SHA-256 of the file's tensors as 32-bit floats, layer by layer
// with the weights before the biases, and then of each set of pattern tables, after its plan.
func (n *Network) Checksum() string {
	sum := sha256.New()
	for i := range n.layers().Layers {
		weights, biases := layerTensors(n.layers(), i)
		sum.Write(tensors.Bytes(weights, safetensors.F32))
		sum.Write(tensors.Bytes(biases, safetensors.F32))
	}
	for _, stored := range storePatterns(n.layers()) {
		sum.Write(stored.plan)
		sum.Write(stored.weights)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// layerTensors returns a layer as PyTorch lays it out, with a row for each output, and
// one phase after another.
func layerTensors(net *mlp.Net, i int) (weights, biases []float32) {
	weights = make([]float32, 0, len(net.Layers[i].Params))
	for phase := range net.Phases() {
		layer := net.Phase(phase).Layers[i]
		matrix := layer.Weights()
		if i == 0 {
			matrix = transpose(matrix, layer.In)
		}
		weights, biases = append(weights, matrix...), append(biases, layer.Biases()...)
	}
	return weights, biases
}

// tensorShape puts the phases before a tensor's own sizes, if there are several.
func tensorShape(phases int, sizes ...int) (shape []uint64) {
	if phases > 1 {
		shape = append(shape, uint64(phases))
	}
	for _, size := range sizes {
		shape = append(shape, uint64(size))
	}
	return shape
}

func tensorNames(layer int) (weight, bias string) {
	return fmt.Sprintf("layer%d.weight", layer), fmt.Sprintf("layer%d.bias", layer)
}

// MarshalBinary returns the network as a safetensors file.
func (n *Network) MarshalBinary() ([]byte, error) {
	net := n.layers()
	if len(net.Layers) == 0 {
		return nil, errNoWeights
	}
	if err := checkFinite(net); err != nil {
		return nil, err
	}
	views, as := map[string]safetensors.TensorView{}, weightType(net)
	for i, layer := range net.Layers {
		weights, biases := layerTensors(net, i)
		weightName, biasName := tensorNames(i)
		var weightErr, biasErr error
		views[weightName], weightErr = safetensors.NewTensorView(as, tensorShape(net.Phases(), layer.Out, layer.In), tensors.Bytes(weights, as))
		views[biasName], biasErr = safetensors.NewTensorView(safetensors.F32, tensorShape(net.Phases(), layer.Out), tensors.Bytes(biases, safetensors.F32))
		if err := errors.Join(weightErr, biasErr); err != nil {
			return nil, err
		}
	}
	sizes, err := json.Marshal(n.Sizes())
	if err != nil {
		return nil, err
	}
	metadata := map[string]string{
		"format": formatName, "version": strconv.Itoa(versionFor(net)),
		"kind": string(n.Kind), "game": n.Game, "encoding": n.Encoding,
		"layers": string(sizes), "phases": strconv.Itoa(net.Phases()), "sha256": n.Checksum(),
	}
	for _, stored := range storePatterns(net) {
		metadata[stored.name] = string(stored.plan)
		if views[stored.name], err = safetensors.NewTensorView(safetensors.I16, tensorShape(1, len(stored.weights)/2), stored.weights); err != nil {
			return nil, err
		}
	}
	for key, value := range n.Training {
		metadata[trainingPrefix+key] = value
	}
	return safetensors.Serialize(views, metadata)
}

// UnmarshalBinary reads and verifies the content of a model file. After an error the
// network is as it was.
func (n *Network) UnmarshalBinary(content []byte) (err error) {
	defer func() {
		if recover() != nil { // the library trusts some lengths in the header
			err = errors.New("the model's header is damaged")
		}
	}()
	if len(content) < 9 || content[8] != '{' {
		return errors.New("not a model: it is no safetensors file")
	}
	_, header, err := safetensors.ReadMetadata(content)
	if err != nil {
		return fmt.Errorf("the model is cut off or damaged (%w)", err)
	}
	metadata := header.Metadata()
	if metadata["format"] != formatName {
		return errors.New("not a Kingmaker model: another program wrote this safetensors file")
	}
	version, err := strconv.Atoi(metadata["version"])
	if err != nil || version < oldestVersion || version > newestVersion {
		return fmt.Errorf("the model has format version %.20q, and this program reads up to version %d: upgrade Kingmaker", metadata["version"], newestVersion)
	}
	read := Network{Kind: Kind(metadata["kind"]), Game: metadata["game"], Encoding: metadata["encoding"], Training: map[string]string{}}
	if read.Kind != PolicyKind && read.Kind != ValueKind {
		return fmt.Errorf("the model's kind is %.20q, and this program knows policy and value", read.Kind)
	}
	for key, value := range metadata {
		if name, ok := strings.CutPrefix(key, trainingPrefix); ok {
			read.Training[name] = value
		}
	}
	net := read.layers()
	net.Value = read.Kind == ValueKind
	file, err := safetensors.Deserialize(content)
	if err != nil {
		return fmt.Errorf("the model is cut off or damaged (%w)", err)
	}
	if err := readLayers(net, file, metadata["layers"], cmp.Or(metadata["phases"], "1"), version >= deepVersion); err != nil {
		return err
	}
	if err := readAllPatterns(net, file, metadata); err != nil {
		return err
	}
	if err := checkFinite(net); err != nil {
		return err
	}
	if read.Checksum() != metadata["sha256"] {
		return errors.New("the model is damaged: its weights fail their checksum")
	}
	*n = read
	return nil
}

func readLayers(net *mlp.Net, file safetensors.SafeTensors, sizesText, phasesText string, deep bool) error {
	var sizes []int
	if err := json.Unmarshal([]byte(sizesText), &sizes); err != nil || len(sizes) < 3 || len(sizes) > 2+maxPolicyLayers || len(sizes) > 3 && !deep {
		return fmt.Errorf("the model's layer sizes, %.40q, are not those of inputs, hidden units and outputs", sizesText)
	}
	phases, err := strconv.Atoi(phasesText)
	if err != nil || phases < 1 {
		return fmt.Errorf("the model's number of phases, %.40q, is damaged", phasesText)
	}
	for i, out := range sizes[1:] {
		weightName, biasName := tensorNames(i)
		weights, err := readTensor(file, weightName, tensorShape(phases, out, sizes[i]))
		if err != nil {
			return err
		}
		biases, err := readTensor(file, biasName, tensorShape(phases, out))
		if err != nil {
			return err
		}
		layer := mlp.Layer{In: sizes[i], Out: out, Params: make([]float32, 0, len(weights)+len(biases))}
		for phase := range phases {
			matrix := weights[phase*out*layer.In:][:out*layer.In]
			if i == 0 {
				matrix = transpose(matrix, out)
			}
			layer.Params = append(append(layer.Params, matrix...), biases[phase*out:][:out]...)
		}
		layer.Params = aligned(layer.Params)
		net.Layers = append(net.Layers, layer)
	}
	return nil
}

func readTensor(file safetensors.SafeTensors, name string, shape []uint64) ([]float32, error) {
	view, ok := file.Tensor(name)
	if !ok {
		return nil, fmt.Errorf("the model lacks the tensor %s", name)
	}
	values, _ := tensors.Floats(view)
	if len(values) == 0 || !slices.Equal(view.Shape(), shape) {
		return nil, fmt.Errorf("the model's tensor %s is %v %v, not floats %v", name, view.DType(), view.Shape(), shape)
	}
	return values, nil
}

func checkFinite(net *mlp.Net) error {
	for i, layer := range net.Layers {
		for _, weight := range layer.Params {
			if math.IsNaN(float64(weight)) || math.IsInf(float64(weight), 0) {
				return fmt.Errorf("layer %d of the model has a non-finite weight", i)
			}
		}
	}
	return nil
}

func transpose(matrix []float32, rows int) []float32 {
	out, columns := make([]float32, len(matrix)), len(matrix)/rows
	for row := range rows {
		for column, value := range matrix[row*columns:][:columns] {
			out[column*rows+row] = value
		}
	}
	return out
}
