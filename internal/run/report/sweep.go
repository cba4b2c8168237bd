package report

import (
	"fmt"
	"io"

	"github.com/kingmaker/kingmaker/internal/run/chart"
)

// A Sweep is the report of a grid of settings.
type Sweep struct {
	Name string
	// Runs share a scale, and those of one setting are a group.
	Runs Sources
	// Ranking, Table and Conclusion give the settings, best first.
	Ranking    []chart.Interval
	Table      *chart.Table
	Conclusion string
}

// WriteHTML writes a page that needs no other file.
func (s Sweep) WriteHTML(w io.Writer) error {
	differ := map[string]bool{}
	for _, row := range s.Runs.Differences() {
		differ[row[0]] = true
	}
	common := &chart.Table{Header: []string{"setting", "value"}, TextColumns: 2}
	for _, row := range s.Runs[:1].Differences() {
		if !differ[row[0]] {
			common.Rows = append(common.Rows, row)
		}
	}
	figures, _ := s.Runs.figures()
	return chart.Page{Title: SweepTitle + s.Name, Subtitle: fmt.Sprintf("%s, %d runs", s.Runs[0].setting("game"), len(s.Runs)), Sections: []chart.Section{
		{Heading: "Ranking", Text: s.Conclusion, Figures: []*chart.Figure{chart.Intervals("Each setting's mean", "Elo above the mean of all", s.Ranking)}, Table: s.Table},
		s.Runs.strength(),
		{Heading: "Diagnostics", Text: "The runs of one setting have one colour.", Figures: figures},
		{Heading: "Settings in common", Table: common},
	}}.Write(w)
}

// SweepTitle begins the title of a sweep's page.
const SweepTitle = "Sweep: "
