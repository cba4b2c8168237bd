package chart

import (
	"bytes"
	"html/template"
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

const (
	// labelLimit is the most characters of a name that leave room for the plot.
	labelLimit = 56
	// The legend's measures and the space round a figure, in points.
	keyWidth, keyGap, legendLine, padding vg.Length = 16, 5, 14, 8
	// inkHex is how the colour of text and axes comes out in SVG.
	inkHex = "#333333"
)

// A Figure is a plot with a legend, which goes beneath it so as to hide nothing.
type Figure struct {
	// Plot may be adjusted before the figure is drawn.
	Plot *plot.Plot
	// Width and Height are in points. The legend adds to the height.
	Width, Height vg.Length
	legend        []legendEntry
}

type legendEntry struct {
	name string
	key  plot.Thumbnailer
}

func newFigure(title, xLabel, yLabel string) *Figure {
	ink, rule := color.Gray{Y: 0x33}, draw.LineStyle{Color: color.NRGBA{0x80, 0x80, 0x80, 0x38}, Width: 0.6}
	restyle := func(style *text.Style, size vg.Length) {
		style.Color, style.Font = ink, font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	}
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = label(title), label(xLabel), label(yLabel)
	p.Title.Padding = 8
	restyle(&p.Title.TextStyle, 12)
	restyle(&p.Legend.TextStyle, 9)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		restyle(&axis.Label.TextStyle, 10)
		restyle(&axis.Tick.Label, 9)
		axis.LineStyle, axis.Tick.LineStyle = rule, rule
		axis.Tick.Marker, axis.Tick.Length, axis.Label.Padding, axis.Padding = linearTicks{}, 4, 4, 0
	}
	p.Add(&plotter.Grid{Vertical: rule, Horizontal: rule})
	return &Figure{Plot: p, Width: 400, Height: 260}
}

// label makes a name fit on one line of XML. Names that are paths tend to differ
// at the end, so it is the middle that goes.
func label(name string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, name))
	if len(runes) > labelLimit {
		return string(runes[:labelLimit/3]) + "…" + string(runes[len(runes)-2*labelLimit/3:])
	}
	return string(runes)
}

// layOutLegend flows the entries into lines, and says where each begins, measured
// from the legend's top left.
func (f *Figure) layOutLegend() (places []vg.Point, height vg.Length) {
	x := f.Width
	for _, entry := range f.legend {
		width := keyWidth + keyGap + f.Plot.Legend.TextStyle.Width(entry.name)
		if x+width > f.Width-2*padding {
			x, height = 0, height+legendLine
		}
		places = append(places, vg.Point{X: x, Y: -height})
		x += width + keyWidth
	}
	return places, height
}

// draw puts the figure's top left corner at a point.
func (f *Figure) draw(canvas vg.Canvas, corner vg.Point) {
	area := func(bottomLeft vg.Point, width, height vg.Length) draw.Canvas {
		return draw.Canvas{Canvas: canvas, Rectangle: vg.Rectangle{Min: bottomLeft, Max: bottomLeft.Add(vg.Point{X: width, Y: height})}}
	}
	base := corner.Add(vg.Point{X: padding, Y: padding - f.Height})
	f.Plot.Draw(area(base, f.Width-2*padding, f.Height-2*padding))
	places, _ := f.layOutLegend()
	style := f.Plot.Legend.TextStyle
	style.XAlign, style.YAlign = draw.XLeft, draw.YCenter
	for i, entry := range f.legend {
		key := area(base.Add(places[i]).Sub(vg.Point{Y: padding / 2}), keyWidth, legendLine)
		entry.key.Thumbnail(&key)
		key.FillText(style, vg.Point{X: key.Max.X + keyGap, Y: key.Center().Y}, entry.name)
	}
}

// SVG returns a file of figures on white, in rows of so many columns.
func SVG(columns int, figures ...*Figure) []byte { return render(columns, figures, color.White) }

// HTML returns the figure as an element that takes its ink from the page around it.
func (f *Figure) HTML() template.HTML {
	svg := string(render(1, []*Figure{f}, nil))
	return template.HTML(strings.ReplaceAll(svg[strings.Index(svg, "<svg"):], "fill:"+inkHex, "fill:currentColor"))
}

func render(columns int, figures []*Figure, background color.Color) []byte {
	columns = max(1, min(columns, len(figures)))
	cell := vg.Point{X: 1, Y: 1}
	for _, f := range figures {
		_, legend := f.layOutLegend()
		cell = vg.Point{X: max(cell.X, f.Width), Y: max(cell.Y, f.Height+legend)}
	}
	rows := max(1, (len(figures)+columns-1)/columns)
	size := vg.Point{X: cell.X * vg.Length(columns), Y: cell.Y * vg.Length(rows)}
	canvas := vgsvg.New(size.X, size.Y)
	if background != nil {
		canvas.SetColor(background)
		canvas.Fill(vg.Rectangle{Max: size}.Path())
	}
	for i, f := range figures {
		f.draw(canvas, vg.Point{X: cell.X * vg.Length(i%columns), Y: size.Y - cell.Y*vg.Length(i/columns)})
	}
	var out bytes.Buffer
	_, _ = canvas.WriteTo(&out) // a buffer takes everything
	// Arial and Helvetica have the widths of the font that the text was laid out in.
	return bytes.ReplaceAll(out.Bytes(), []byte("font-family:Liberation Sans;"), []byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif;"))
}
