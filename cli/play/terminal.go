package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/lines"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A terminalGame is one game in the terminal.
type terminalGame struct {
	cmd     *cobra.Command
	def     *games.Definition
	record  *rules.Record
	seed    uint64
	workers int
	screen  screen

	referee *referee.Referee
	players []players.Player // who has each seat
	bots    []*engine.Bot    // nil for a human
	hintBot *engine.Bot      // made for the first hint, unless --hint names it

	clockFlag  string
	botFailure error
	// retaken says that a roll has been taken back.
	retaken bool

	loaded   *pgn.Game // of --load, or nil
	savePath string    // of --save
	saved    []string  // the files written here, which may be written again
}

func newTerminalGame(cmd *cobra.Command, d *games.Definition, record *rules.Record, flags gameFlags) *terminalGame {
	return &terminalGame{
		cmd: cmd, def: d, record: record, seed: flags.seed, workers: *flags.workers, loaded: flags.loaded, savePath: flags.save, clockFlag: flags.clock, screen: newScreen(cmd),
		retaken: flags.loaded != nil && flags.loaded.Tags.Get(referee.RetakenTag) != "",
	}
}

// seat starts the bots, and then the referee.
func (g *terminalGame) seat(specs []string, hintSpec string, control clock.Control) (err error) {
	terms := referee.Terms{Cap: g.def.MoveCap, CapFrom: len(g.record.Moves()), Substitute: g.substitute}
	loaded := map[string]players.Player{}
	for seat, spec := range specs {
		player, bot, own := players.Named(humanSpec, nil), (*engine.Bot)(nil), control.Start()
		if !isHuman(spec) {
			if _, made := loaded[spec]; !made {
				if loaded[spec], err = playerOrDefault(g.cmd, g.def, spec, g.workers); err != nil {
					return err
				}
			}
			if player = loaded[spec]; player.Clock != (clock.Control{}) {
				own = player.Clock.StartAhead()
			}
			if bot, err = g.start(player, seat); err != nil {
				return err
			}
		}
		g.players, g.bots, terms.Clocks = append(g.players, player), append(g.bots, bot), append(terms.Clocks, own)
	}
	g.screen.view.Seat = max(0, slices.Index(g.bots, nil))
	if hintSpec != "" {
		if err := g.startHintBot(hintSpec); err != nil {
			return err
		}
	}
	// The greeting shows the seed, so people get dice that do not follow from it unless they have asked for that.
	terms.Dice, terms.Stopwatch = referee.SystemDice, clock.NewStopwatch()
	if g.humans() == 0 || g.cmd.Flags().Changed("seed") {
		terms.Dice = referee.SeededDice(seed.Derive(g.seed, forDice))
	}
	g.referee = referee.New(g.record, terms)
	return nil
}

// These follow the numbers that derive the seats' seeds from the game's.
const forHints, forDice = rules.MaxSeats, rules.MaxSeats + 1

func (g *terminalGame) start(player players.Player, seat int) (*engine.Bot, error) {
	return startBot(g.cmd.Context(), player, seed.Derive(g.seed, uint64(seat)))
}

func (g *terminalGame) startHintBot(spec string) error {
	player, err := playerOrDefault(g.cmd, g.def, spec, g.workers)
	if err == nil {
		g.hintBot, err = g.start(player, forHints)
	}
	return err
}

func (g *terminalGame) close() {
	if g.referee != nil {
		g.referee.Stopwatch.Stop()
	}
	for _, bot := range append(g.bots, g.hintBot) {
		if bot != nil {
			g.warn(bot.Close())
		}
	}
}

// run plays until the user quits or the input ends, or among bots until the game does.
func (g *terminalGame) run() error {
	var input *lines.Reader
	if g.humans() > 0 {
		input = lines.NewReader(g.cmd.InOrStdin())
		defer input.Close()
	}
	for g.screen.err == nil {
		var err error
		switch {
		case g.referee.Rolling():
			g.roll()
		case !g.referee.Ended() && g.bots[g.referee.Mover()] != nil:
			err = g.botTurn()
		case input == nil:
			g.show()
			return nil
		default:
			err = g.humanTurn(input)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (g *terminalGame) roll() {
	before := g.snapshot()
	m, _ := g.referee.Roll()
	if len(g.record.Moves()) == 1 && before.Hash() == g.def.Rules.Start().Hash() { // it may decide who starts, and so is nobody's
		g.screen.say("The opening roll is %s", g.def.Rules.FormatMove(before, m))
	} else {
		g.announce(before, "rolls", m)
	}
}

func (g *terminalGame) botTurn() error {
	seat, before := g.referee.Mover(), g.snapshot()
	if g.screen.terminal && (g.humans() == 0 || !g.screen.begun) {
		g.show()
	}
	done := g.screen.status(g.seatName(seat) + " is thinking…")
	turn, err := g.referee.Ask(g.cmd.Context(), g.bots[seat])
	done()
	switch {
	case g.cmd.Context().Err() != nil:
		return g.cmd.Context().Err()
	case err == nil:
		g.announce(before, "plays", turn.Move)
	case !g.referee.Ended():
		g.botFailure = fmt.Errorf("%s: %w", g.seatName(seat), err)
		g.referee.Forfeit(seat, g.seatName(seat)+" forfeits: "+err.Error())
	}
	g.screen.current = false
	return nil
}

// humanTurn reads and obeys one line. It returns io.EOF when the user has left.
func (g *terminalGame) humanTurn(input *lines.Reader) error {
	if l := g.def.Layout; l != nil && l.Surface == board.Points && g.humans() > 1 && !g.screen.current {
		g.screen.view.Seat = g.referee.Mover() // each side numbers the points from its own home
	}
	g.show()
	g.warn(g.autosave())
	if inTime := g.tick(); !inTime {
		return nil
	}
	g.screen.printf("%s> ", g.prompt())
	limited, cancel := g.referee.Limit(g.cmd.Context())
	defer cancel()
	line, err := input.Next(limited)
	if errors.Is(err, context.DeadlineExceeded) {
		g.screen.printf("\n")
		g.tick()
		return nil
	}
	if errors.Is(err, io.EOF) && g.screen.echoes && runtime.GOOS == "windows" {
		time.Sleep(100 * time.Millisecond) // there Ctrl-C ends the input just before its signal comes
		err = cmp.Or(g.cmd.Context().Err(), err)
	}
	if err != nil || !g.screen.echoes {
		g.screen.say("%s", line)
	}
	if err != nil {
		return err
	}
	return g.obey(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")))
}

// tick charges the mover for the time so far.
func (g *terminalGame) tick() (inTime bool) {
	inTime = g.referee.Tick() == nil
	g.screen.current = g.screen.current && inTime
	return inTime
}

func (g *terminalGame) snapshot() rules.State {
	s := g.def.Rules.Start()
	s.CopyFrom(g.record.State())
	return s
}

func (g *terminalGame) announce(before rules.State, verb string, m rules.Move) {
	g.screen.say("%s %s %s", g.seatName(before.Seat()), verb, g.def.Rules.FormatMove(before, m))
	g.screen.current = false
}

// substitute gives greedy the seat of a person who leaves, so long as other people play on.
func (g *terminalGame) substitute(seat int) bool {
	if g.bots[seat] != nil || g.humans() == 1 {
		return false
	}
	how := "resigns"
	if own := g.referee.Clock(seat); own.Limited() && own.Left == 0 {
		how = "loses on time"
	}
	g.screen.say("%s %s, and greedy takes the seat.", g.seatName(seat), how)
	g.players[seat] = players.Named(players.Greedy, bots.Greedy())
	g.players[seat].Name = humanSpec + ", then " + players.Greedy
	g.bots[seat], _ = g.players[seat].Start(seed.Derive(g.seed, uint64(seat))) // greedy cannot fail
	return true
}

// ending is nil while the game goes on.
func (g *terminalGame) ending() *rules.Outcome {
	outcome, ended := g.referee.Outcome()
	if !ended {
		return nil
	}
	switch mover := g.referee.Mover(); outcome.Reason {
	case referee.TimeForfeit:
		outcome.Reason = g.seatName(mover) + " loses on time"
	case referee.TimeDraw:
		outcome.Reason = g.seatName(mover) + " is out of time, but " + g.seatName(1-mover) + " cannot mate"
	}
	return &outcome
}

func (g *terminalGame) humans() (count int) {
	for _, bot := range g.bots {
		if bot == nil {
			count++
		}
	}
	return count
}

func (g *terminalGame) seatName(seat int) string { return g.def.Rules.Seats()[seat] }

// warn reports an error, if there is one, that does not end the game.
func (g *terminalGame) warn(err error) {
	if err != nil {
		console.Notef(g.cmd, "%s", console.Explain(err))
	}
}
