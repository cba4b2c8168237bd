package pattern

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
)

// A point is a place's steps along the two axes of a lattice.
type point struct{ i, j int }

func (p point) plus(q point) point  { return point{p.i + q.i, p.j + q.j} }
func (p point) minus(q point) point { return point{p.i - q.i, p.j - q.j} }
func (p point) times(n int) point   { return point{p.i * n, p.j * n} }

// A lattice is a board whose places lie on a regular grid, which may have gaps.
type lattice struct {
	points []point // by place
	places map[point]int32
	// steps lead to a place's nearest neighbours, one for each pair of opposites, and lines along its lines.
	steps, lines []point
}

// slack is how far a place may lie from where it should, as a share of the distance between neighbours.
const slack = 0.1

// latticeOf finds the grid of squares or hexagons that the places lie on, if there is one.
// Dark squares are a grid of squares that is turned by 45°.
func latticeOf(places []encode.Place) (l lattice, ok bool) {
	u := shortest(places, func(vector) bool { return true })
	v := shortest(places, func(v vector) bool { return math.Abs(u.cross(v)) > slack*u.dot(u) })
	switch {
	case u == vector{}:
		return l, false
	case v == vector{}: // a single row
		v = vector{-u.y, u.x}
	case u.dot(v) < 0:
		v = vector{-v.x, -v.y}
	}
	l = lattice{places: map[point]int32{}, steps: []point{{1, 0}, {0, 1}}, lines: []point{{1, 0}, {0, 1}, {1, -1}, {1, 1}}}
	if u.dot(v) > u.dot(u)/4 { // the axes meet at nearer 60° than 90°
		l.steps, l.lines = l.lines[:3], l.lines[:3]
	}
	for p, place := range places {
		offset := between(places[0], place)
		i, j := offset.cross(v)/u.cross(v), u.cross(offset)/u.cross(v)
		at := point{int(math.Round(i)), int(math.Round(j))}
		if _, taken := l.places[at]; taken || math.Abs(i-float64(at.i)) > slack || math.Abs(j-float64(at.j)) > slack {
			return l, false
		}
		l.points, l.places[at] = append(l.points, at), int32(p)
	}
	return l, true
}

type vector struct{ x, y float64 }

func between(from, to encode.Place) vector { return vector{to.X - from.X, to.Y - from.Y} }

func (u vector) dot(v vector) float64   { return u.x*v.x + u.y*v.y }
func (u vector) cross(v vector) float64 { return u.x*v.y - u.y*v.x }

// shortest is the first of the shortest vectors between two places that is allowed, or zero.
func shortest(places []encode.Place, allowed func(vector) bool) (best vector) {
	for p, from := range places {
		for _, to := range places[p+1:] {
			if v := between(from, to); v != (vector{}) && allowed(v) && (best == vector{} || v.dot(v) < (1-slack)*best.dot(best)) {
				best = v
			}
		}
	}
	return best
}

// runs are all the runs of so many places along the lattice's lines, and the shorter lines whole.
func (l lattice) runs(length int) (windows [][]int32) {
	for _, step := range l.lines {
		across := func(place int32) int { return l.points[place].i*step.j - l.points[place].j*step.i }
		along := func(place int32) int { return l.points[place].i*step.i + l.points[place].j*step.j }
		rest := kernel.Indices(len(l.points))
		slices.SortFunc(rest, func(a, b int32) int { return cmp.Or(across(a)-across(b), along(a)-along(b)) })
		for len(rest) > 0 {
			n := 1
			for n < len(rest) && across(rest[n]) == across(rest[0]) {
				n++
			}
			for from := 0; from == 0 || from+length <= n; from++ {
				windows = append(windows, rest[from:min(from+length, n)])
			}
			rest = rest[n:]
		}
	}
	return windows
}

// blocks are the most compact shapes of at most so many places, wherever they meet the board.
func (l lattice) blocks(size int) (windows [][]int32) {
	for _, shape := range l.shapes(size) {
		tried := map[point]bool{}
		for _, inside := range shape {
			for _, at := range l.points {
				if origin := at.minus(inside); !tried[origin] {
					tried[origin], windows = true, append(windows, l.clip(shape, origin))
				}
			}
		}
	}
	return windows
}

func (l lattice) shapes(size int) (shapes [][]point) {
	if len(l.steps) == 3 && size >= 7 { // a hexagon and its ring
		return [][]point{{{0, 0}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}}
	}
	long, short := size/2, 2
	for _, u := range l.steps {
		for _, v := range l.steps {
			if u == v || long < 2 {
				continue
			}
			var shape []point
			for k := range long * short {
				shape = append(shape, u.times(k%long).plus(v.times(k/long)))
			}
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

// clip is those places of a shape that are on the board.
func (l lattice) clip(shape []point, origin point) (window []int32) {
	for _, offset := range shape {
		if place, found := l.places[origin.plus(offset)]; found {
			window = append(window, place)
		}
	}
	return window
}

// edges says which neighbours a window's places lack.
func (l lattice) edges(window []int32) string {
	var missing []bool
	for _, place := range window {
		for _, step := range l.steps {
			_, ahead := l.places[l.points[place].plus(step)]
			_, behind := l.places[l.points[place].minus(step)]
			missing = append(missing, !ahead, !behind)
		}
	}
	return fmt.Sprint(missing)
}

// neighbourhoods are the windows of a board that is no lattice: each place with its nearest.
func neighbourhoods(places []encode.Place, size int) (windows [][]int32) {
	for _, centre := range places {
		distance := func(place int32) float64 {
			v := between(centre, places[place])
			return math.Round(1000 * v.dot(v)) // so that every processor breaks ties alike
		}
		nearest := kernel.Indices(len(places))
		slices.SortStableFunc(nearest, func(a, b int32) int { return cmp.Compare(distance(a), distance(b)) })
		windows = append(windows, nearest[:min(size, len(nearest))])
	}
	return windows
}
