package play

import (
	"cmp"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/balance"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/players"
)

type balanceFlags struct {
	gameSpecs, bots []string
	games, workers  *int
	seed            *uint64
	report          string
}

func balanceCommand(catalog games.Catalog) *cobra.Command {
	var f balanceFlags
	cmd := &cobra.Command{
		Use:   "balance",
		Short: "Find out whether a game is fair",
		Long: `Find out whether a game is fair, by playing a bot against itself from the start.

It gives each seat's score, the draws, the length, the endings and the first moves. The
first five times that a search finds moves nearly equal, it chooses among them by lot, so that
the games differ. With dice it does not, and each seat in turn gets the same rolls, so that luck cancels.

An edge that grows with skill is the game's own, and so three strengths play unless you
name bots. Name those from the weakest to the strongest.

Give --game several times to compare rules. A bot that names a model plays only its own game.

--json gives findings, a sentence for each game, and results, with these for each game and bot:
  game, bot, games, different_games, too_alike, draws, plies (the mean) and endings
  seats         each one's name, score and score_error
  first_moves   each move, its games, and its mover's score and score_error; the most played first`,
		Example: `  play balance
  play balance --game hex:size=5,swap=false --game hex:size=5 --report hex.html
  play balance --bot search:nodes=200,model=runs/mine --bot search:nodes=5000,model=runs/mine`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd, catalog) },
	}
	cmd.Flags().StringArrayVar(&f.gameSpecs, "game", nil, "")
	cmd.Flags().StringArrayVar(&f.bots, "bot", nil, "a `bot` to play itself; repeat it for more (default: the game's search, at 100, 500 and 2500 nodes)")
	f.games = console.CountFlag(cmd, "games", 0, 1, maxMatchGames, "games of each bot (default: from 100 to 5000, the more the cheaper they are)")
	cmd.Flags().StringVar(&f.report, "report", "", "draw the results in this HTML `file`")
	f.seed, f.workers = console.SeedFlag(cmd), console.WorkersFlag(cmd)
	console.ForceFlag(cmd)
	console.JSONFlag(cmd)
	return cmd
}

func (f *balanceFlags) run(cmd *cobra.Command, catalog games.Catalog) error {
	if err := checkReportName(f.report); err != nil {
		return err
	}
	release, err := console.ClaimAll(cmd, console.Output{Path: f.report})
	if err != nil {
		return err
	}
	defer release()
	jobs, err := f.jobs(catalog)
	if err != nil {
		return err
	}
	var results []*balance.Result
	for _, job := range jobs {
		var result *balance.Result
		if result, err = runBalance(cmd, job); err != nil {
			break
		}
		results = append(results, result)
	}
	if len(results) == 0 || err != nil && cmd.Context().Err() == nil { // an interruption keeps what is finished
		return err
	}
	summary := summarizeBalance(results)
	if err == nil && f.report != "" { // first, since a closed pipe ends the process
		err = summary.writePage(f.report)
	}
	return cmp.Or(console.Report(cmd, summary, summary.writeText), err)
}

// jobs loads every bot, so that a bad one is found before any game is played.
func (f *balanceFlags) jobs(catalog games.Catalog) (jobs []balance.Job, err error) {
	chosen, err := f.chooseGames(catalog)
	if err != nil {
		return nil, err
	}
	for _, d := range chosen {
		specs, err := f.specs(catalog, chosen, d)
		if err != nil {
			return nil, err
		}
		for _, s := range specs {
			player, err := s.Load(d)
			if err != nil {
				return nil, err
			}
			jobs = append(jobs, balance.Job{Game: d, Player: player, Games: *f.games, Seed: *f.seed, Workers: *f.workers})
		}
	}
	return jobs, nil
}

// chooseGames takes those of --game, or else those of the bots' models, or else the default.
func (f *balanceFlags) chooseGames(catalog games.Catalog) (chosen games.Catalog, err error) {
	choose := func(gameSpec string, botSpecs ...string) {
		d, cause := players.Game(catalog, gameSpec, botSpecs...)
		if err = cmp.Or(err, cause); cause == nil && !slices.Contains(chosen, d) {
			chosen = append(chosen, d)
		}
	}
	for _, gameSpec := range f.gameSpecs {
		if gameSpec == "" {
			return nil, console.Usagef("--game is empty: give it a value, or leave it out")
		}
		choose(gameSpec)
	}
	for _, botSpec := range f.bots {
		if len(f.gameSpecs) == 0 && players.NamesModel(botSpec) {
			choose("", botSpec)
		}
	}
	if len(chosen) == 0 {
		choose("")
	}
	return chosen, err
}

// specs lists the bots of one of the chosen games.
func (f *balanceFlags) specs(catalog, chosen games.Catalog, d *games.Definition) (specs []players.Spec, err error) {
	if len(f.bots) == 0 {
		return balance.DefaultBots(d), nil
	}
	for _, botSpec := range f.bots {
		if own, err := players.Game(catalog, "", botSpec); err == nil && players.NamesModel(botSpec) && own != d && slices.Contains(chosen, own) {
			continue
		}
		s, err := players.Parse(d, botSpec)
		if err != nil {
			return nil, err
		}
		if s.Clock != (clock.Control{}) {
			return nil, console.Usagef("--bot %s has tc, but these games are on no clock: give it nodes, depth or time", botSpec)
		}
		specs = append(specs, s)
	}
	if len(specs) == 0 {
		return nil, console.Usagef("no --bot can play %s, since each has a model of another game", d.Rules.Name())
	}
	return specs, nil
}

// runBalance shows a job's progress, and begins again when its total grows.
func runBalance(cmd *cobra.Command, job balance.Job) (*balance.Result, error) {
	var mu sync.Mutex
	var bar *console.Progress
	before, shown := 0, 0
	job.Progress = func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		if total != shown {
			if bar != nil {
				bar.Close()
			}
			before, shown = shown, total
			bar = console.NewProgress(cmd, display.Printable(job.Game.Rules.Name()+", "+job.Player.Name), int64(total-before), "games")
		}
		bar.Set(int64(done - before))
	}
	result, err := job.Run(cmd.Context())
	if bar != nil {
		bar.Close()
	}
	return result, err
}
