package builtin_test

import (
	"path/filepath"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

// BenchmarkProblems plays out published checkers problems. The solver takes the side
// that should win, or in a draw the side to move, against a bot with twice its nodes.
func BenchmarkProblems(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(gametest.Shared(b, "checkers/problems"), "*.pdn")) // the pattern is sound
	if len(paths) == 0 {
		b.Fatal("the public problems are absent")
	}
	d := fixture.Game(b, "checkers")
	opponents := fixture.Job(b, d, 1, "search:nodes=20000", "search:nodes=40000").Players
	for _, path := range paths {
		b.Run(filepath.Base(path), func(b *testing.B) {
			counts := map[string]float64{}
			for b.Loop() {
				clear(counts)
				r, err := pgn.Open(path, textfile.Decoder{})
				if err != nil {
					b.Fatal(err)
				}
				for entry, err := r.Scan(); err == nil; entry, err = r.Scan() {
					g, err := entry.Replay(d.Rules)
					if err != nil || g.Outcome == nil {
						counts["unusable"]++
						continue
					}
					kind, solver := "draws", g.Record.Start().Seat()
					if g.Outcome.Scores[0] != g.Outcome.Scores[1] {
						kind, solver = "wins", int(g.Outcome.Scores[1])
					}
					counts[kind]++
					if playOut(b, d, g.Record.Start(), solver, opponents) >= g.Outcome.Scores[solver] {
						counts[kind+"-solved"]++
					}
				}
				if err := r.Close(); err != nil {
					b.Fatal(err)
				}
			}
			for unit, count := range counts {
				b.ReportMetric(count, unit)
			}
		})
	}
}

// playOut gives the score of the first player, who takes the solver's seat. The game
// stops at the endgame tables, by which both play perfectly.
func playOut(b *testing.B, d *games.Definition, start rules.State, solver int, opponents []players.Player) float32 {
	tables, err := d.Tables(b.Context(), 2)
	if err != nil {
		b.Fatal(err)
	}
	var seats [2]bots.Bot
	for i, player := range opponents {
		if seats[solver^i], err = player.Start(1); err != nil {
			b.Fatal(err)
		}
		defer seats[solver^i].Close()
	}
	record := d.NewRecord(start)
	for !record.Ended() {
		seat := record.State().Seat()
		if result, _, found := tables.Probe(record.State()); found {
			return float32(1+result*(1-2*(seat^solver))) / 2
		}
		choice, err := seats[seat].Move(b.Context(), record)
		if err != nil || record.Play(choice.Move) != nil {
			b.Fatal("no legal move: ", err)
		}
	}
	outcome, _ := record.Outcome()
	return outcome.Scores[solver]
}
