package play

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/lines"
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

	names    []string      // who has each seat
	bots     []bots.Bot    // nil for a human
	ceilings []bots.Limits // what each bot keeps to on a clock
	hintBot  bots.Bot      // made for the first hint, unless --hint names it

	clocks    *gameClocks
	clockFlag string

	// conceded is an ending that the record does not know: a resignation, a forfeit or a loss on time.
	conceded   *ending
	botFailure error

	savePath string   // of --save
	saved    []string // the files written here, which may be written again
}

func newTerminalGame(cmd *cobra.Command, d *games.Definition, record *rules.Record, flags gameFlags) *terminalGame {
	g := &terminalGame{cmd: cmd, def: d, record: record, seed: flags.seed, workers: *flags.workers, savePath: flags.save, screen: newScreen(cmd)}
	g.clocks, g.clockFlag = newGameClocks(), flags.clock
	g.renewCap()
	return g
}

// seat starts the bots, and sets the clocks.
func (g *terminalGame) seat(specs []string, hintSpec string, control clock.Control) (err error) {
	players := map[string]games.Player{}
	for seat, spec := range specs {
		player, bot := games.Player{Name: humanSpec}, bots.Bot(nil)
		if !isHuman(spec) {
			if _, made := players[spec]; !made {
				if players[spec], err = playerOrDefault(g.cmd, g.def, spec, g.workers); err != nil {
					return err
				}
			}
			player = players[spec]
			if bot, err = g.start(player, seat); err != nil {
				return err
			}
		}
		g.names, g.bots = append(g.names, player.Name), append(g.bots, bot)
		own := control
		if player.TimeControl != "" {
			own, _ = clock.Parse(player.TimeControl) // it was written by that package
		}
		g.ceilings, g.clocks.seats = append(g.ceilings, player.Ceiling), append(g.clocks.seats, own.Start())
	}
	g.screen.view.Seat = max(0, slices.Index(g.bots, nil))
	if hintSpec != "" {
		return g.startHintBot(hintSpec)
	}
	return nil
}

func (g *terminalGame) start(player games.Player, seat int) (bots.Bot, error) {
	return startBot(g.cmd.Context(), player, seed.Derive(g.seed, uint64(seat)))
}

func (g *terminalGame) startHintBot(spec string) error {
	player, err := playerOrDefault(g.cmd, g.def, spec, g.workers)
	if err == nil {
		g.hintBot, err = g.start(player, rules.MaxSeats)
	}
	return err
}

func (g *terminalGame) close() {
	g.clocks.stopwatch.Stop()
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
	g.clocks.beginTurn(len(g.record.Moves()))
	for g.screen.err == nil {
		var err error
		switch over := g.ending() != nil; {
		case !over && g.bots[g.record.State().Seat()] != nil:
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

func (g *terminalGame) botTurn() error {
	seat := g.record.State().Seat()
	if g.screen.terminal && (g.humans() == 0 || !g.screen.begun) {
		g.show()
	}
	done := g.screen.status(g.seatName(seat) + " is thinking…")
	ctx, cancel := g.clocks.limit(g.cmd.Context(), seat)
	defer cancel()
	choice, err := engine.Move(ctx, g.bots[seat], g.record, g.ceilings[seat], g.clocks.seats)
	err = checkChoice(g.record, choice, err)
	done()
	switch {
	case g.cmd.Context().Err() != nil:
		return g.cmd.Context().Err()
	case ctx.Err() != nil:
		return g.loseOnTime()
	case err != nil:
		g.botFailure = fmt.Errorf("%s: %w", g.seatName(seat), err)
		g.concede(seat, "forfeits: "+err.Error())
		return nil
	}
	return g.play(choice.Move)
}

// humanTurn reads and obeys one line. It returns io.EOF when the user has left.
func (g *terminalGame) humanTurn(input *lines.Reader) error {
	g.show()
	g.warn(g.autosave())
	g.screen.printf("%s> ", g.prompt())
	line, err := g.readLine(input)
	if errors.Is(err, errOutOfTime) {
		g.screen.printf("\n")
		return g.loseOnTime()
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

// readLine waits no longer than the mover has time.
func (g *terminalGame) readLine(input *lines.Reader) (string, error) {
	if g.ending() != nil {
		return input.Next(g.cmd.Context())
	}
	ctx, cancel := g.clocks.limit(g.cmd.Context(), g.record.State().Seat())
	defer cancel()
	return input.Next(ctx)
}

func (g *terminalGame) loseOnTime() error {
	g.clocks.seats[g.record.State().Seat()].Left = 0
	return g.giveUp(losesOnTime)
}

// play makes a move and announces it.
func (g *terminalGame) play(m rules.Move) error {
	seat, text := g.record.State().Seat(), g.def.Rules.FormatMove(g.record.State(), m)
	inTime := g.clocks.press(seat, len(g.record.Moves()))
	if !inTime {
		return g.loseOnTime()
	}
	if err := g.record.Play(m); err != nil {
		return err
	}
	g.screen.say("%s plays %s", g.seatName(seat), text)
	g.screen.current = false
	return nil
}

// renewCap gives the bots the game's move cap anew. It counts from a human's last
// move, so that people are never cut short, and bots that outlast them still stop.
func (g *terminalGame) renewCap() {
	if g.def.MoveCap > 0 {
		g.record.Cap = len(g.record.Moves()) + g.def.MoveCap
	}
}

// concede ends the game against a seat. Only with two seats does that give a result.
func (g *terminalGame) concede(seat int, how string) {
	g.conceded = &ending{reason: g.seatName(seat) + " " + how}
	if len(g.bots) == 2 {
		g.conceded.outcome = new(rules.Win(1-seat, g.conceded.reason))
	}
	g.screen.current = false
}

// ending is nil while the game goes on.
func (g *terminalGame) ending() *ending {
	if outcome, ended := g.record.Outcome(); ended {
		return &ending{&outcome, outcome.Reason}
	}
	return g.conceded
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
		console.Notef(g.cmd, "%s", console.Printable(err.Error()))
	}
}
