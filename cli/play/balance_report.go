package play

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/balance"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/run/chart"
)

// A balanceSummary is what balance reports, and its JSON.
type balanceSummary struct {
	Results  []balanceResult `json:"results"`
	Findings []string        `json:"findings"`

	// byGame has each game's results.
	byGame [][]balanceResult
}

type balanceResult struct {
	Game      string `json:"game"`
	Bot       string `json:"bot"`
	Games     int    `json:"games"`
	Different int    `json:"different_games"`
	TooAlike  bool   `json:"too_alike"`
	Draws     int    `json:"draws"`
	overview
	FirstMoves []balance.FirstMove `json:"first_moves"`

	def     *games.Definition
	lengths map[int]int
}

// summarizeBalance takes results in which those of a game stand together.
func summarizeBalance(results []*balance.Result) *balanceSummary {
	b, first := new(balanceSummary), 0
	for i, r := range results {
		b.Results = append(b.Results, balanceResult{
			r.Game.Rules.Name(), r.Bot, r.Games, r.Different(), r.TooAlike(), r.Draws, newOverview(r.Overview, r.Seats, r.Score), r.FirstMoves(), r.Game, r.Lengths,
		})
		if end := i + 1; end == len(results) || results[end].Game != r.Game {
			b.Findings, b.byGame = append(b.Findings, balance.Finding(results[first:end])), append(b.byGame, b.Results[first:end])
			first = end
		}
	}
	return b
}

func (b *balanceSummary) writeText(w *strings.Builder) {
	table := b.table()
	console.WriteTable(w, append([][]string{table.Header}, table.Rows...), table.TextColumns)
	for _, results := range b.byGame {
		r := results[len(results)-1]
		rows := [][]string{{"Endings", r.describeEndings()}}
		for i, first := range r.favourites(4) {
			rows = append(rows, []string{"", fmt.Sprintf("%s in %s of the games, scoring %s",
				first.Move, r.share(first.Games), display.GiveOrTake(first.Score, first.ScoreError))})
			if i == 0 {
				rows[1][0] = "First moves"
			}
		}
		writeTables(w, []chart.Section{{Heading: r.Game + ", with " + r.Bot, Table: &chart.Table{Rows: rows, TextColumns: 2}}})
	}
	fmt.Fprintln(w)
	for _, sentence := range append(b.remarks(), b.Findings...) {
		fmt.Fprintln(w, display.Printable(sentence))
	}
}

// favourites are at most so many first moves, less those that were too rare for their scores to say anything.
func (r balanceResult) favourites(most int) []balance.FirstMove {
	const fewestGames = 5
	shown := min(len(r.FirstMoves), most)
	for shown > 1 && r.FirstMoves[shown-1].Games < fewestGames {
		shown--
	}
	return r.FirstMoves[:shown]
}

func (r balanceResult) share(games int) string {
	return display.Percent(float64(games)/float64(r.Games), 0)
}

func (b *balanceSummary) remarks() (remarks []string) {
	if slices.ContainsFunc(b.Results, func(r balanceResult) bool { return r.TooAlike }) {
		remarks = append(remarks, "Games that are too alike show only the bot's habits. A bot that searches, or that has a little noise, plays others.")
	}
	return remarks
}

// table has a column for each seat, by its name if all the games agree on that.
func (b *balanceSummary) table() *chart.Table {
	var seats []string
	named := true
	for _, r := range b.Results {
		for i, seat := range r.Seats {
			if i == len(seats) {
				seats = append(seats, seat.Name)
			}
			named = named && seats[i] == seat.Name
		}
	}
	for i := 0; i < len(seats) && !named; i++ {
		seats[i] = fmt.Sprint("Seat ", i+1)
	}
	table := &chart.Table{Header: slices.Concat([]string{"Game", "Bot", "Games"}, seats, []string{"Draws", "Plies"}), TextColumns: 2}
	for _, r := range b.Results {
		games, scores := strconv.Itoa(r.Games), make([]string, len(seats))
		if 10*r.Different < 9*r.Games {
			games = fmt.Sprintf("%d (%d differ)", r.Games, r.Different)
		}
		for i, seat := range r.Seats {
			scores[i] = seat.String()
		}
		table.Rows = append(table.Rows, slices.Concat([]string{r.Game, r.Bot, games}, scores, []string{r.share(r.Draws), fmt.Sprintf("%.1f", r.Plies)}))
	}
	return table
}
