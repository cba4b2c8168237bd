// Package worth finds what a judge of positions takes each piece to be worth. It fits the judge's
// opinions of many positions by a sum over the pieces on the board, by least squares. That needs only
// a [board.Layout], and no position that a game could not reach.
package worth

import (
	"errors"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// ridge draws a cell towards the mean of its kind, as so many positions would.
	ridge = 16
	// fewest is how many positions must show something before it is given a worth.
	fewest = 30
	// maxTerms bounds the time of a fit. A larger board is fitted by kinds alone.
	maxTerms = 1600
)

// A Judge gives the first seat's advantage, in any unit.
type Judge func(s rules.State) float64

// Values are in a judge's unit, and are NaN where the positions do not tell them.
type Values struct {
	// Kinds has the worth of one more piece of each of the layout's kinds, and then of one more in each of
	// its counters. Positions tell that only if the sides do not always have equally many.
	Kinds []float64
	// Cells says by kind and cell how much more a piece of the first seat is worth there than on average.
	Cells [][]float64
}

// A model numbers the terms of the sum: the mover, the first seat's lead in each kind and counter, and
// each seat's pieces of each kind on each cell.
type model struct {
	layout                     *board.Layout
	seats, kinds, leads, cells int
}

func (m model) lead(kind int) int { return m.seats + kind }
func (m model) place(seat, kind, cell int) int {
	return m.lead(m.leads) + (seat*m.kinds+kind)*m.cells + cell
}
func (m model) terms() int { return m.place(m.seats, 0, 0) }

// sign weighs a seat's pieces for the first seat, so that equal sides cancel.
func (m model) sign(seat int) float64 {
	if seat == 0 {
		return 1
	}
	return -1 / float64(m.seats-1)
}

type term struct {
	index int
	value float64
}

// appendTerms leaves out the other movers and the empty cells.
func (m model) appendTerms(terms []term, s rules.State) []term {
	terms = append(terms, term{s.Seat(), 1})
	leads := len(terms)
	for kind := range m.leads {
		terms = append(terms, term{index: m.lead(kind)})
	}
	for cell := range m.layout.Cells {
		if piece, filled := m.layout.At(s, cell); filled {
			count := m.sign(piece.Seat) * float64(max(1, piece.Count))
			if terms[leads+piece.Kind].value += count; m.cells > 0 {
				terms = append(terms, term{m.place(piece.Seat, piece.Kind, cell), count})
			}
		}
	}
	for i, counter := range m.layout.Counters {
		for seat := range m.seats {
			terms[leads+m.kinds+i].value += m.sign(seat) * float64(counter.Of(s, seat))
		}
	}
	return terms
}

// Fit returns the values of each judge. The positions may all be one state that is overwritten.
func Fit(layout *board.Layout, seats int, positions iter.Seq[rules.State], judges ...Judge) ([]Values, error) {
	kinds := len(layout.AllKinds())
	m := model{layout, seats, kinds, kinds + len(layout.Counters), len(layout.Cells)}
	if m.terms() > maxTerms {
		m.cells = 0
	}
	n := m.terms()
	sums := sums{model: m, products: make([]float64, n*n), seen: make([]float64, n)}
	opinions, judged := mat.NewDense(n, len(judges), nil), make([]float64, len(judges))
	var terms []term
	for s := range positions {
		terms = m.appendTerms(terms[:0], s)
		sums.add(terms)
		for j, judge := range judges {
			judged[j] = judge(s)
		}
		for _, t := range terms {
			floats.AddScaled(opinions.RawRowView(t.index), t.value, judged)
		}
	}
	weights, err := sums.solve(opinions)
	if err != nil {
		return nil, err
	}
	values := make([]Values, len(judges))
	for j := range values {
		values[j] = sums.values(mat.Col(nil, j, weights))
	}
	return values, nil
}

// sums are the normal equations of a model.
type sums struct {
	model
	products []float64 // of each two terms, as a square
	seen     []float64 // the positions that have each term
}

func (s sums) add(terms []term) {
	for _, a := range terms {
		row := s.products[a.index*len(s.seen):][:len(s.seen)]
		for _, b := range terms {
			row[b.index] += a.value * b.value
		}
		s.seen[a.index]++
	}
}

func (s sums) solve(opinions *mat.Dense) (*mat.Dense, error) {
	const slight = 1e-3 // keeps a term that never varies from making the equations singular
	square := mat.NewSymDense(len(s.seen), slices.Clone(s.products))
	for i := range s.seen {
		penalty := float64(ridge)
		if i < s.place(0, 0, 0) {
			penalty = slight
		}
		square.SetSym(i, i, square.At(i, i)+penalty)
	}
	var factors mat.Cholesky
	if !factors.Factorize(square) {
		return nil, errors.New("the positions cannot be fitted")
	}
	var weights mat.Dense
	err := factors.SolveTo(&weights, opinions)
	return &weights, err
}

// varies reports whether the lead in a kind is other than the mover alone implies.
func (s sums) varies(kind int) bool {
	row := s.products[s.lead(kind)*len(s.seen):]
	squares := row[s.lead(kind)]
	for mover := range s.seats {
		squares -= row[mover] * row[mover] / max(1, s.seen[mover])
	}
	return squares >= fewest
}

// mean is that of the cells' weights over all the pieces of a kind that some seats had.
func (s sums) mean(weights []float64, kind, seats int) float64 {
	var sum, count float64
	for seat := range seats {
		first := s.place(seat, kind, 0)
		sum, count = sum+floats.Dot(s.seen[first:][:s.cells], weights[first:][:s.cells]), count+floats.Sum(s.seen[first:][:s.cells])
	}
	return sum / max(1, count)
}

func (s sums) values(weights []float64) (v Values) {
	for kind := range s.leads {
		worth := weights[s.lead(kind)]
		if kind < s.kinds {
			worth += s.mean(weights, kind, s.seats)
		}
		if !s.varies(kind) {
			worth = math.NaN()
		}
		v.Kinds = append(v.Kinds, worth)
	}
	for kind := range s.kinds {
		cells, mean := slices.Repeat([]float64{math.NaN()}, len(s.layout.Cells)), s.mean(weights, kind, 1)
		for cell := range s.cells {
			if term := s.place(0, kind, cell); s.seen[term] >= fewest {
				cells[cell] = weights[term] - mean
			}
		}
		v.Cells = append(v.Cells, cells)
	}
	return v
}
