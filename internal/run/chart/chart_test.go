package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
)

// texts checks that an SVG file is well formed, and lists what it says.
func texts(t *testing.T, svg []byte) (said []string) {
	t.Helper()
	if bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
		t.Errorf("a coordinate is not finite:\n%s", svg)
	}
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return said
		}
		if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			said = append(said, string(text))
		}
	}
}

func TestAwkwardDataStillDraws(t *testing.T) {
	for name, points := range map[string][]Point{
		"none":       nil,
		"one":        {{X: 3, Y: 1}},
		"level":      {{X: 1, Y: 2}, {X: 2, Y: 2}},
		"zero":       {{X: 0, Y: 0}},
		"not finite": {{X: 1, Y: math.NaN()}, {X: math.Inf(1)}, {X: 1, Err: math.Inf(1)}, {X: 2, Y: 1, Err: 4}},
	} {
		for _, logX := range []bool{false, true} {
			figure := Lines{Title: name, LogX: logX, Series: []Series{{Points: points}}}.Figure()
			if !slices.Contains(texts(t, SVG(2, figure, Intervals("", "", nil), figure)), name) {
				t.Errorf("%s has no title", name)
			}
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `<script>"&`
	lines := Lines{Series: []Series{{Name: name + "\x00", Points: []Point{{1, 1, 0}}}}}.Figure()
	if said := texts(t, SVG(1, lines)); !slices.Contains(said, name+"?") {
		t.Errorf("the legend is missing from %q", said)
	}
	var page strings.Builder
	err := Page{Title: name, Subtitle: name, Sections: []Section{{
		Heading: name, Text: name,
		Figures: []*Figure{lines, Intervals(name, name, []Interval{{name, 1, 1}})},
		Table:   &Table{Header: []string{name}, Rows: [][]string{{name}}},
	}}}.Write(&page)
	if html := page.String(); err != nil || strings.Contains(html, "<script") || strings.Count(html, "&lt;script") != 11 ||
		strings.Contains(html, inkHex) || !strings.Contains(html, "currentColor") {
		t.Errorf("error %v, page:\n%s", err, html)
	}
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		ticker    plot.Ticker
		low, high float64
		want      string
	}{
		{linearTicks{}, -0.12, 0.3, "-0.1 0 0.1 0.2 0.3"},
		{linearTicks{}, 0, 90000, "0 20k 40k 60k 80k"},
		{logTicks{}, 0.9, 60, "1 2 5 10 20 50"},
		{logTicks{}, 50, 2e6, "100 1000 10k 100k 1M"},
	} {
		var labels []string
		for _, tick := range c.ticker.Ticks(c.low, c.high) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("from %v to %v: %s, want %s", c.low, c.high, got, c.want)
		}
	}
}
