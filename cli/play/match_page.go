package play

import (
	"strings"

	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

const matchTitle = "Match of "

func (m *matchSummary) writePage(path string) error {
	var ratings []chart.Interval
	for _, i := range m.ranking() {
		ratings = append(ratings, chart.Interval{Name: m.Bots[i].Name, Value: m.Bots[i].Rating, Err: m.Bots[i].RatingError})
	}
	figure := chart.Intervals("Ratings, with 95% intervals", "Elo above the average", ratings)
	if len(m.Bots) == 2 {
		figure = chart.Intervals("The first bot's lead, with 95% intervals", "", []chart.Interval{
			{Name: "Elo", Value: m.Elo, Err: m.EloError},
			{Name: "Normalised Elo", Value: m.NormalizedElo, Err: m.NormalizedError},
		})
		figure.Plot.X.Min, figure.Plot.X.Max = min(figure.Plot.X.Min, 0), max(figure.Plot.X.Max, 0)
	}
	sections := append([]chart.Section{{Text: strings.Join(m.remarks(), " "), Figures: []*chart.Figure{figure}}}, m.tables()...)
	return atomicfile.Write(path, chart.Page{Title: matchTitle + m.Game, Subtitle: m.headline(), Sections: sections}.Write)
}
