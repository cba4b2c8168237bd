package chart

import (
	"fmt"
	"html"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/board"
)

// A Board is a small picture of a game's board, as its first seat sees it.
type Board struct {
	Title, Caption string
	Layout         *board.Layout
	// Seats are the game's names for them, which are those of their colours.
	Seats []string
	// Heat, unless nil, has a number for each cell, or NaN. Those of ±Hottest are coloured fully.
	Heat    []float64
	Hottest float64
	// Marked cells are set off from the others.
	Marked []int
	Pieces map[int]board.Piece
	Moves  []Move
}

// A Move is drawn as an arrow along a path of cells, or as a ring on a path of one. Its Weight is from 0 to 1.
type Move struct {
	Path   []int
	Weight float64
}

// HTML returns the board as a figure.
func (b Board) HTML() template.HTML {
	const cellPixels, fewestPixels, mostPixels, margin = 30, 180, 480, 0.65
	cells := b.Layout.Cells
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, c := range cells {
		left, top, right, bottom = min(left, c.X-margin), min(top, c.Y-margin), max(right, c.X+margin), max(bottom, c.Y+margin)
	}
	pixels := max(fewestPixels, min(cellPixels*(right-left), mostPixels))
	if b.Heat == nil { // there are no numbers to read
		pixels = max(fewestPixels, min(0.7*pixels, mostPixels/2))
	}
	var w strings.Builder
	fmt.Fprintf(&w, `<figure class="board" style="width:%.0fpx"><b>%s</b><svg viewBox="%.2f %.2f %.2f %.2f" role="img" aria-label="%[2]s">`,
		pixels, html.EscapeString(b.Title), left, top, right-left, bottom-top)
	for cell, c := range cells {
		fmt.Fprintf(&w, `<g transform="translate(%.2f %.2f)"><title>%s</title>`, c.X, c.Y, html.EscapeString(c.Name))
		b.drawCell(&w, cell)
		if piece, filled := b.Pieces[cell]; filled {
			b.drawPiece(&w, piece)
		}
		w.WriteString("</g>")
	}
	for _, m := range b.Moves {
		m.draw(&w, cells)
	}
	fmt.Fprintf(&w, "</svg><figcaption>%s</figcaption></figure>", html.EscapeString(b.Caption))
	return template.HTML(w.String())
}

func (b Board) drawCell(w *strings.Builder, cell int) {
	shape := `<path d="M-.5-.5h1v1h-1z"`
	switch b.Layout.Surface {
	case board.Hexagons:
		shape = `<path d="M0-.577l.5.289v.577L0 .577l-.5-.289v-.577z"`
	case board.Holes, board.Star, board.Seesaw, board.Pits:
		shape = `<circle r=".48"`
	}
	switch {
	case b.Heat != nil && !math.IsNaN(b.Heat[cell]):
		heat, class := b.Heat[cell], "more"
		if heat < 0 {
			class = "less"
		}
		fmt.Fprintf(w, `%s class="%s" fill-opacity="%.2f"/><text>%d</text>`, shape, class, 0.8*min(1, math.Abs(heat)/b.Hottest), int(math.Round(heat)))
	case slices.Contains(b.Marked, cell):
		w.WriteString(shape + ` class="more" fill-opacity=".45"/>`)
	case b.Heat == nil && (b.Layout.Cells[cell].Dark || b.Layout.Surface != board.Chequered):
		w.WriteString(shape + ` class="dark"/>`)
	default:
		w.WriteString(shape + ` class="light"/>`)
	}
}

func (b Board) drawPiece(w *strings.Builder, piece board.Piece) {
	colour := strings.ToLower(b.Seats[piece.Seat])
	if !slices.Contains(strings.Fields("black white red yellow green blue purple orange silver gold"), colour) {
		colour = strings.Fields("black white red yellow green blue")[piece.Seat%6]
	}
	ink, text := "black", ""
	if slices.Contains(strings.Fields("black red green blue purple"), colour) {
		ink = "white"
	}
	if piece.Count > 0 {
		text = strconv.Itoa(piece.Count)
	} else if piece.Kind > 0 {
		text = string(b.Layout.AllKinds()[piece.Kind].Letter)
	}
	fmt.Fprintf(w, `<circle r=".36" class="piece" fill="%s"/><text style="fill:%s;font-size:.46px">%s</text>`, colour, ink, html.EscapeString(text))
}

func (m Move) draw(w *strings.Builder, cells []board.Cell) {
	if len(m.Path) == 0 {
		return
	}
	fmt.Fprintf(w, `<g class="move" opacity="%.2f" stroke-width="%.2f">`, 0.5+0.5*m.Weight, 0.06+0.16*m.Weight)
	end := cells[m.Path[len(m.Path)-1]]
	if len(m.Path) == 1 {
		fmt.Fprintf(w, `<circle cx="%.2f" cy="%.2f" r=".3"/></g>`, end.X, end.Y)
		return
	}
	w.WriteString(`<polyline points="`)
	for _, cell := range m.Path {
		fmt.Fprintf(w, "%.2f,%.2f ", cells[cell].X, cells[cell].Y)
	}
	before := cells[m.Path[len(m.Path)-2]]
	degrees := math.Atan2(end.Y-before.Y, end.X-before.X) * 180 / math.Pi
	fmt.Fprintf(w, `"/><path d="M-.28-.22L0 0l-.28.22" transform="translate(%.2f %.2f)rotate(%.0f)"/></g>`, end.X, end.Y, degrees)
}
