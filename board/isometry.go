package board

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
)

// isometries are the turns and mirrors that bring every cell onto a cell, beginning with the one
// that moves nothing. Whether the rules respect them is another matter.
func (l *Layout) isometries() []encode.Symmetry {
	const near = 0.05
	found := []encode.Symmetry{{Name: "no turn", Places: identity(len(l.Cells))}}
	if len(l.Cells) < 2 {
		return found
	}
	points, centre := make([]complex128, len(l.Cells)), 0i
	for i, cell := range l.Cells {
		points[i] = complex(cell.X, cell.Y)
		centre += points[i] / complex(float64(len(points)), 0)
	}
	for i := range points {
		points[i] -= centre
	}
	try := func(name string, move func(complex128) complex128) {
		places := make([]int, len(points))
		for i, p := range points {
			to := move(p)
			places[i] = slices.IndexFunc(points, func(q complex128) bool { return math.Abs(real(q-to)) < near && math.Abs(imag(q-to)) < near })
			if places[i] < 0 || slices.Contains(places[:i], places[i]) {
				return
			}
		}
		if indexOf(found, places) < 0 {
			found = append(found, encode.Symmetry{Name: name, Places: places})
		}
	}
	// The farthest cell can go only to one that is as far.
	farthest := slices.MaxFunc(points, func(p, q complex128) int { return cmp.Compare(cmplx.Abs(p), cmplx.Abs(q)) })
	degrees := func(z complex128) int { return (int(math.Round(cmplx.Phase(z)*180/math.Pi)) + 360) % 360 }
	rim := slices.DeleteFunc(slices.Clone(points), func(p complex128) bool { return cmplx.Abs(p) < max(near, cmplx.Abs(farthest)-near) })
	for _, to := range rim {
		turn := to / farthest
		try(fmt.Sprintf("a turn by %d°", degrees(turn)), func(p complex128) complex128 { return p * turn })
	}
	for _, to := range rim {
		turn := to / cmplx.Conj(farthest)
		try(fmt.Sprintf("a mirror along %d°", (360-degrees(turn))%360/2), func(p complex128) complex128 { return cmplx.Conj(p) * turn })
	}
	return found
}

func identity(cells int) []int {
	places := make([]int, cells)
	for i := range places {
		places[i] = i
	}
	return places
}

// compose moves the cells by one permutation, and then by another.
func compose(first, then []int) []int {
	places := make([]int, len(first))
	for i, place := range first {
		places[i] = then[place]
	}
	return places
}

func inverse(places []int) []int {
	back := make([]int, len(places))
	for i, place := range places {
		back[place] = i
	}
	return back
}

func indexOf(symmetries []encode.Symmetry, places []int) int {
	return slices.IndexFunc(symmetries, func(s encode.Symmetry) bool { return slices.Equal(s.Places, places) })
}
