package pattern

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
)

// A Reader finds the entries that an encoder's features pick. It does not change once it is made.
//
// A window's cursor is where its entry begins in a plane of the weights. It is a sum over
// the window's places, so a change to one place moves it by a known step.
type Reader struct {
	*Tables
	mask    []uint64  // the features that are contents
	digits  []digit   // by feature
	touches [][]touch // by place, and then an empty list for no place
	placeOf []int32   // by policy output
	empty   []int32   // the cursors of an empty board
	steps   []int16   // as denseSteps has them
}

type digit struct{ place, value int32 }

// A touch is a place's part in a window.
type touch struct {
	window, slot uint16
	step         int32
}

var errBoard = errors.New("its pattern tables are those of another board")

// Check returns an error unless the tables fit an encoder's board.
func (t *Tables) Check(enc encode.Encoder) error {
	spatial, ok := enc.(encode.Spatial)
	if !ok {
		return errBoard
	}
	places := spatial.Places()
	if slices.ContainsFunc(t.Windows, func(window []int32) bool { return int(slices.Max(window)) >= len(places) }) ||
		len(places[0].Contents)+1 != t.Radix {
		return errBoard
	}
	return nil
}

// NewReader reads the features of an encoder that has passed Check. It returns nil for no tables.
func (t *Tables) NewReader(enc encode.Encoder) *Reader {
	if t == nil {
		return nil
	}
	shape, places := enc.Shape(), enc.(encode.Spatial).Places()
	r := &Reader{
		Tables: t, mask: make([]uint64, shape.Words()), digits: make([]digit, shape.Features),
		touches: make([][]touch, len(places)+1), placeOf: slices.Repeat([]int32{int32(len(places))}, shape.Outputs),
	}
	for p, place := range places {
		for i, feature := range place.Contents {
			r.mask[feature/64] |= 1 << (feature % 64)
			r.digits[feature] = digit{int32(p), int32(i + 1)}
		}
		for _, output := range place.Outputs {
			r.placeOf[output] = int32(p)
		}
	}
	for w, window := range t.Windows {
		r.empty = append(r.empty, t.starts[t.Tables[w]])
		for slot, place := range window {
			r.touches[place] = append(r.touches[place], touch{uint16(w), uint16(slot), int32(power(t.Radix, slot) * t.width(w))})
		}
	}
	r.steps = r.denseSteps()
	return r
}

func (r *Reader) phase(set []uint64) (phase int) {
	if len(r.Phases) == 0 {
		return 0
	}
	filled := 0
	for w, word := range set {
		filled += bits.OnesCount64(word & r.mask[w])
	}
	for _, from := range r.Phases {
		if filled >= int(from) {
			phase++
		}
	}
	return phase
}

// A Lookup lists the weights that whole positions pick, for training. It serves one goroutine.
type Lookup struct {
	*Reader
	dense   *dense // or nil
	cursors []int32
	first   int32 // of the weights of the position's phase
}

// NewLookup returns nil for no reader.
func (r *Reader) NewLookup() *Lookup {
	if r == nil {
		return nil
	}
	return &Lookup{Reader: r, dense: r.newDense(), cursors: make([]int32, len(r.empty))}
}

// Read takes the features of the next position.
func (l *Lookup) Read(set []uint64) {
	cursors := l.cursors
	if l.first = int32(l.phase(set) * l.Outputs * l.planeSize()); l.dense != nil {
		l.dense.setCursors(cursors, l.empty, set)
		return
	}
	copy(cursors, l.empty)
	for w, word := range set {
		for word &= l.mask[w]; word != 0; word &= word - 1 {
			d := l.digits[64*w+bits.TrailingZeros64(word)]
			for _, t := range l.touches[d.place] {
				cursors[t.window] += d.value * t.step
			}
		}
	}
}

// AppendValue appends the indices of the weights that value tables add to an output. An empty
// window adds nothing: most windows of a wide game are, and the network has a bias.
func (l *Lookup) AppendValue(indices []int32, output int) []int32 {
	n, first := len(indices), l.first+int32(output*l.planeSize())
	indices = slices.Grow(indices, len(l.cursors))[:n+len(l.cursors)]
	for w, empty := range l.empty {
		cursor := l.cursors[w]
		indices[n] = first + cursor
		n += int(uint32(empty-cursor) >> 31) // a branch would be mispredicted
	}
	return indices[:n]
}

// AppendMove appends the indices of the weights that move tables add to a policy output.
func (l *Lookup) AppendMove(indices []int32, output int32) []int32 {
	touches, n := l.touches[l.placeOf[output]], len(indices)
	indices = slices.Grow(indices, len(touches))[:n+len(touches)]
	to, cursors := indices[n:][:len(touches)], l.cursors
	for i, t := range touches {
		to[i] = cursors[t.window] + int32(t.slot)
	}
	return indices
}
