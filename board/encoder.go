package board

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/rules"
)

// Encoder returns an encoder that follows from the layout, and that does not allocate so long
// as the layout's functions do not. There is a feature for each piece on each cell, with the
// seats counted from the mover, and one for each seat's turn. After those come the heights of
// the piles, the counters, and whether the mover is to roll. A move's outputs are the cell where it ends and the cell that its
// piece leaves. Where Turns brings every cell onto a cell, the board is turned to face the mover.
//
// The networks see nothing that At and the counters do not show. The encoding's name follows
// from the cells, the kinds, the turns, the piles and the counters, so a model is refused once
// any of those has changed.
//
// It is an [encode.Spatial]. Its symmetries are those turns and mirrors of the board under
// which some hundreds of random games play alike.
func (l *Layout) Encoder(game rules.Game) encode.Encoder {
	return l.newEncoder(game, l.views(game), "")
}

// Encoders lists the encodings of a game that has none of its own, beginning with the one that
// new networks are given. The last is Encoder. Another comes before it if Setup shows that the
// seats have one and the same game once the board is turned or mirrored, as in Hex. It shows
// every seat the board so, and what is learned for one is then known for all.
func (l *Layout) Encoders(game rules.Game) []encode.Encoder {
	views, names := l.views(game), []string(nil)
	for seat := 1; seat < len(views); seat++ {
		if exchange, found := l.exchange(game, seat, views[seat]); found {
			views[seat], names = exchange.Places, append(names, exchange.Name)
		}
	}
	if names == nil {
		return []encode.Encoder{l.Encoder(game)}
	}
	return []encode.Encoder{l.newEncoder(game, views, strings.Join(names, " or ")), l.Encoder(game)}
}

func (l *Layout) views(game rules.Game) (views [][]int) {
	for seat := range game.Seats() {
		views = append(views, l.seenBy(seat))
	}
	return views
}

// seenBy gives for each cell the one whose place it takes when the board is turned to a
// seat. If some cell takes the place of none, the board stays as it is.
func (l *Layout) seenBy(seat int) []int {
	own, turned := l.turned(0), l.turned(seat)
	seen, unturned := make([]int, len(own)), make([]int, len(own))
	for cell, p := range turned {
		seen[cell], unturned[cell] = cell, cell
		if p != own[cell] {
			seen[cell] = slices.IndexFunc(own, func(q point) bool { return math.Abs(p.x-q.x) < tolerance && math.Abs(p.y-q.y) < tolerance })
		}
	}
	if slices.Contains(seen, -1) {
		return unturned
	}
	return seen
}

type encoder struct {
	layout              Layout
	seats, kinds, cells int
	seen                [][]int // by mover and cell
	turned              []bool  // by mover
	exchange            string
	chance              bool
	shape               encode.Shape

	// The turns' features follow those of the pieces, and then come the piles' and the counters'. An
	// encoding that has either, or chance, ends with a feature for the mover being about to roll.
	firstTurn, firstPile, firstCounter int
	pile                               numeral // of the pieces on top of the first
	counters                           []numeral
	// pathless is the number of outputs for the moves that have no path.
	pathless int

	places     func() []encode.Place
	symmetries func() []encode.Symmetry
	scratch    sync.Pool // since a buffer that is handed to the layout's functions escapes
}

type scratch struct {
	path      []int
	bitboards []uint64
}

func (l *Layout) newEncoder(game rules.Game, views [][]int, exchange string) *encoder {
	e := &encoder{layout: *l, seats: len(views), kinds: len(l.AllKinds()), cells: len(l.Cells), seen: views, exchange: exchange}
	e.scratch.New = func() any { return &scratch{bitboards: make([]uint64, e.seats*e.kinds*((e.cells+63)/64))} }
	e.places = sync.OnceValue(e.listPlaces)
	e.symmetries = sync.OnceValue(func() []encode.Symmetry { return e.seenAlike(e.layout.symmetries(game)) })
	id := fnv.New32a()
	for _, cell := range l.Cells {
		fmt.Fprintln(id, cell.Name)
	}
	for _, kind := range l.AllKinds() {
		fmt.Fprintln(id, kind.Name)
	}
	for _, view := range views {
		e.turned = append(e.turned, !slices.IsSorted(view))
		fmt.Fprintln(id, view)
	}
	e.pile, e.firstTurn = newNumeral(l.MaxPile-1), e.seats*e.kinds*e.cells
	e.firstPile = e.firstTurn + e.seats
	e.firstCounter = e.firstPile + e.cells*e.seats*e.pile.features()
	e.shape.Features, e.shape.Active = e.firstCounter, e.cells*(1+e.pile.active())+1
	for _, counter := range l.Counters {
		n := newNumeral(counter.Max)
		e.counters = append(e.counters, n)
		e.shape.Features, e.shape.Active = e.shape.Features+e.seats*n.features(), e.shape.Active+e.seats*n.active()
		fmt.Fprintln(id, counter.Name, n.most)
	}
	version := 1
	e.chance = rules.HasChance(game)
	if e.pathless = 1; e.shape.Features > e.firstPile || e.chance {
		version, e.pathless = 2, 16
		e.shape.Features, e.shape.Active = e.shape.Features+1, e.shape.Active+1
		fmt.Fprintln(id, e.pile.most)
	}
	e.shape.Name, e.shape.Outputs = fmt.Sprintf("board-%d-%08x", version, id.Sum32()), 2*e.cells+e.pathless
	return e
}

func (e *encoder) Shape() encode.Shape           { return e.shape }
func (e *encoder) Places() []encode.Place        { return e.places() }
func (e *encoder) Symmetries() []encode.Symmetry { return e.symmetries() }
func (e *encoder) SeatSymmetry() string          { return e.exchange }

func (e *encoder) listPlaces() []encode.Place {
	places, perPile := make([]encode.Place, e.cells), e.seats*e.pile.features()
	for i, cell := range e.layout.Cells {
		places[i] = encode.Place{X: cell.X, Y: cell.Y, Outputs: []int{i, e.cells + i}}
		for plane := range e.seats * e.kinds {
			places[i].Contents = append(places[i].Contents, plane*e.cells+i)
		}
		for k := range perPile {
			places[i].Features = append(places[i].Features, e.firstPile+i*perPile+k)
		}
	}
	return places
}

// seenAlike keeps the symmetries that are still such in every seat's view.
func (e *encoder) seenAlike(symmetries []encode.Symmetry) []encode.Symmetry {
	return slices.DeleteFunc(slices.Clone(symmetries), func(s encode.Symmetry) bool {
		return slices.ContainsFunc(e.seen, func(view []int) bool {
			return indexOf(symmetries, compose(compose(view, s.Places), inverse(view))) < 0
		})
	})
}

func (e *encoder) Features(set []uint64, s rules.State) {
	clear(set)
	mover := s.Seat()
	if e.layout.Bitboards != nil && e.pile.most == 0 {
		e.readBitboards(set, s, mover)
	} else {
		e.readCells(set, s, mover)
	}
	setBit(set, e.firstTurn+mover)
	if e.chance && rules.Rolling(s) {
		setBit(set, e.shape.Features-1)
	}
	first := e.firstCounter
	for i, n := range e.counters {
		for after := range e.seats {
			n.write(set, first, e.layout.Counters[i].Of(s, (mover+after)%e.seats))
			first += n.features()
		}
	}
}

func (e *encoder) readCells(set []uint64, s rules.State, mover int) {
	at := e.layout.At
	for cell, seen := range e.seen[mover] {
		piece, filled := at(s, cell)
		if !filled {
			continue
		}
		seat := piece.Seat - mover
		if seat < 0 {
			seat += e.seats
		}
		setBit(set, (seat*e.kinds+piece.Kind)*e.cells+seen)
		if piece.Count > 1 {
			e.pile.write(set, e.firstPile+(seen*e.seats+seat)*e.pile.features(), piece.Count-1)
		}
	}
}

func (e *encoder) readBitboards(set []uint64, s rules.State, mover int) {
	scratch := e.scratch.Get().(*scratch)
	all, words, seen, turned := scratch.bitboards, (e.cells+63)/64, e.seen[mover], e.turned[mover]
	e.layout.Bitboards(all, s)
	from := mover * e.kinds * words
	for first := 0; first < e.firstTurn; first += e.cells {
		for w, word := range all[from:][:words] {
			if turned {
				for ; word != 0; word &= word - 1 {
					setBit(set, first+seen[64*w+bits.TrailingZeros64(word)])
				}
				continue
			}
			to, shift := uint(first)/64+uint(w), uint(first)%64
			set[to] |= word << shift
			if to+1 < uint(len(set)) {
				set[to+1] |= word >> 1 >> (63 - shift)
			}
		}
		if from += words; from == len(all) {
			from = 0
		}
	}
	e.scratch.Put(scratch)
}

// AppendOutputs numbers the cells where a move ends, then those that it leaves, then the moves
// that have no path.
func (e *encoder) AppendOutputs(buf []int32, s rules.State, m rules.Move) []int32 {
	scratch := e.scratch.Get().(*scratch)
	defer e.scratch.Put(scratch)
	scratch.path = e.layout.Path(scratch.path[:0], s, m)
	path, seen := scratch.path, e.seen[s.Seat()]
	if len(path) == 0 {
		return append(buf, int32(2*e.cells)+int32(m%rules.Move(e.pathless)))
	}
	buf = append(buf, int32(seen[path[len(path)-1]]))
	if _, moves := e.layout.At(s, path[0]); moves {
		buf = append(buf, int32(e.cells+seen[path[0]]))
	}
	return buf
}
