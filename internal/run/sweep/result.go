package sweep

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/run/rating"
	"github.com/kingmaker/kingmaker/internal/run/report"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/run/stored"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// A Result is what a sweep has found. Both lists begin with the best setting.
type Result struct {
	Out     string          `json:"out"`
	Report  string          `json:"report"`
	Runs    []rankedRun     `json:"runs"`
	Ranking []rankedSetting `json:"ranking"`
	rating.Terms

	Table      *chart.Table `json:"-"`
	Conclusion string       `json:"-"`
	// Undecided says that the best setting's lead may be chance.
	Undecided bool `json:"-"`
}

type rankedRun struct {
	Run      string         `json:"run"`
	Settings map[string]any `json:"settings"`
	Seed     uint64         `json:"seed"`
	rating.Rating
}

type rankedSetting struct {
	Settings    map[string]any `json:"settings"`
	Elo         float64        `json:"elo"`
	EloError    float64        `json:"elo_error"`
	Behind      float64        `json:"behind"`
	BehindError float64        `json:"behind_error"`
}

// ReportPath names the page that Rank writes.
func (p *Plan) ReportPath() string { return filepath.Join(p.Shared.Dir, rundir.Report) }

// Rank orders the settings by the ratings of their runs, and writes the report.
func (p *Plan) Rank(result *rating.Result) (Result, error) {
	members := make([][]int, len(p.cells))
	for i := range p.runs {
		members[i/p.seeds] = append(members[i/p.seeds], i)
	}
	ranks := Ranking(members, result.Lead)
	out := Result{Out: p.Shared.Dir, Report: p.ReportPath(), Terms: result.Terms}
	out.Table = &chart.Table{Header: []string{"settings", "Elo", "behind the best", "each seed", "CPU seconds"}, TextColumns: 1}
	out.Conclusion, out.Undecided = p.conclude(ranks, result)
	page := report.Sweep{Name: p.Shared.Dir, Conclusion: out.Conclusion, Table: out.Table}
	for place, rank := range ranks {
		cell, seconds := p.cells[rank.Cell], 0.0
		var each []string
		for _, i := range members[rank.Cell] {
			newest := result.Newest(i)
			out.Runs = append(out.Runs, rankedRun{p.runs[i].dir, cell.Varied, p.runs[i].seed, newest})
			each, seconds = append(each, fmt.Sprintf("%+4.0f", newest.Elo)), seconds+newest.CPUSeconds/float64(p.seeds)
		}
		behind := ""
		if place > 0 {
			behind = fmt.Sprintf("%.0f ± %.0f", rank.Behind.Elo, rank.Behind.Margin)
		}
		out.Ranking = append(out.Ranking, rankedSetting{cell.Varied, rank.Elo, rank.Margin, rank.Behind.Elo, rank.Behind.Margin})
		page.Ranking = append(page.Ranking, chart.Interval{Name: cell.Name, Value: rank.Elo, Err: rank.Margin})
		page.Table.Rows = append(page.Table.Rows, []string{cell.Name, fmt.Sprintf("%+.0f ± %.0f", rank.Elo, rank.Margin), behind, strings.Join(each, " "), fmt.Sprintf("%.0f", seconds)})
	}
	for _, run := range p.runs {
		source, err := stored.Source(run.dir)
		if err != nil {
			return out, err
		}
		source.Group = run.Name
		page.Runs = append(page.Runs, source)
	}
	page.Runs.SetScale(result.Scale)
	return out, atomicfile.Write(out.Report, page.WriteHTML)
}

// conclude says what the ranking shows, and what it does not.
func (p *Plan) conclude(ranks []Rank, result *rating.Result) (text string, mayBeChance bool) {
	var sentences []string
	best := p.cells[ranks[0].Cell].Name
	undecided := slices.DeleteFunc(slices.Clone(ranks[1:]), func(r Rank) bool { return r.Behind.Elo > r.Behind.Margin })
	switch {
	case len(ranks) == 1:
	case len(undecided) == 0:
		sentences = append(sentences, fmt.Sprintf("The best is %s, by %s over the next.", best, ranks[1].Behind))
	default:
		rivals := p.cells[undecided[0].Cell].Name
		if len(undecided) > 1 {
			rivals = fmt.Sprintf("%d of the others", len(undecided))
		}
		sentences = append(sentences, fmt.Sprintf("The lead of %s over %s may be chance.", best, rivals))
	}
	if p.seeds == 1 {
		sentences = append(sentences, "With one seed, the intervals leave out the luck of training, and hold only for these very runs.")
	} else {
		sentences = append(sentences, "A setting's interval covers the luck of the seed as well as that of the games.")
	}
	var seconds []float64
	for run := range p.runs {
		seconds = append(seconds, result.Newest(run).CPUSeconds)
	}
	if least, most := slices.Min(seconds), slices.Max(seconds); most > 1.25*least {
		sentences = append(sentences, fmt.Sprintf("The runs had unequal CPU time, from %.1f to %.1f seconds, which more time would even out.", least, most))
	}
	return strings.Join(sentences, " "), len(undecided) > 0
}
