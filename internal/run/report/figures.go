package report

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/internal/run/chart"
)

// A plot draws some keys of the rows against another.
type plot struct {
	title, unit string
	curves      []curve
}

type curve struct {
	name string // empty where it is the plot's only one
	y    func(row) float64
	err  string // the key of its error bars
}

func key(name string) func(row) float64 { return func(r row) float64 { return r[name] } }

// measured is for a key whose 0 means that there was nothing to measure.
func measured(name string, factor float64) func(row) float64 {
	return func(r row) float64 {
		if r[name] == 0 {
			return math.NaN()
		}
		return factor * r[name]
	}
}

// searched leaves out generation 0, whose simple bots would dwarf the rest.
func searched(name string, factor float64) func(row) float64 {
	return func(r row) float64 {
		if r["generation"] == 0 {
			return math.NaN()
		}
		return factor * r[name]
	}
}

func stageTime(name string) curve { return curve{name: name, y: key(name + "_seconds")} }

var runPlots = []plot{
	{"Value loss", "cross-entropy", []curve{{name: "unseen games", y: searched("value_fresh_loss", 1)}, {name: "training", y: searched("value_loss", 1)}}},
	{"Policy loss", "cross-entropy", []curve{{name: "unseen games", y: searched("policy_fresh_loss", 1)}, {name: "training", y: searched("policy_loss", 1)}}},
	{"Policy accuracy", "% of the search's moves", []curve{{y: searched("policy_accuracy", 100)}}},
	{"Draws", "% of games", []curve{{y: searched("draw_rate", 100)}}},
	{"Game length", "plies", []curve{{y: searched("game_length", 1)}}},
	{"Distinct games", "% of a generation", []curve{{y: searched("distinct_share", 100)}}},
	{"Self-play speed", "games a second", []curve{{y: searched("games_per_second", 1)}}},
	{"Where the time went", "seconds a generation; the stages overlap", []curve{stageTime("play"), stageTime("fit"), stageTime("rate"), stageTime("other")}},
}

var fitPlots = []plot{
	{"Loss", "cross-entropy", []curve{{name: "held out", y: measured("held_out_loss", 1)}, {name: "training", y: key("loss")}}},
	{"Accuracy", "%", []curve{{name: "held out", y: measured("held_out_accuracy", 100)}, {name: "training", y: measured("accuracy", 100)}}},
}

// maxPoints keeps a night's run legible, and its report small.
const maxPoints = 120

// figure draws every curve of a single source, but of several only the first.
func (p plot) figure(sources Sources, x, xLabel string) *chart.Figure {
	return p.lines(sources, x, xLabel).Figure()
}

func (p plot) lines(sources Sources, x, xLabel string) chart.Lines {
	lines := chart.Lines{Title: p.title, XLabel: xLabel, YLabel: p.unit}
	if len(sources) > 1 && len(p.curves) > 1 {
		p.curves, lines.Title = p.curves[:1], p.title+": "+p.curves[0].name
	}
	for place, s := range sources {
		for _, c := range p.curves {
			series := chart.Series{Name: c.name}
			if len(sources) > 1 {
				series = sources.series(place)
			}
			for i, r := range s.rows {
				if (len(s.rows)-1-i)%(len(s.rows)/maxPoints+1) == 0 || i == 0 {
					series.Points = append(series.Points, chart.Point{X: r[x], Y: c.y(r), Err: r[c.err]})
				}
			}
			lines.Series = append(lines.Series, series)
		}
	}
	return lines
}

// figures returns the plots of the runs, but for their strength, and of the fits.
func (sources Sources) figures() (ofRuns, ofFits []*chart.Figure) {
	runs := sources.runs()
	fits := slices.DeleteFunc(slices.Clone(sources), Source.isRun)
	for _, p := range runPlots {
		if len(runs) > 0 {
			ofRuns = append(ofRuns, p.figure(runs, "cpu_seconds", "CPU seconds"))
		}
	}
	for _, p := range fitPlots {
		if len(fits) > 0 {
			ofFits = append(ofFits, p.figure(fits, "epoch", "epoch"))
		}
	}
	return ofRuns, ofFits
}

// WriteSVG writes all the plots as one picture.
func (sources Sources) WriteSVG(w io.Writer) error {
	ofRuns, ofFits := sources.figures()
	_, err := w.Write(chart.SVG(2, slices.Concat(sources.runs().strength().Figures, ofRuns, ofFits)...))
	return err
}

// WriteHTML writes a page that needs no other file.
func (sources Sources) WriteHTML(w io.Writer) error {
	page := chart.Page{Title: "Training compared"}
	settings := chart.Section{Heading: "Settings that differ", Table: &chart.Table{Header: []string{"setting"}, Rows: sources.Differences()}}
	summary := &chart.Table{Header: []string{"name", "reached"}, TextColumns: 2}
	for _, s := range sources {
		settings.Table.Header = append(settings.Table.Header, s.Name)
		summary.Rows = append(summary.Rows, []string{s.Name, s.summary(false)})
	}
	settings.Table.TextColumns = len(settings.Table.Header)
	if len(sources) == 1 {
		page.Title, page.Subtitle, settings.Heading = "Training: "+sources[0].Name, sources[0].summary(true), "Settings"
		if page.Live = sources[0].Live; page.Live {
			page.Subtitle += ". The run goes on, and this page keeps up with it."
		}
	} else {
		page.Sections = append(page.Sections, chart.Section{Table: summary})
	}
	ofRuns, ofFits := sources.figures()
	if len(ofRuns) > 0 {
		page.Sections = append(page.Sections, sources.runs().strength())
		if len(sources) == 1 {
			page.Sections = append(page.Sections, sources[0].Learned...)
		}
		page.Sections = append(page.Sections, chart.Section{Heading: "Diagnostics", Figures: ofRuns})
	}
	for _, s := range sources {
		if section, found := s.workers(); found {
			if len(sources) > 1 {
				section.Heading += " of " + s.Name
			}
			page.Sections = append(page.Sections, section)
		}
	}
	if len(ofFits) > 0 {
		page.Sections = append(page.Sections, chart.Section{Heading: "Epochs", Figures: ofFits, Text: "Each fit is measured on its own data. " +
			"A low loss says that the teacher is predictable, not that it is strong: to compare two, play a match."})
	}
	if len(settings.Table.Rows) == 0 {
		settings.Text, settings.Table = "None.", nil
	}
	page.Sections = append(page.Sections, settings)
	return page.Write(w)
}

// summary gives a run's own Elo only when it stands alone, where nobody can take it for a comparison.
func (s Source) summary(alone bool) string {
	last := s.rows[len(s.rows)-1]
	if s.isRun() {
		text := fmt.Sprintf("%s, generation %.0f: %.0f games in %.0f CPU seconds", s.setting("game"), last["generation"], last["total_games"], last["cpu_seconds"])
		if alone {
			text += fmt.Sprintf(", Elo %+.0f ± %.0f", last["elo"], last["elo_error"])
		} else if n := len(s.ratings); n > 0 {
			text += fmt.Sprintf(", Elo %+.0f ± %.0f on the shared scale", s.ratings[n-1].Elo, s.ratings[n-1].EloError)
		}
		return text
	}
	return fmt.Sprintf("%s, epoch %.0f: %.0f samples of %.0f distinct games, loss %.4f",
		s.setting("game"), last["epoch"], last["samples"], last["distinct_games"], last["loss"])
}
