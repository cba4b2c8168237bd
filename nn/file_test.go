package nn

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
)

func TestFileRoundTrip(t *testing.T) {
	for _, kind := range []Kind{PolicyKind, ValueKind} {
		net, path := gametest.Must(New(kind, game, enc, []int{20}, 1)), t.TempDir()+"/new folder/model.safetensors"
		for i := range net.layers().Layers[0].Params {
			net.layers().Layers[0].Params[i] += float32(i) // so that the phases differ
		}
		net.Training = map[string]string{"note": `"é"`}
		if err := net.Save(path); err != nil {
			t.Fatal(err)
		}
		if loaded := gametest.Must(Load(path)); !reflect.DeepEqual(loaded, net) {
			t.Errorf("the %s network changed in its file", kind)
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	good := gametest.Must(gametest.Must(New(PolicyKind, game, enc, []int{4}, 1)).MarshalBinary())
	edit := func(from, to string) []byte { return bytes.Replace(good, []byte(from), []byte(to), 1) }
	tail := func(last ...byte) []byte { return append(bytes.Clone(good[:len(good)-4]), last...) }
	for cause, content := range map[string][]byte{
		"no safetensors":   []byte("PAR1 and so on"),
		"cut off":          tail(),
		"checksum":         tail(0, 0, 0x80, 0x3f),
		"non-finite":       tail(0, 0, 0xc0, 0x7f),
		"another program":  edit(formatName, "elsewhere-model"),
		"upgrade":          edit(`"version":"1"`, `"version":"4"`),
		"lacks the":        edit("layer1.bias", "layer7.bias"),
		"hidden units and": edit(`"[32,4,128]"`, `"[32,4,1,8]"`),
		"number of phases": edit(`"phases":"1"`, `"phases":"0"`),
		"knows policy and": edit(`"kind":"policy"`, `"kind":"oracle"`),
		"not floats":       edit(`"[32,4,128]"`, `"[32,5,128]"`),
	} {
		var net Network
		if err := net.UnmarshalBinary(content); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		if !reflect.DeepEqual(net, Network{}) {
			t.Errorf("%s: a part of the file is kept", cause)
		}
	}
}

func TestANetworkWithoutWeightsIsRefused(t *testing.T) {
	_, err := new(Network).MarshalBinary()
	if _, playErr := NewValue(new(Network), game, enc); !errors.Is(err, errNoWeights) || !errors.Is(playErr, errNoWeights) {
		t.Errorf("got %v and %v", err, playErr)
	}
}

// sealed joins a header and tensors into a file, with their checksum in place of SUM.
func sealed(header string, tensors []byte) []byte {
	var offsets map[string]struct {
		Span [2]uint32 `json:"data_offsets"`
	}
	_ = json.Unmarshal([]byte(header), &offsets) // a broken header is for the loader to find
	sum := sha256.New()
	for _, name := range []string{"layer0.weight", "layer0.bias", "layer1.weight", "layer1.bias"} {
		if span := offsets[name].Span; span[0] <= span[1] && int64(span[1]) <= int64(len(tensors)) {
			sum.Write(tensors[span[0]:span[1]])
		}
	}
	header = strings.Replace(header, "SUM", hex.EncodeToString(sum.Sum(nil)), 1)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), tensors)
}

// FuzzFile changes the header and the weights apart, so that their lengths and the
// checksum do not stop it. What loads must survive saving, and what fits the game must play.
func FuzzFile(f *testing.F) {
	for _, kind := range []Kind{PolicyKind, ValueKind} {
		net := gametest.Must(New(kind, game, enc, []int{1}, 1))
		net.Training = map[string]string{"seed": "1"}
		content := gametest.Must(net.MarshalBinary())
		end := 8 + binary.LittleEndian.Uint64(content)
		header := strings.Replace(string(content[8:end]), net.Checksum(), "SUM", 1)
		if !bytes.Equal(sealed(header, content[end:]), content) {
			f.Fatal("sealing does not give the file back")
		}
		f.Add(header, content[end:])
	}
	s := game.Start()
	f.Fuzz(func(t *testing.T, header string, tensors []byte) {
		net, again := new(Network), new(Network)
		_ = again.UnmarshalBinary(tensors) // for the sake of the header's length
		if net.UnmarshalBinary(sealed(header, tensors)) != nil {
			return
		}
		if err := again.UnmarshalBinary(gametest.Must(net.MarshalBinary())); err != nil || !reflect.DeepEqual(again, net) {
			t.Fatalf("the network changes in its file: %v", err)
		}
		if policy, err := NewPolicy(net, game, enc); err == nil {
			if scores := policy.AppendScores(nil, s, s.AppendMoves(nil)); len(scores) != 7 {
				t.Errorf("%d scores for 7 moves", len(scores))
			}
		}
		if value, err := NewValue(net, game, enc); err == nil {
			if got, portable := value.Evaluate(s), value.newValue(kernel.Portable()).Evaluate(s); got != portable {
				t.Errorf("the evaluation is %d, and %d on the portable path", got, portable)
			}
		}
	})
}

func TestAHalvedValueNetworkPlaysTheSameFromHalfTheBytes(t *testing.T) {
	whole := gametest.Must(New(ValueKind, game, enc, []int{64}, 1))
	halved, read := whole.Clone(), new(Network)
	halved.layers().Halve()
	content := gametest.Must(halved.MarshalBinary())
	if err := read.UnmarshalBinary(content); err != nil || read.Checksum() != halved.Checksum() || !bytes.Contains(content, []byte(`"version":"3"`)) {
		t.Fatalf("the network changes in its file: %v", err)
	}
	if before := len(gametest.Must(whole.MarshalBinary())); len(content) > before*51/100 {
		t.Errorf("%d bytes have become %d", before, len(content))
	}
	before, after := gametest.Must(NewValue(whole, game, enc)), gametest.Must(NewValue(read, game, enc))
	for _, s := range gametest.RandomPositions(game, 500) {
		if want, got := before.Evaluate(s), after.Evaluate(s); got != want {
			t.Fatalf("%s is worth %d, and was worth %d", game.FormatPosition(s), got, want)
		}
	}
}
