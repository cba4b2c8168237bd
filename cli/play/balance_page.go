package play

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/rules"
)

func (b *balanceSummary) writePage(path string) error {
	page := chart.Page{Title: "Is the game fair?", Subtitle: "Each bot played itself from the start. Every interval is one of 95%."}
	page.Sections = []chart.Section{{Text: strings.Join(slices.Concat(b.Findings, b.remarks()), " "), Table: b.table()}}
	for _, results := range b.byGame {
		endings := &chart.Table{Header: []string{"Bot", "Endings"}, TextColumns: 2}
		for _, r := range results {
			endings.Rows = append(endings.Rows, []string{r.Bot, r.describeEndings()})
		}
		figures := []*chart.Figure{seatsFigure(results), lengthsFigure(results)}
		if strongest := results[len(results)-1]; len(strongest.FirstMoves) > 0 {
			figures = append(figures, firstMovesFigure(strongest))
		}
		page.Sections = append(page.Sections, chart.Section{Heading: results[0].Game, Figures: figures, Boards: firstMovesBoards(results), Table: endings})
	}
	return atomicfile.Write(path, page.Write)
}

// seatsFigure leaves out the second of two seats, whose score is the rest.
func seatsFigure(results []balanceResult) *chart.Figure {
	title, seats := "Each seat's score", len(results[0].Seats)
	if seats == 2 {
		title, seats = results[0].Seats[0].Name+"'s score", 1
	}
	var rows []chart.Interval
	for seat := range seats {
		for _, r := range results {
			name := r.Bot
			if seats > 1 {
				name = r.Seats[seat].Name + ", " + name
			}
			rows = append(rows, chart.Interval{Name: name, Value: 100 * r.Seats[seat].Score, Err: 100 * r.Seats[seat].ScoreError})
		}
	}
	return scoresFigure(title, rows)
}

func firstMovesFigure(r balanceResult) *chart.Figure {
	var rows []chart.Interval
	for _, first := range r.favourites(10) {
		rows = append(rows, chart.Interval{Name: fmt.Sprintf("%s, played in %s", first.Move, r.share(first.Games)), Value: 100 * first.Score, Err: 100 * first.ScoreError})
	}
	return scoresFigure("The first moves of "+r.Bot, rows)
}

// firstMovesBoards draws each bot's favourites, unless a roll comes before them.
func firstMovesBoards(results []balanceResult) (boards []chart.Board) {
	game, layout := results[0].def.Rules, results[0].def.Layout
	start := game.Start()
	if layout == nil || len(layout.Cells) == 0 || rules.Rolling(start) {
		return nil
	}
	for _, r := range results {
		b := chart.Board{Title: r.Bot, Layout: layout, Seats: game.Seats(), Pieces: layout.Pieces(start)}
		var names []string
		for _, first := range r.favourites(3) {
			m, _ := game.ParseMove(start, first.Move) // it was written from there
			b.Moves = append(b.Moves, chart.Move{Path: layout.Path(nil, start, m), Weight: float64(first.Games) / float64(r.FirstMoves[0].Games)})
			names = append(names, first.Move+" in "+r.share(first.Games))
		}
		b.Caption = strings.Join(names, "\n")
		boards = append(boards, b)
	}
	return boards
}

// scoresFigure has the same axis for every game, with an even score in its middle.
func scoresFigure(title string, rows []chart.Interval) *chart.Figure {
	figure := chart.Intervals(title, "% of the points; 50 is even", rows)
	figure.Plot.X.Min, figure.Plot.X.Max = 0, 100
	figure.Mark(50)
	return figure
}

func lengthsFigure(results []balanceResult) *chart.Figure {
	lines := chart.Lines{Title: "How long the games last", XLabel: "plies", YLabel: "% of the games that are over"}
	for _, r := range results {
		series, over := chart.Series{Name: r.Bot}, 0
		for _, plies := range slices.Sorted(maps.Keys(r.lengths)) {
			over += r.lengths[plies]
			series.Points = append(series.Points, chart.Point{X: float64(plies), Y: 100 * float64(over) / float64(r.Games)})
		}
		lines.Series = append(lines.Series, series)
	}
	return lines.Figure()
}
