// Package chart draws figures with gonum plot, as SVG files or within a
// self-contained HTML page. All text that it is given stays text.
package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// markerLimit is the most points that a line marks one by one.
const markerLimit = 40

// A Point has an error bar that reaches Err above and below it, unless that is 0.
type Point struct{ X, Y, Err float64 }

// A Series is one line. Its colour follows from its place in the list, even when an
// earlier series is empty, so that figures of the same series agree.
type Series struct {
	// Name, unless empty, goes in the legend.
	Name   string
	Points []Point
	// Alike draws it in the colour of the series before it, so that it takes no place of its own.
	Alike bool
}

// Lines describes a figure of series over one axis. Points that cannot be drawn (not
// finite, or not positive on a logarithmic axis) are left out.
type Lines struct {
	Title, XLabel, YLabel string
	LogX                  bool
	Series                []Series
}

// Figure lays the lines out.
func (l Lines) Figure() *Figure {
	f := newFigure(l.Title, l.XLabel, l.YLabel)
	style := -1
	for _, series := range l.Series {
		if !series.Alike || style < 0 {
			style++
		}
		points := slices.DeleteFunc(slices.Clone(series.Points), func(p Point) bool {
			return !finite(p.X+p.Y+p.Err) || l.LogX && p.X <= 0
		})
		if len(points) > 0 {
			f.addSeries(series, points, style)
		}
	}
	if l.LogX && f.Plot.X.Min <= f.Plot.X.Max {
		f.Plot.X.Scale, f.Plot.X.Tick.Marker = plot.LogScale{}, logTicks{}
		f.Plot.X.Min, f.Plot.X.Max = f.Plot.X.Min/1.05, f.Plot.X.Max*1.05
	}
	widen(&f.Plot.Y)
	return f
}

func (f *Figure) addSeries(series Series, points []Point, index int) {
	stroke := lineStyle(index)
	var xys plotter.XYs
	bars := &plotter.YErrorBars{LineStyle: draw.LineStyle{Color: faint(stroke.Color), Width: 1}, CapWidth: 4}
	for _, p := range points {
		xys = append(xys, plotter.XY{X: p.X, Y: p.Y})
		if p.Err != 0 {
			bars.XYs = append(bars.XYs, plotter.XY{X: p.X, Y: p.Y})
			bars.YErrors = append(bars.YErrors, struct{ Low, High float64 }{p.Err, p.Err})
		}
	}
	if len(bars.XYs) > 0 {
		f.Plot.Add(bars)
	}
	if len(points) <= markerLimit {
		f.Plot.Add(&plotter.Scatter{XYs: xys, GlyphStyle: dotStyle(stroke.Color, 2)})
	}
	line := &plotter.Line{XYs: xys, LineStyle: stroke}
	f.Plot.Add(line)
	if series.Name != "" {
		f.legend = append(f.legend, legendEntry{label(series.Name), line})
	}
}

// An Interval is a named value, give or take Err. Both are finite.
type Interval struct {
	Name       string
	Value, Err float64
}

// Intervals draws one row for each, from the top down.
func Intervals(title, xLabel string, rows []Interval) *Figure {
	f := newFigure(title, xLabel, "")
	f.Width, f.Height = 1.5*f.Width, vg.Length(70+24*len(rows))
	bars := &plotter.XErrorBars{LineStyle: lineStyle(0), CapWidth: 6}
	var names plot.ConstantTicks
	for i, row := range rows {
		bars.XYs = append(bars.XYs, plotter.XY{X: row.Value, Y: float64(-i)})
		bars.XErrors = append(bars.XErrors, struct{ Low, High float64 }{row.Err, row.Err})
		names = append(names, plot.Tick{Value: float64(-i), Label: label(row.Name)})
	}
	f.Plot.Add(bars, &plotter.Scatter{XYs: bars.XYs, GlyphStyle: dotStyle(bars.Color, 3.5)})
	f.Plot.Y.Tick.Marker = names
	f.Plot.Y.Min, f.Plot.Y.Max = 0.5-float64(len(rows)), 0.5
	widen(&f.Plot.X)
	return f
}

// Mark draws a dashed line up a figure at x, once its axes are set.
func (f *Figure) Mark(x float64) {
	style := draw.LineStyle{Color: color.Gray{Y: 0x8a}, Width: 1, Dashes: []vg.Length{3, 3}}
	f.Plot.Add(&plotter.Line{XYs: plotter.XYs{{X: x, Y: f.Plot.Y.Min}, {X: x, Y: f.Plot.Y.Max}}, LineStyle: style})
}

// widen keeps the data off an axis's ends.
func widen(axis *plot.Axis) {
	if margin := (axis.Max - axis.Min) / 25; finite(margin) {
		axis.Min, axis.Max = axis.Min-margin, axis.Max+margin
	}
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// lineStyle has colours that show on white and on black. When they run out they
// come again, dashed.
func lineStyle(index int) draw.LineStyle {
	palette := [...]color.NRGBA{
		{0x2f, 0x81, 0xd6, 0xff}, {0xe0, 0x70, 0x1a, 0xff}, {0x1f, 0xa1, 0x73, 0xff}, {0xd1, 0x4f, 0x8e, 0xff},
		{0x90, 0x6b, 0xd9, 0xff}, {0xb3, 0x95, 0x00, 0xff}, {0x22, 0xa7, 0xbd, 0xff}, {0x8a, 0x8a, 0x8a, 0xff},
	}
	style := draw.LineStyle{Color: palette[index%len(palette)], Width: 1.5}
	if lap := vg.Length(index / len(palette)); lap > 0 {
		style.Dashes = []vg.Length{6 / lap, 2}
	}
	return style
}

func dotStyle(c color.Color, radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: c, Radius: radius, Shape: draw.CircleGlyph{}}
}

func faint(c color.Color) color.Color {
	half := color.NRGBAModel.Convert(c).(color.NRGBA)
	half.A /= 2
	return half
}
