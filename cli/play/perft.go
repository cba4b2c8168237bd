package play

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/rules"
)

type perftReport struct {
	positionReport
	Depth   int               `json:"depth"`
	Nodes   uint64            `json:"nodes"`
	Seconds float64           `json:"seconds"`
	Divide  map[string]uint64 `json:"divide,omitempty"`
}

func perftCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perft --depth N",
		Short: "Count the sequences of N moves, to test the rules",
		Long: `Count the sequences of exactly N moves, paying no heed to draw rules.
The count is on the last line.
--json adds the depth, nodes, seconds and divide to the keys of 'play position'.`,
		Example: `  play perft --depth 10
  play perft --depth 5 --position "B:W6,7,8,14,15,16,22,23,24:BK2" --divide`,
		Args: cobra.NoArgs,
	}
	flags := setupFlags(cmd, catalog)
	depth := console.CountFlag(cmd, "depth", 0, 0, 100, "the plies to count")
	divide := cmd.Flags().Bool("divide", false, "also give the count after each first move")
	workers := console.WorkersFlag(cmd)
	console.JSONFlag(cmd)
	console.Require(cmd, "depth")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		_, record, err := flags.open()
		if err != nil {
			return err
		}
		result := perftReport{positionReport: describePosition(record), Depth: *depth, Nodes: 1}
		if *depth > 0 {
			began := time.Now()
			counts, err := countByMove(cmd, record, *depth, *workers)
			if err != nil {
				return err
			}
			result.Seconds, result.Nodes, result.Divide = time.Since(began).Seconds(), 0, map[string]uint64{}
			for i, move := range legalMoves(record) {
				result.Nodes += counts[i].Load()
				if *divide {
					result.Divide[move] = counts[i].Load()
				}
			}
		}
		if result.Seconds >= 0.1 {
			console.Notef(cmd, "%.2f s, %.1f million a second", result.Seconds, float64(result.Nodes)/result.Seconds/1e6)
		}
		return console.Report(cmd, result, func(w *strings.Builder) {
			for _, move := range legalMoves(record) {
				if count, listed := result.Divide[move]; listed {
					fmt.Fprintf(w, "%s: %d\n", move, count)
				}
			}
			fmt.Fprintln(w, result.Nodes)
		})
	}
	return cmd
}

// countByMove gives the perft that follows each legal move of a record.
func countByMove(cmd *cobra.Command, record *rules.Record, depth, workers int) ([]atomic.Uint64, error) {
	branches, plies := splitTree(record, depth)
	progress := console.NewProgress(cmd, "perft", int64(len(branches)), "branches")
	defer progress.Close()
	counts := make([]atomic.Uint64, len(record.Legal()))
	var done atomic.Int64
	return counts, parallel.For(cmd.Context(), workers, len(branches), func(ctx context.Context, _, i int) error {
		count, err := rules.Perft(ctx, record.Game(), branches[i].state, depth-plies)
		counts[branches[i].first].Add(count)
		progress.Set(done.Add(1))
		return err
	})
}

// A perftBranch is a position in the tree, and the index of the first move on the way to it.
type perftBranch struct {
	state rules.State
	first int
}

// splitTree lists the positions so many plies down that workers finish together.
func splitTree(record *rules.Record, depth int) (branches []perftBranch, plies int) {
	const enough = 1000
	branches = []perftBranch{{state: record.State()}}
	for ; plies == 0 || plies < depth-2 && len(branches) < enough; plies++ {
		var next []perftBranch
		for _, parent := range branches {
			for i, m := range parent.state.AppendMoves(nil) {
				child := perftBranch{record.Game().Start(), parent.first}
				child.state.Play(parent.state, m)
				if plies == 0 {
					child.first = i
				}
				next = append(next, child)
			}
		}
		branches = next
	}
	return branches, plies
}
