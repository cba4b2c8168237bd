package train

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/run/rating"
	"github.com/kingmaker/kingmaker/internal/run/stored"
	"github.com/kingmaker/kingmaker/nn"
)

func rateCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate RUN…",
		Short: "Put the snapshots of runs on one scale of Elo",
		Long: `Play the snapshots and the newest networks of some runs against one another, and fit one
scale of Elo to all the games. Its zero is the newest network of the first run, and each
± is the 95% interval of the gap to that. 'train report' then draws the runs on this scale.

The networks get equal time. A wider one is slower, so each width is timed once, and a
faster network then searches more nodes a move than --nodes.

The results are kept in each run's ` + rating.FileName + `, so asking again is quick, and a larger
--games or another run plays only what is new. Four times the games halve an interval.
--json gives the ratings, each with its run, generation, cpu_seconds, elo and elo_error.`,
		Example: `  train rate runs/narrow runs/wide
  train rate runs/checkers --games 1600
  train rate runs/small runs/large --net policy`,
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: console.Paths(),
	}
	cmd.Flags().SortFlags = false
	flags := addRatingFlags(cmd, "", "the `network` to rate: value, by its search, or policy, alone (default value)")
	seed, workers := console.SeedFlag(cmd), console.WorkersFlag(cmd)
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dirs, err := expand(args)
		if err != nil {
			return err
		}
		job := flags.job(nn.ValueKind)
		job.Seed, job.Workers = *seed, *workers
		if job.Game, err = stored.GameOfRuns(catalog, dirs); err != nil {
			return err
		}
		result, err := rateRuns(cmd, job, dirs)
		if err != nil {
			return err
		}
		return listRatings(cmd, dirs, result)
	}
	return cmd
}

// ratingFlags are what rate and sweep share.
type ratingFlags struct {
	games, nodes *int
	equalNodes   *bool
	kind         *nn.Kind // empty unless given
}

// addRatingFlags takes a prefix, since a sweep's --games and --nodes are settings of its runs.
func addRatingFlags(cmd *cobra.Command, prefix, netUsage string) ratingFlags {
	f := ratingFlags{
		games:      console.CountFlag(cmd, prefix+"games", 400, 1, 1e6, "games of each run's newest network against the other runs'; older ones play fewer"),
		nodes:      console.CountFlag(cmd, prefix+"nodes", 500, 1, 1e8, "nodes a move for the slowest network in those games"),
		equalNodes: cmd.Flags().Bool("equal-nodes", false, "give all networks those nodes, however long they take"),
		kind:       netFlag(cmd, netUsage),
	}
	*f.kind, cmd.Flag("net").DefValue = "", ""
	return f
}

func (f ratingFlags) job(usual nn.Kind) rating.Job {
	job := rating.Job{Terms: rating.Terms{Kind: usual}, Games: *f.games}
	if *f.kind != "" {
		job.Kind = *f.kind
	}
	if job.Kind == nn.ValueKind {
		job.Nodes, job.EqualNodes = *f.nodes, *f.equalNodes
	}
	return job
}

// rateRuns rates the runs in some folders, and shows its progress.
func rateRuns(cmd *cobra.Command, job rating.Job, dirs []string) (_ *rating.Result, err error) {
	if job.Runs, err = stored.RunsToRate(dirs); err != nil {
		return nil, err
	}
	screen := &progressScreen{cmd: cmd}
	defer screen.clear()
	job.Notef = screen.notef
	job.Progress = func(stage int, done, total int64) {
		screen.show(fmt.Sprintf("rating, stage %d of 2", stage), done, total, "games")
	}
	result, err := job.Run(cmd.Context())
	if err != nil && cmd.Context().Err() != nil {
		screen.notef("The games so far are kept; %s", resumeAdvice(cmd))
	}
	return result, err
}

func listRatings(cmd *cobra.Command, dirs []string, result *rating.Result) error {
	type runRating struct {
		Run string `json:"run"`
		rating.Rating
	}
	out := struct {
		Ratings []runRating `json:"ratings"`
		rating.Terms
		Games  int64 `json:"games"`
		Played int64 `json:"games_played"`
	}{Terms: result.Terms, Games: result.Games, Played: result.Played}
	rows := [][]string{{"run", "generation", "CPU seconds", "nodes", "Elo"}}
	for run, ratings := range result.Runs {
		for _, r := range ratings {
			out.Ratings = append(out.Ratings, runRating{dirs[run], r})
			rows = append(rows, []string{dirs[run], strconv.Itoa(r.Generation), fmt.Sprintf("%.0f", r.CPUSeconds), strconv.Itoa(r.Nodes), fmt.Sprintf("%+.0f ± %3.0f", r.Elo, r.EloError)})
		}
	}
	return console.Report(cmd, out, func(w *strings.Builder) {
		console.WriteTable(w, rows, 1)
		fmt.Fprintf(w, "\n%s\nThe scale rests on %d games, of which %d were played now.\n\n", sentenceLines(result.Describe()), result.Games, result.Played)
		for run, dir := range dirs {
			if gain, since, found := result.Gain(run); found {
				fmt.Fprintf(w, "%s gained %s from %.0f to %.0f CPU seconds.\n", display.Printable(dir), gain, since.CPUSeconds, result.Newest(run).CPUSeconds)
			}
		}
		if len(dirs) > 1 {
			fmt.Fprintln(w, display.Printable(compareBest(dirs, result)))
		}
		fmt.Fprintf(w, "Plot it: %s report %s --out ratings.html\n", program("train"), shellWords(dirs))
	})
}

// compareBest says whether the strongest run is ahead of the next.
func compareBest(dirs []string, result *rating.Result) string {
	order := make([]int, len(dirs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(result.Newest(b).Elo, result.Newest(a).Elo) })
	lead := result.Lead(order[:1], order[1:2])
	switch {
	case lead.Margin == 0:
		return fmt.Sprintf("%s and %s end with the same network.", dirs[order[0]], dirs[order[1]])
	case lead.Elo > lead.Margin:
		return fmt.Sprintf("%s is the strongest, by %s over %s.", dirs[order[0]], lead, dirs[order[1]])
	}
	return fmt.Sprintf("%s leads %s by %s, which may be chance: more --games would narrow it.", dirs[order[0]], dirs[order[1]], lead)
}

// sentenceLines gives each sentence a line of the terminal.
func sentenceLines(text string) string {
	return strings.ReplaceAll(display.Printable(text), ". ", ".\n")
}

func rateCommandLine(dirs ...string) string { return program("train") + " rate " + shellWords(dirs) }

func shellWords(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = console.ShellWord(word)
	}
	return display.Printable(strings.Join(quoted, " "))
}
