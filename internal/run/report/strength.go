package report

import (
	"fmt"

	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/run/rating"
)

// SetScale gives the runs among the sources, in their order, the ratings of a scale. The rows
// of the rated generations gain the keys rated_elo and rated_elo_error.
func (sources Sources) SetScale(scale rating.Scale) {
	run := 0
	for i := range sources {
		s := &sources[i]
		if !s.isRun() {
			continue
		}
		s.ratings, s.scaleText = scale.Runs[run], scale.Describe()
		run++
		for _, r := range s.ratings {
			if r.Generation >= 0 && r.Generation < len(s.rows) {
				s.rows[r.Generation]["rated_elo"], s.rows[r.Generation]["rated_elo_error"] = r.Elo, r.EloError
			}
		}
	}
}

// strength draws runs on one axis only if they share a scale. A run's own Elo is measured from
// its own generation 0, by its own matches, so two of them can rank the runs the wrong way round.
func (sources Sources) strength() chart.Section {
	section := chart.Section{Heading: "Strength"}
	if len(sources) == 0 {
		return section
	}
	if sources[0].ratings != nil {
		section.Text, section.Figures = sources[0].scaleText+" ", []*chart.Figure{sources.sharedScale()}
		if len(sources) > 1 {
			return section
		}
	}
	for _, s := range sources {
		own := plot{"Strength", "Elo above generation 0", []curve{{y: key("elo"), err: "elo_error"}}}
		if len(sources) > 1 || s.ratings != nil {
			own.title, own.unit = "Own scale: "+s.Name, "Elo above its own generation 0"
		}
		lines := own.lines(Sources{s}, "cpu_seconds", "CPU seconds")
		lines.LogX = true
		section.Figures = append(section.Figures, lines.Figure())
	}
	section.Text += "A run's own curve is fitted to the short matches that it plays against its snapshots, with 95% intervals for the lead over generation 0. "
	if len(sources) > 1 {
		section.Text += "These runs share no scale, so the heights of their curves cannot be compared. 'train rate' puts them on one, and this report then draws it."
	} else if last := sources[0].rows[len(sources[0].rows)-1]; last["doubling_elo_error"] > 0 {
		section.Text += fmt.Sprintf("The last doubling of its CPU time gained %+.0f ± %.0f Elo.", last["doubling_elo"], last["doubling_elo_error"])
	}
	return section
}

func (sources Sources) sharedScale() *chart.Figure {
	lines := chart.Lines{Title: "Strength on one scale", XLabel: "CPU seconds", YLabel: "Elo", LogX: true}
	for i, s := range sources {
		series := sources.series(i)
		for _, r := range s.ratings {
			series.Points = append(series.Points, chart.Point{X: r.CPUSeconds, Y: r.Elo, Err: r.EloError})
		}
		lines.Series = append(lines.Series, series)
	}
	return lines.Figure()
}
