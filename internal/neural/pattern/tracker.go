package pattern

import (
	"math/bits"
	"slices"
)

// A tracker keeps the cursors of the last position that it saw. In a search the next one
// differs in a few places, and neither the search nor the rules need to say which.
type tracker struct {
	*Reader
	seen    []uint64
	cursors []int32
	changed []int32 // places
	change  []int32 // by place: what its digit has gained, until that is taken
}

func (r *Reader) newTracker() tracker {
	places := len(r.touches)
	return tracker{r, make([]uint64, len(r.mask)), slices.Clone(r.empty), make([]int32, 0, places), make([]int32, places)}
}

// compare lists the places that differ in a position. The caller must take each one's change.
func (t *tracker) compare(set []uint64) []int32 {
	changed, seen := t.changed, t.seen[:len(set)]
	for w, mask := range t.mask[:len(set)] {
		word := set[w] & mask
		for rest := word ^ seen[w]; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			d := t.digits[64*w+bit]
			if t.change[d.place] == 0 {
				changed = append(changed, d.place)
			}
			t.change[d.place] += d.value * (int32(word>>bit&1)*2 - 1)
		}
		seen[w] = word
	}
	return changed
}

func (t *tracker) take(place int32) (change int32) {
	change, t.change[place] = t.change[place], 0
	return change
}

// Played is tables in the integers that they are played by. It does not change once it is made.
type Played struct {
	*Reader
	weights []int16
}

// Play returns nil for no reader.
func (r *Reader) Play() *Played {
	if r == nil {
		return nil
	}
	p := &Played{r, r.Integers()}
	for plane := range r.planes() {
		for _, start := range r.starts[:len(r.starts)-1] {
			if r.Outputs > 0 {
				p.weights[plane*r.planeSize()+int(start)] = 0 // an empty window adds nothing
			}
		}
	}
	return p
}

// Sums adds up value tables, for the positions of one mover. It serves one goroutine.
type Sums struct {
	*Reader
	dense  *dense // unless nil, it serves in place of the planes' trackers
	planes []sum
}

type sum struct {
	tracker
	weights []int16
	total   int32
}

// NewSums begins with an empty board. Whether a move changes many places changes only the speed.
func (p *Played) NewSums(sweeping bool) *Sums {
	s := &Sums{Reader: p.Reader}
	if sweeping {
		s.dense = p.newDense()
	}
	for weights := range slices.Chunk(p.weights, p.planeSize()) {
		s.planes = append(s.planes, sum{tracker: p.newTracker(), weights: weights})
	}
	return s
}

// AddTo adds the tables' sum for a position to each output, in which a logit is 2^outputBits.
func (s *Sums) AddTo(outputs []int32, set []uint64, outputBits uint) {
	planes := s.planes[s.phase(set)*len(outputs):]
	for i := range outputs {
		var total int32
		if s.dense != nil {
			total = addUp(planes[i].weights, s.empty, s.dense.read(set))
		} else {
			total = planes[i].update(set)
		}
		outputs[i] += (total>>(Bits-1-outputBits) + 1) >> 1
	}
}

func (s *sum) update(set []uint64) int32 {
	for _, place := range s.compare(set) {
		s.total += moveCursors(s.cursors, s.touches[place], s.take(place), s.weights)
	}
	return s.total
}

// moveCursors is a function of its own so that all that it uses stays in registers.
//
//go:noinline
func moveCursors(cursors []int32, touches []touch, change int32, weights []int16) (gain int32) {
	for _, t := range touches {
		before := cursors[t.window]
		after := before + change*t.step
		cursors[t.window] = after
		gain += int32(weights[after]) - int32(weights[before])
	}
	return gain
}

// Scores adds up move tables, for the positions of one mover. It serves one goroutine.
type Scores struct {
	tracker
	weights []int16
	// totals has every place's score if the game is wide, where to keep them all up to date
	// costs less than to add up those of the legal moves.
	totals []int32
	dense  *dense // unless nil, it serves in place of the tracker
}

// NewScores begins with an empty board. Whether the game is wide changes only the speed.
func (p *Played) NewScores(wide bool) *Scores {
	s := &Scores{tracker: p.newTracker(), weights: p.weights}
	if wide {
		for place := range s.touches {
			s.totals = append(s.totals, s.addUp(int32(place)))
		}
	} else {
		s.dense = p.newDense()
	}
	return s
}

// Read takes the features of the next position.
func (s *Scores) Read(set []uint64) {
	cursors := s.cursors
	if s.dense != nil {
		s.dense.setCursors(cursors, s.empty, set)
		return
	}
	for _, place := range s.compare(set) {
		change := s.take(place)
		for _, t := range s.touches[place] {
			before := cursors[t.window]
			after := before + change*t.step
			cursors[t.window] = after
			if s.totals != nil {
				exchange(s.totals, s.Windows[t.window], s.weights[after:], s.weights[before:])
			}
		}
	}
}

func exchange(totals, places []int32, after, before []int16) {
	after, before = after[:len(places)], before[:len(places)]
	for slot, place := range places {
		totals[place] += int32(after[slot]) - int32(before[slot])
	}
}

// PlaceOf is the place of a policy output, or [Reader.Nowhere].
func (r *Reader) PlaceOf(output int32) int32 { return r.placeOf[output] }

// Nowhere is the place of a move such as a pass. Its score is 0.
func (r *Reader) Nowhere() int32 { return int32(len(r.touches) - 1) }

// Of is the score of a place, in 2^−[Bits] logits.
func (s *Scores) Of(place int32) int32 {
	if s.totals != nil {
		return s.totals[place]
	}
	return s.addUp(place)
}

func (s *Scores) addUp(place int32) (total int32) {
	cursors, weights := s.cursors, s.weights
	for _, t := range s.touches[place] {
		total += int32(weights[cursors[t.window]+int32(t.slot)])
	}
	return total
}
