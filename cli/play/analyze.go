package play

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// An analyzeCall is one call of play analyze.
type analyzeCall struct {
	cmd                  *cobra.Command
	game, path, bot, out string
	pick                 gamePick
	picked               []analysis.Game
	unplayable           []analysis.Game // picked too, but with no move to judge
	judge                analysis.Judge
}

type analyzeReport struct {
	Game     string             `json:"game"`
	Bot      string             `json:"bot"`
	Analyses []*analysis.Report `json:"analyses"`
}

const maxAnalysisLines = 64

func analyzeCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze (FILE | --position P)",
		Aliases: []string{"analyse"},
		Short:   "Judge each move of the games in a PDN or PGN file, or one position",
		Long: `Give each move's evaluation, the better move and the blunders; for a position,
the best line. A game with a mistyped move is analysed up to that move.

A PDN or PGN file from --out keeps all that the games had: their tags, results,
comments and variations, and any moves that could not be played. It gains [%eval] comments,
which replace older ones, and the better lines as variations. After Ctrl-C, the file holds
the games that were finished.

--json gives the game, the bot and its analyses. An empty key may be left out.
  an analysis    number, event, players, result, error, position, its evaluation as start,
                 best_line, moves, and lines if no move follows
  a player       side, name, and the count of each of its verdicts
  a move         ply (from 1), label, seat (from 0), move, eval, loss (0 to 1), verdict, mark,
                 better, better_eval, better_line, and the lines of the position before it
  a line         its first move, its eval, and the whole line
  an evaluation  seat, score (0 to 1), cp (100 to a man or a pawn), mate_plies (negative
                 for a loss), and final if the game has ended`,
		Example: `  play analyze game.pdn
  play analyze --position "W:W18,22,K30:B5,10,11" --lines 3 --bot search:time=5s
  play analyze tinsley.pdn --player Chinook --out chinook.html
  play analyze match.pgn --number 2,4-6 --bot search:time=2s --out annotated.pgn`,
		Args: cobra.MaximumNArgs(1),
	}
	call := &analyzeCall{cmd: cmd}
	game, seed, workers := console.GameFlag(cmd), console.SeedFlag(cmd), console.WorkersFlag(cmd)
	lines := console.CountFlag(cmd, "lines", 1, 1, maxAnalysisLines, "how many of the best moves to show in each position, each with its line")
	position := cmd.Flags().String("position", "", "a `position` to analyse instead of a file, in the game's notation")
	cmd.Flags().StringVar(&call.bot, "bot", "search:"+judgeLimit, "the `bot` that judges, with its limit for each search")
	cmd.Flags().Var(&call.pick.numbers, "number", "the games to analyse, by their place in the file, as in 3,5-7 (default: all)")
	cmd.Flags().StringVar(&call.pick.player, "player", "", "only the games of a player whose `name` contains this, in any case")
	cmd.Flags().StringVar(&call.out, "out", "", "a `file` to write instead of the text, by its extension: .txt, .pdn, .pgn or .html")
	decoder := console.EncodingFlag(cmd)
	console.Suggest(cmd, "player")
	console.Suggest(cmd, "position")
	console.ForceFlag(cmd)
	console.JSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		call.judge.Seed, call.judge.Workers, call.judge.Lines = *seed, *workers, *lines
		given := cmd.Flags().Changed
		var d *games.Definition
		switch {
		case given("position") == (len(args) == 1):
			return console.Usagef("give either a file of games or --position")
		case len(args) == 1:
			call.path = args[0]
			d, err = call.readFile(*decoder, catalog, *game)
		case given("number") || given("player"):
			return console.Usagef("--number and --player pick games from a file, and do not go with --position")
		default:
			d, err = call.readPosition(*position, catalog, *game)
		}
		if err != nil {
			return err
		}
		if call.out != "" {
			release, err := console.ClaimFile(cmd, call.out)
			if err != nil {
				return err
			}
			defer release()
		}
		call.game = d.Rules.Name()
		if err := call.checkPageSize(); err != nil {
			return err
		}
		if err := call.chooseJudge(d); err != nil {
			return err
		}
		return call.run()
	}
	return cmd
}

func (c *analyzeCall) readFile(decoder textfile.Decoder, catalog games.Catalog, gameSpec string) (*games.Definition, error) {
	reader, d, err := openGames(c.cmd, c.path, decoder, catalog, gameSpec)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	if err := c.checkOut(d); err != nil {
		return nil, err
	}
	c.picked, c.unplayable, err = c.pick.read(c.cmd, c.path, reader, d.Rules)
	return d, err
}

// readPosition takes the game that --game or the bot's model names. Failing those, it is
// the first of the catalog that the position can be of.
func (c *analyzeCall) readPosition(text string, catalog games.Catalog, gameSpec string) (*games.Definition, error) {
	named, err := players.Game(catalog, gameSpec, c.bot)
	if err != nil {
		return nil, err
	}
	candidates := games.Catalog{named}
	if gameSpec == "" && !players.NamesModel(c.bot) {
		candidates = catalog
	}
	for _, d := range candidates {
		if start, err := d.Rules.ParsePosition(text); err == nil {
			c.picked = []analysis.Game{{Tree: pgn.NewTree(d.Rules, start)}}
			return d, c.checkOut(d)
		}
	}
	_, err = named.Rules.ParsePosition(text)
	return nil, console.Usagef("%s: %w", named.Rules.Name(), err)
}

func (c *analyzeCall) format() string { return strings.ToLower(filepath.Ext(c.out)) }

func (c *analyzeCall) checkOut(d *games.Definition) error {
	if c.out == "" {
		return nil
	}
	if own := pgn.Extension(d.Rules); c.format() != own && c.format() != ".txt" && c.format() != ".html" {
		return console.Usagef("%s names no format for %s: end it with .txt, %s or .html", c.out, d.Rules.Name(), own)
	}
	return nil
}

func (c *analyzeCall) checkPageSize() error {
	moves := 0
	for _, g := range c.picked {
		moves += (1 + len(g.MainLine())) * c.judge.Lines
	}
	if c.format() == ".html" && moves > analysis.MaxPageMoves {
		return console.Usagef("a page holds up to %d moves or lines, and this one would have %d: pick fewer games with --number or --player, or write text, PDN or PGN",
			analysis.MaxPageMoves, moves)
	}
	return nil
}

// judgeLimit is that of each search of the default judge.
const judgeLimit = "time=200ms"

// chooseJudge also divides the workers among the searches. With fewer positions than workers,
// a timed one gets several threads.
func (c *analyzeCall) chooseJudge(d *games.Definition) error {
	if !c.cmd.Flags().Changed("bot") {
		s := players.Analyst(d)
		noteStandIn(c.cmd, d, s)
		if c.bot = s.Kind + ":" + judgeLimit; s.Model != "" {
			c.bot += ",model=" + s.Model
		}
	}
	s, err := players.Parse(d, c.bot)
	if err != nil {
		return err
	}
	if !s.Searches {
		return console.Usagef("bot %q: %w", c.bot, engine.ErrNoSearch)
	}
	positions := 0
	for _, g := range c.picked {
		positions += len(g.MainLine()) + 1
	}
	if s.Timed() {
		c.judge.Workers = min(c.judge.Workers, runtime.GOMAXPROCS(0))
		s = s.On(c.judge.Workers / max(positions, 1))
	}
	c.bot, c.judge.Limits, c.judge.Workers = s.Name, s.Limits(), max(1, c.judge.Workers/max(s.Threads, 1))
	c.judge.Player, err = s.Load(d)
	return err
}

// run prints text as each game is done. After Ctrl-C a file still gets those games.
func (c *analyzeCall) run() error {
	progress := console.NewProgress(c.cmd, "analysing", analysis.Steps(c.picked), "steps")
	var done atomic.Int64
	c.judge.Step = func() { progress.Set(done.Add(1)) }
	asJSON, _ := c.cmd.Flags().GetBool("json")
	var reports []*analysis.Report
	err := c.judge.Run(c.cmd.Context(), c.picked, func(r *analysis.Report) (err error) {
		if c.out != "" || asJSON {
			reports = append(reports, r)
			return nil
		}
		progress.Close()
		_, err = io.WriteString(c.cmd.OutOrStdout(), r.Text())
		return err
	})
	progress.Close()
	if c.out != "" && len(reports) > 0 {
		if err := atomicfile.Write(c.out, func(w io.Writer) error { return c.write(w, reports) }); err != nil {
			return err
		}
		if err != nil {
			console.Notef(c.cmd, "%s holds the first %d of the %d games", c.out, len(reports), len(c.picked))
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

func (c *analyzeCall) write(w io.Writer, reports []*analysis.Report) error {
	annotator := "Kingmaker " + c.bot
	var text []byte
	switch c.format() {
	case ".html":
		title := "a position"
		if c.path != "" {
			title = filepath.Base(c.path)
		}
		return analysis.WriteHTML(w, title, annotator, reports)
	case ".txt":
		for _, r := range reports {
			text = append(text, r.Text()...)
		}
	default:
		all := slices.Clone(c.unplayable)
		for _, r := range reports {
			all = append(all, analysis.Game{Tree: r.Annotate(annotator), Number: r.Number})
		}
		slices.SortFunc(all, func(a, b analysis.Game) int { return a.Number - b.Number })
		for _, g := range all {
			text = g.Append(text)
		}
	}
	_, err := w.Write(text)
	return err
}
