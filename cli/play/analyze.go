package play

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// An analyzeCall is one call of play analyze.
type analyzeCall struct {
	cmd                  *cobra.Command
	game, path, bot, out string
	pick                 gamePick
	player               games.Player
	judge                analysis.Judge
}

type analyzeReport struct {
	Game     string             `json:"game"`
	Bot      string             `json:"bot"`
	Analyses []*analysis.Report `json:"analyses"`
}

func analyzeCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze FILE",
		Aliases: []string{"analyse"},
		Short:   "Judge each move of the games in a PDN or PGN file",
		Long: `Give each move's evaluation, the better move and the blunders; for a set-up position,
the best line. A game with a mistyped move is analysed up to that move.`,
		Example: `  play analyze game.pdn
  play analyze tinsley.pdn --player Chinook --out chinook.html
  play analyze match.pgn --number 2,4-6 --bot search:time=2s --out annotated.pgn`,
		Args: cobra.ExactArgs(1),
	}
	call := &analyzeCall{cmd: cmd}
	game, seed, workers := console.GameFlag(cmd), console.SeedFlag(cmd), console.WorkersFlag(cmd)
	cmd.Flags().StringVar(&call.bot, "bot", "search:"+judgeLimit, "the `bot` that judges, with its limit for each position")
	cmd.Flags().Var(&call.pick.numbers, "number", "the games to analyse, by their place in the file, as in 3,5-7 (default: all)")
	cmd.Flags().StringVar(&call.pick.player, "player", "", "only the games of a player whose `name` contains this, in any case")
	cmd.Flags().StringVar(&call.out, "out", "", "a `file` to write instead of the text, by its extension: .txt, .pdn, .pgn or .html")
	decoder := console.EncodingFlag(cmd)
	console.Suggest(cmd, "player")
	console.ForceFlag(cmd)
	console.JSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		call.path, call.judge.Seed, call.judge.Workers = args[0], *seed, *workers
		reader, d, err := gamefile.Open(call.path, *decoder, catalog, *game)
		if err != nil {
			return err
		}
		defer reader.Close()
		call.game = d.Rules.Name()
		if err := call.checkOut(d); err != nil {
			return err
		}
		picked, err := call.pick.read(cmd, call.path, reader, d.Rules)
		if err != nil {
			return err
		}
		if err := call.seatJudge(d); err != nil {
			return err
		}
		if err := call.shareCores(d, picked); err != nil {
			return err
		}
		return call.run(picked)
	}
	return cmd
}

func (c *analyzeCall) format() string { return strings.ToLower(filepath.Ext(c.out)) }

func (c *analyzeCall) checkOut(d *games.Definition) error {
	if c.out == "" {
		return nil
	}
	if own := pgn.Extension(d.Rules); c.format() != own && c.format() != ".txt" && c.format() != ".html" {
		return console.Usagef("%s names no format for %s: end it with .txt, %s or .html", c.out, d.Rules.Name(), own)
	}
	if sameFile(c.path, c.out) {
		return console.Usagef("--out is the file being analysed, which would lose its variations and other games: choose another name")
	}
	if err := console.RefuseExisting(c.cmd, c.out); err != nil {
		return err
	}
	return atomicfile.Check(c.out)
}

const judgeLimit = "time=200ms"

func (c *analyzeCall) seatJudge(d *games.Definition) error {
	player, err := d.Player(c.bot)
	if err != nil && c.cmd.Context().Err() == nil && !c.cmd.Flags().Changed("bot") {
		if standIn, none := d.Player("classic:" + judgeLimit); none == nil {
			console.Notef(c.cmd, "classic stands in for search (%s)", errors.Unwrap(err))
			player, err, c.bot = standIn, nil, standIn.Name
		}
	}
	if err != nil {
		return err
	}
	c.player = player
	return nil
}

// shareCores divides the workers among the searches. With fewer positions than workers,
// a timed one gets several threads.
func (c *analyzeCall) shareCores(d *games.Definition, picked []analysis.Game) (err error) {
	positions := 0
	for _, g := range picked {
		positions += len(g.Record.Moves()) + 1
	}
	if c.player.Timed() {
		c.judge.Workers = min(c.judge.Workers, runtime.GOMAXPROCS(0))
		if each := c.judge.Workers / max(positions, 1); each > 1 {
			if c.player, err = d.PlayerOn(c.bot, each); err != nil {
				return err
			}
		}
	}
	c.judge.New, c.judge.Limits, c.judge.Workers = c.player.New, c.player.Limits, max(1, c.judge.Workers/c.player.Threads)
	return nil
}

// run prints text as each game is done. After Ctrl-C a file still gets those games.
func (c *analyzeCall) run(picked []analysis.Game) error {
	progress := console.NewProgress(c.cmd, "analysing", analysis.Steps(picked), "steps")
	var done atomic.Int64
	c.judge.Step = func() { progress.Set(done.Add(1)) }
	asJSON, _ := c.cmd.Flags().GetBool("json")
	var reports []*analysis.Report
	err := c.judge.Run(c.cmd.Context(), picked, func(r *analysis.Report) (err error) {
		if reports = append(reports, r); c.out == "" && !asJSON {
			progress.Close()
			_, err = io.WriteString(c.cmd.OutOrStdout(), r.Text())
		}
		return err
	})
	if progress.Close(); errors.Is(err, analysis.ErrNoSearch) {
		return console.Usagef("bot %q: %w", c.bot, err)
	}
	if c.out != "" && len(reports) > 0 {
		if err := atomicfile.Write(c.out, func(w io.Writer) error { return c.write(w, reports) }); err != nil {
			return err
		}
		if err != nil {
			console.Notef(c.cmd, "%s holds the first %d of the %d games", c.out, len(reports), len(picked))
		}
	}
	if err != nil {
		return err
	}
	return console.Report(c.cmd, analyzeReport{c.game, c.bot, reports}, func(w *strings.Builder) {
		if c.out != "" {
			fmt.Fprintf(w, "%s: games analysed: %d\n", c.out, len(reports))
		}
	})
}

func (c *analyzeCall) write(w io.Writer, reports []*analysis.Report) (err error) {
	annotator := "Kingmaker " + c.bot
	if c.format() == ".html" {
		return analysis.WriteHTML(w, filepath.Base(c.path), annotator, reports)
	}
	for i := 0; i < len(reports) && err == nil; i++ {
		if c.format() == ".txt" {
			_, err = io.WriteString(w, reports[i].Text())
		} else {
			err = pgn.Write(w, reports[i].Annotated(annotator))
		}
	}
	return err
}
