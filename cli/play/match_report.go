package play

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/stats"
)

func (m *matchSummary) writeText(w *strings.Builder) {
	fmt.Fprintln(w, display.Printable(m.headline()))
	writeTables(w, m.tables())
	for _, remark := range m.remarks() {
		fmt.Fprintf(w, "\n%s\n", remark)
	}
}

// writeTables writes the tables of a page as text.
func writeTables(w *strings.Builder, sections []chart.Section) {
	for _, section := range sections {
		fmt.Fprintln(w)
		if section.Heading != "" {
			fmt.Fprintln(w, display.Printable(section.Heading))
		}
		rows := section.Table.Rows
		if header := section.Table.Header; header != nil {
			rows = append([][]string{header}, rows...)
		}
		console.WriteTable(w, rows, section.Table.TextColumns)
	}
}

func (m *matchSummary) headline() string {
	game := m.Game
	if m.TimeControl != "" {
		game += " on a clock of " + m.TimeControl
	}
	if len(m.Bots) == 2 {
		return fmt.Sprintf("%s against %s, at %s", m.Bots[0].Name, m.Bots[1].Name, game)
	}
	schedule, games := "round robin", 0
	if len(m.Pairings) < len(m.Bots) {
		schedule = "gauntlet"
	}
	for _, p := range m.Pairings {
		games += p.Games
	}
	return fmt.Sprintf("A %s of %d bots and %d games, at %s", schedule, len(m.Bots), games, game)
}

func (m *matchSummary) remarks() (remarks []string) {
	if m.Repeats > 0 {
		remarks = append(remarks, fmt.Sprintf("Not counted: %d games that repeated earlier ones move for move.", m.Repeats*len(m.Seats)))
	}
	if m.Extended > 0 {
		remarks = append(remarks, fmt.Sprintf("The openings ran out: %d games began with random moves added to one of them.", m.Extended))
	}
	if m.short {
		remarks = append(remarks, "The match ended early: there are no more different games to play.")
	}
	if slices.ContainsFunc(m.Pairings, func(p matchPairing) bool { return p.Score == 0 || p.Score == 1 }) {
		remarks = append(remarks, "A perfect score has no finite Elo: the true difference may be far larger.")
	}
	return remarks
}

// tables holds what the terminal and the page both show.
func (m *matchSummary) tables() []chart.Section {
	sections := []chart.Section{{Table: m.resultTable()}, {Table: m.botTable()}}
	if len(m.Bots) > 2 {
		sections = []chart.Section{
			{Heading: "Ratings", Table: m.botTable()},
			{Heading: "Score of each row against each column", Table: m.crossTable()},
		}
	}
	if len(m.Endings) > 0 {
		sections = append(sections, chart.Section{Table: &chart.Table{TextColumns: 2, Rows: [][]string{
			{"Seats", m.describeSeats()}, {"Length", fmt.Sprintf("%.1f plies", m.Plies)}, {"Endings", m.describeEndings()},
		}}})
	}
	if len(m.Forfeits) > 0 {
		table := &chart.Table{Header: []string{"Game", "Bot", "Reason"}, TextColumns: 3}
		for _, forfeit := range m.Forfeits {
			table.Rows = append(table.Rows, []string{strconv.Itoa(forfeit.Game), m.Bots[forfeit.Player].Name, forfeit.Reason})
		}
		sections = append(sections, chart.Section{Heading: "Forfeits", Table: table})
	}
	return sections
}

func (m *matchSummary) resultTable() *chart.Table {
	table := &chart.Table{TextColumns: 2}
	row := func(name, format string, args ...any) {
		table.Rows = append(table.Rows, []string{name, fmt.Sprintf(format, args...)})
	}
	if m.Games == 0 {
		row("Games", "0, so nothing is known")
		return table
	}
	if len(m.Seats) == 2 {
		row("Games", "%d: %d won, %d drawn, %d lost", m.Games, m.Wins, m.Draws, m.Losses)
		row("Pairs", "%d, %d, %d, %d, %d with 0, ½, 1, 1½, 2 points", m.Pairs[0], m.Pairs[1], m.Pairs[2], m.Pairs[3], m.Pairs[4])
	} else {
		row("Games", "%d: first in %d, level first in %d, lower in %d", m.Games, m.Wins, m.Draws, m.Losses)
		row("First places", "%s, where an equal bot has %s", percent(m.FirstPlaces), percent(1/float64(len(m.Seats))))
	}
	row("Score", "%s", percent(m.Score))
	row("Elo", "%s", giveOrTake(m.Elo, m.EloError))
	if lopsided := m.NormalizedHigh-m.NormalizedLow < 1.8*m.NormalizedError; lopsided {
		row("Normalised Elo", "%+.1f, between %+.0f and %+.0f", m.NormalizedElo, m.NormalizedLow, m.NormalizedHigh)
	} else {
		row("Normalised Elo", "%s", giveOrTake(m.NormalizedElo, m.NormalizedError))
	}
	row("Superiority", "%s likely", percent(min(max(m.Superiority, 0.001), 0.999))) // no match gives certainty
	if test := m.SPRT; test != nil {
		row("SPRT", "%s (LLR %.2f, bounds %s)", map[stats.Decision]string{
			stats.Undecided: fmt.Sprintf("undecided between %v and %v", test.Elo0, test.Elo1),
			stats.AcceptH0:  fmt.Sprintf("H0 accepted: a lead of %v rather than %v", test.Elo0, test.Elo1),
			stats.AcceptH1:  fmt.Sprintf("H1 accepted: a lead of %v rather than %v", test.Elo1, test.Elo0),
		}[test.Decision], test.LLR, formatBounds(test.Lower, test.Upper))
	}
	return table
}

// ranking lists the bots from the strongest down.
func (m *matchSummary) ranking() []int {
	order := make([]int, len(m.Bots))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(m.Bots[b].Rating, m.Bots[a].Rating) })
	return order
}

func (m *matchSummary) botTable() *chart.Table {
	effort := func(b matchBot) []string {
		return []string{fmt.Sprintf("%.3f", 1000*b.MoveSeconds), fmt.Sprintf("%.0f", b.NodesPerMove)}
	}
	if len(m.Bots) == 2 {
		return &chart.Table{Header: []string{"Bot", "ms a move", "Nodes a move"}, TextColumns: 1, Rows: [][]string{
			append([]string{m.Bots[0].Name}, effort(m.Bots[0])...),
			append([]string{m.Bots[1].Name}, effort(m.Bots[1])...),
		}}
	}
	table := &chart.Table{Header: []string{"#", "Bot", "Elo", "Above the next", "Games", "Score", "ms a move", "Nodes a move"}, TextColumns: 2}
	order := m.ranking()
	for rank, i := range order {
		b, gap := m.Bots[i], ""
		if rank+1 < len(order) {
			lead := m.strengths.Lead(order[rank:rank+1], order[rank+1:rank+2])
			gap = giveOrTake(lead.Elo, lead.Margin)
		}
		row := []string{strconv.Itoa(rank + 1), b.Name, giveOrTake(b.Rating, b.RatingError), gap, strconv.Itoa(b.Games), matchShare(b.Points, b.Games)}
		table.Rows = append(table.Rows, append(row, effort(b)...))
	}
	return table
}

func (m *matchSummary) crossTable() *chart.Table {
	cells := map[[2]int]string{}
	for _, p := range m.Pairings {
		points := p.Score * float64(p.Games)
		cells[[2]int{p.A, p.B}], cells[[2]int{p.B, p.A}] = matchShare(points, p.Games), matchShare(float64(p.Games)-points, p.Games)
	}
	table, order := &chart.Table{Header: []string{"#", "Bot"}, TextColumns: 2}, m.ranking()
	for rank, i := range order {
		row := []string{strconv.Itoa(rank + 1), m.Bots[i].Name}
		for _, opponent := range order {
			row = append(row, cmp.Or(cells[[2]int{i, opponent}], "-"))
		}
		table.Header, table.Rows = append(table.Header, row[0]), append(table.Rows, row)
	}
	return table
}

func giveOrTake(value, margin float64) string { return fmt.Sprintf("%+.1f ± %.1f", value, margin) }

func formatBounds(lower, upper float64) string {
	if lower == -upper {
		return fmt.Sprintf("±%.2f", upper)
	}
	return fmt.Sprintf("%.2f and %.2f", lower, upper)
}

func percent(share float64) string { return display.Percent(share, 1) }

func matchShare(points float64, games int) string {
	if games == 0 {
		return "-"
	}
	return percent(points / float64(games))
}
