//go:build !js

// A published page writes no reports, and is smaller without the templates.

package analysis

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"strings"
)

//go:embed page.html
var pageText string

// MaxPageMoves is the most that a browser opens with ease on one page, of about 8 MB.
// A game, and each further line of a move, counts as a move.
const MaxPageMoves = 25_000

// The graph's plotting area, within the 900 by 250 of its picture.
const (
	graphLeft, graphWidth = 48, 836
	graphTop, graphHeight = 12, 208
)

// A graph is a game's expected results, as SVG coordinates.
type graph struct {
	Curves []curve
	Dots   []dot
	Ticks  []tick
}

type curve struct {
	Seat         int
	Name, Points string
}

type dot struct {
	X, Y string
	Move
}

type tick struct{ X, Label string }

// WriteHTML writes reports as one page that needs no other file and no script.
func WriteHTML(w io.Writer, title, annotator string, reports []*Report) error {
	page, err := template.New("page").Funcs(template.FuncMap{"graph": newGraph}).Parse(pageText)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{"Title": title, "Annotator": annotator, "Reports": reports})
}

func newGraph(r *Report) graph {
	place := func(ply int, e Eval) (x, y string) {
		return fmt.Sprintf("%.1f", graphLeft+graphWidth*float32(ply)/float32(len(r.Moves))), fmt.Sprintf("%.1f", graphTop+graphHeight*(1-e.Score))
	}
	var g graph
	points := make([][]string, len(r.Players))
	x, y := place(0, r.Start)
	points[r.Start.Seat] = []string{x + "," + y}
	nextTick := 0
	for _, m := range r.Moves {
		x, y := place(m.Ply, m.Eval)
		points[m.Eval.Seat] = append(points[m.Eval.Seat], x+","+y)
		g.Dots = append(g.Dots, dot{x, y, m})
		if m.Ply >= nextTick && !strings.HasSuffix(m.Label, "...") {
			g.Ticks, nextTick = append(g.Ticks, tick{x, strings.TrimSuffix(m.Label, ".")}), m.Ply+len(r.Moves)/14+1
		}
	}
	for seat, line := range points {
		if len(line) > 0 {
			g.Curves = append(g.Curves, curve{seat, r.Players[seat].Side, strings.Join(line, " ")})
		}
	}
	return g
}
