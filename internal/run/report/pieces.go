package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/run/worth"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// eloPerLogit turns a network's outputs into the unit of the rest of the report.
const eloPerLogit = 400 / math.Ln10

// pieces says what the value networks take each kind of piece to be worth, and where.
func (s *study) pieces() (sections []chart.Section) {
	seats := len(s.game.Rules.Seats())
	var generations []int
	var judges []worth.Judge
	for generation, net := range s.networks(nn.ValueKind) {
		if value, err := nn.NewValue(net, s.game.Rules, s.game.EncoderOf(net)); err == nil {
			generations, judges = append(generations, generation), append(judges, forFirstSeat(value, seats))
		}
	}
	if !slices.Contains(generations, s.newest) {
		return nil
	}
	values, err := worth.Fit(s.game.Layout, seats, s.positions, judges...)
	if err != nil {
		return nil
	}
	return slices.Concat(s.kinds(generations, values), s.heatMaps(generations, values))
}

func forFirstSeat(value *nn.Value, seats int) worth.Judge {
	return func(s rules.State) float64 {
		if seats == 2 {
			return eloPerLogit * float64(value.Evaluate(s)*(1-2*s.Seat())) / nn.UnitsPerLogit
		}
		return eloPerLogit * float64(value.Outputs(s)[(seats-s.Seat())%seats]) / nn.UnitsPerLogit
	}
}

func (s *study) kinds(generations []int, values []worth.Values) []chart.Section {
	var names []string
	for _, kind := range s.game.Layout.AllKinds() {
		names = append(names, kind.Name)
	}
	for _, counter := range s.game.Layout.Counters {
		names = append(names, counter.Name)
	}
	newest := values[len(values)-1].Kinds
	table := &chart.Table{Header: []string{"one more", "Elo"}, TextColumns: 1}
	lines := chart.Lines{Title: "As the generations pass", XLabel: "generation", YLabel: "Elo"}
	compared := newest[0] >= 1 && slices.ContainsFunc(newest[1:], func(elo float64) bool { return !math.IsNaN(elo) })
	if compared {
		table.Header = append(table.Header, "where a "+names[0]+" is 1")
	}
	for kind, elo := range newest {
		if math.IsNaN(elo) {
			continue
		}
		row, series := []string{names[kind], fmt.Sprintf("%+.0f", elo)}, chart.Series{Name: names[kind]}
		if compared {
			row = append(row, fmt.Sprintf("%.1f", elo/newest[0]))
		}
		for i, generation := range generations {
			series.Points = append(series.Points, chart.Point{X: float64(generation), Y: values[i].Kinds[kind]})
		}
		table.Rows, lines.Series = append(table.Rows, row), append(lines.Series, series)
	}
	if len(table.Rows) == 0 {
		return nil
	}
	var figures []*chart.Figure
	if len(generations) > 2 {
		figures = append(figures, lines.Figure())
		figures[0].Plot.Y.Min = min(0, figures[0].Plot.Y.Min)
	}
	return []chart.Section{{
		Subheading: "What a piece is worth", Figures: figures, Table: table,
		Text: fmt.Sprintf("The value network judged %d quiet positions of the latest games, and these are the weights of the sum over the pieces that best fits its judgements. "+
			"A lead of 100 Elo expects to score 64%%.", len(s.packed)),
	}}
}

// heatMaps draws the newest map of each kind. A game with one kind has room for some earlier ones, in the same colours.
func (s *study) heatMaps(generations []int, values []worth.Values) []chart.Section {
	kinds, shown := s.game.Layout.AllKinds(), 1
	if len(kinds) == 1 {
		shown = 3
	}
	var boards []chart.Board
	for kind := range kinds {
		hottest := 1.0
		for _, elo := range values[len(values)-1].Cells[kind] {
			if math.Abs(elo) > hottest {
				hottest = math.Abs(elo)
			}
		}
		for _, i := range spread(len(values), shown) {
			heat, title := values[i].Cells[kind], s.game.Rules.Seats()[0]+"'s "+kinds[kind].Name
			seen := slices.DeleteFunc(slices.Clone(heat), math.IsNaN)
			if len(seen) < 2 {
				continue
			}
			if shown > 1 {
				title += fmt.Sprint(", generation ", generations[i])
			}
			cells, best, worst := s.game.Layout.Cells, slices.Max(seen), slices.Min(seen)
			b := s.board(title, fmt.Sprintf("Best on %s, worst on %s", cells[slices.Index(heat, best)].Name, cells[slices.Index(heat, worst)].Name))
			b.Heat, b.Hottest = heat, hottest
			boards = append(boards, b)
		}
	}
	if len(boards) == 0 {
		return nil
	}
	return []chart.Section{{
		Subheading: "Where it is worth most", Boards: boards,
		Text: "Each number is the Elo that a piece gains by standing there, and not in an average place, in the sum over the pieces that best fits the value network. " +
			"A cell is blank if the piece seldom stood on it.",
	}}
}
