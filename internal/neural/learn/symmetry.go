package learn

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
)

// A permutation is a symmetry of the board, as it moves the features and the policy outputs.
type permutation struct{ features, outputs []int32 }

func permutationsOf(enc encode.Encoder) (all []permutation) {
	spatial, ok := enc.(encode.Spatial)
	if !ok {
		return nil
	}
	places := spatial.Places()
	for _, symmetry := range spatial.Symmetries() {
		p := permutation{kernel.Indices(enc.Shape().Features), kernel.Indices(enc.Shape().Outputs)}
		for i, from := range places {
			to := places[symmetry.Places[i]]
			pair(p.features, from.Contents, to.Contents)
			pair(p.features, from.Features, to.Features)
			pair(p.outputs, from.Outputs, to.Outputs)
		}
		all = append(all, p)
	}
	return all
}

func pair(images []int32, from, to []int) {
	for i, number := range from {
		images[number] = int32(to[i])
	}
}

// apply overwrites image with the image of a set of features.
func (p *permutation) apply(image, set []uint64) {
	clear(image)
	for w, word := range set {
		for ; word != 0; word &= word - 1 {
			feature := uint32(p.features[64*w+bits.TrailingZeros64(word)])
			image[feature/64] |= 1 << (feature % 64)
		}
	}
}
