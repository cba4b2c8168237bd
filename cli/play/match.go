package play

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	defaultMatchGames = 100
	// maxMatchGames is also where a sequential test gives up.
	maxMatchGames = 1_000_000
	maxMatchBots  = 64
)

type matchFlags struct {
	game                  *string
	games, plies, workers *int
	seed                  *uint64
	openings              console.OpeningFlags
	out, report           string
	rules                 ruleFlags
	gauntlet              bool
}

func matchCommand(catalog games.Catalog) *cobra.Command {
	var f matchFlags
	cmd := &cobra.Command{
		Use:   "match BOT BOT [BOT…]",
		Short: "Compare bots by playing them against each other",
		Long: `Compare bots by playing them against each other.

Each opening is played with both colours. With more than two seats, the first bot
takes each seat in turn among copies of the second. A game then scores from 1 for first
place to 0 for last, and a shared first place counts as a draw. Two bots give the first one's
result and Elo; more play a round robin, and get a cross-table and ratings.

Games saved with --out can be resumed: run the same command again, with a larger
--games if you like.

A time control is 10+0.1, 40/60 or 5:30+3, and all its periods are alike. As in fastchess, a bot
has the increment before its first move too, so 0+1 is a second for every move. A bot that runs out
of time loses, but in chess it draws if its opponent has too little left to mate by any series of
moves. The clocks stand still while the match is suspended.

A bot that crashes, hangs or plays an illegal move forfeits that game and comes last, though a seat
that has finished a race keeps its place. Three forfeits in a row, or a bot that cannot start, end
the match with an error.

A file of openings is PDN or PGN, in which each variation counts too, or a list in which each line
is a position (FEN or EPD) or some moves, and # begins a comment. The first 100,000 are used, in order.

Openings that reach the same position count once, and a pair that repeats an earlier one is
replaced. If the openings run out, they are extended by random plies, and the report says so.
Bots that do nothing but repeat their games end the match early.

--json gives the first bot's games, wins, draws, losses, pairs, score, first_places,
elo, normalized_elo (each Elo with its _error, and the latter with its _low and _high) and los,
the likelihood of superiority. Also:
  bots       each one's name, model, games, points, rating, rating_error,
             seconds_per_move and nodes_per_move
  pairings   the first figures again for each two bots, a and b, counted from 0
  sprt       elo0, elo1, alpha, beta, llr, lower_bound, upper_bound, and the verdict:
             H0, H1 or undecided; the exit status is 0 for all three
  seats      each one's name, score and score_error, over all the games
  plies      their mean length, and endings counts them by how they ended
  forfeits   each one's game, counted from 1, its bot and its reason
  repeats    the pairs that were dropped because they repeated another
and game, time_control, interrupted, and extended_games, whose openings got random plies.`,
		Example: `  play match policy greedy --games 2000
  play match search:nodes=2000,model=runs/checkers search:nodes=2000 --sprt 0,10
  play match search classic --tc 10+0.1 --resign movecount=3,score=600 --out games.pdn
  play match classic:depth=4 classic:depth=2 greedy random --report ratings.html
  play match search:time=50ms classic:time=50ms --openings ballots.pdn --out games.pdn`,
		Args:              cobra.RangeArgs(2, maxMatchBots),
		ValidArgsFunction: console.Bots(catalog),
		RunE:              func(cmd *cobra.Command, specs []string) error { return f.run(cmd, catalog, specs) },
	}
	f.game, f.seed, f.workers = console.GameFlag(cmd), console.SeedFlag(cmd), console.WorkersFlag(cmd)
	f.games = console.CountFlag(cmd, "games", defaultMatchGames, 0, maxMatchGames,
		"games between each two bots; left out, --openings plays each opening and --sprt until it is decided")
	f.plies = console.CountFlag(cmd, "opening-plies", 0, 0, 1000, "open each game with so many random plies, balanced or not; 0 plays from the start")
	f.openings = console.AddOpeningFlags(cmd, " (default: balanced ones, built in)")
	f.rules.add(cmd)
	cmd.Flags().BoolVar(&f.gauntlet, "gauntlet", false, "play only the first bot against each of the others")
	cmd.Flags().StringVar(&f.out, "out", "", "save the games to this PDN or PGN `file` as they end, or resume from it")
	cmd.Flags().StringVar(&f.report, "report", "", "draw the results in this HTML `file`")
	f.openings.Decoder = console.EncodingFlag(cmd)
	console.ForceFlag(cmd)
	console.JSONFlag(cmd)
	return cmd
}

func (f *matchFlags) run(cmd *cobra.Command, catalog games.Catalog, specs []string) error {
	if err := f.checkFiles(cmd); err != nil {
		return err
	}
	release, err := f.claimFiles(cmd)
	if err != nil {
		return err
	}
	defer release()
	t, err := f.tournament(cmd, catalog, specs)
	if err != nil {
		return err
	}
	progress := &matchProgress{cmd: cmd, tournament: &t}
	t.Progress = progress.update
	standings, err := t.Play(cmd.Context())
	progress.close()
	interrupted := err != nil && cmd.Context().Err() != nil && standings.Games() > 0
	if errors.Is(err, arena.ErrCannotResume) {
		return fmt.Errorf("%w; choose another --out, or overwrite it with --force", err)
	}
	if err != nil && !interrupted {
		return err
	}
	summary := summarizeMatch(t, standings, interrupted)
	if !interrupted && f.report != "" { // first, since a closed pipe ends the process
		err = summary.writePage(f.report)
	}
	if err := console.Report(cmd, summary, summary.writeText); err != nil {
		return err
	}
	if interrupted && f.out != "" {
		console.Notef(cmd, "%s holds %d games: run the same command, without --force, to go on", display.Printable(f.out), standings.Games())
	}
	return err
}

func (f *matchFlags) tournament(cmd *cobra.Command, catalog games.Catalog, specs []string) (t arena.Tournament, err error) {
	t = arena.Tournament{Gauntlet: f.gauntlet, Games: *f.games, Seed: *f.seed, Workers: *f.workers, File: f.out}
	t.Overwrite, _ = cmd.Flags().GetBool("force")
	if cmd.Flags().Changed("opening-plies") {
		t.OpeningPlies = f.plies
	}
	if err := f.rules.apply(&t, len(specs)); err != nil {
		return t, err
	}
	if t.Game, err = players.Game(catalog, *f.game, specs...); err != nil {
		return t, err
	}
	known := *f.game != "" || slices.ContainsFunc(specs, players.NamesModel)
	if t.Game, t.Openings, err = f.openings.Read(cmd, catalog, t.Game, known); err != nil {
		return t, err
	}
	for _, botSpec := range specs {
		player, err := players.Load(t.Game, botSpec)
		if err != nil {
			return t, err
		}
		t.Players = append(t.Players, player)
	}
	if err := f.rules.applyToGame(cmd, &t); err != nil {
		return t, err
	}
	t.Games = f.length(cmd, t)
	if own := pgn.Extension(t.Game.Rules); f.out != "" && !strings.EqualFold(filepath.Ext(f.out), own) {
		console.Notef(cmd, "warning: whatever its name, %s gets the games in the %s format", display.Printable(f.out), own)
	}
	noteCores(cmd, t)
	return t, nil
}

// noteCores says how the machine's cores bound a match.
func noteCores(cmd *cobra.Command, t arena.Tournament) {
	widest := slices.MaxFunc(t.Players, func(a, b players.Player) int { return a.Threads - b.Threads })
	switch cores := runtime.GOMAXPROCS(0); {
	case widest.Threads > cores:
		console.Notef(cmd, "warning: %s has %d threads, but the cores here number %d; games are played 1 at a time", display.Printable(widest.Name), widest.Threads, cores)
	case t.Concurrency() == t.Workers:
	case widest.Threads > 1:
		console.Notef(cmd, "a bot has %d threads, so games are played %d at a time", widest.Threads, t.Concurrency())
	default:
		console.Notef(cmd, "a bot is timed, so games are played %d at a time, one to a core", t.Concurrency())
	}
}

// length is the games to a match, in whole rounds.
func (f *matchFlags) length(cmd *cobra.Command, t arena.Tournament) int {
	seats, given := len(t.Game.Rules.Seats()), cmd.Flags().Changed("games")
	rounds := (t.Games + seats - 1) / seats
	switch {
	case given && rounds*seats != t.Games:
		console.Notef(cmd, "playing %d games, so that each opening is played from every seat", rounds*seats)
	case !given && t.SPRT != nil:
		rounds = (maxMatchGames + seats - 1) / seats
	case !given && len(t.Openings) > 0:
		rounds = len(t.Openings)
	}
	if len(t.Openings) > 0 && rounds > len(t.Openings) && !rules.HasChance(t.Game.Rules) {
		console.Notef(cmd, "the openings run out after %d games, and are then extended by random moves", len(t.Openings)*seats)
	}
	return rounds * seats
}

// checkFiles refuses before the match what would fail, or do harm, after it.
func (f *matchFlags) checkFiles(cmd *cobra.Command) error {
	if cmd.Flags().Changed("opening-plies") && *f.openings.Path != "" {
		return console.Usagef("--opening-plies counts random plies, and does not go with --openings: to take fewer plies from each of its games, give --openings-depth")
	}
	return checkReportName(f.report)
}

func checkReportName(path string) error {
	if extension := strings.ToLower(filepath.Ext(path)); path != "" && extension != ".html" && extension != ".htm" {
		return console.Usagef("--report is %q, and must be a name that ends with .html", path)
	}
	return nil
}

// claimFiles lets a match that is resumed bring its report up to date. The arena judges
// whether the file of games is its own.
func (f *matchFlags) claimFiles(cmd *cobra.Command) (release func(), err error) {
	_, missing := os.Stat(f.out)
	return console.ClaimAll(cmd,
		console.Output{Path: f.out, Own: func(string) bool { return true }},
		console.Output{Path: f.report, Own: func(path string) bool { return missing == nil && chart.IsPage(path, matchTitle) }})
}
