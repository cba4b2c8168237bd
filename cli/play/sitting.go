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
	"github.com/kingmaker/kingmaker/internal/formats/lines"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A sitting is one game in the terminal.
type sitting struct {
	cmd     *cobra.Command
	def     *games.Definition
	record  *rules.Record
	seed    uint64
	workers int
	screen  screen

	names   []string   // who has each seat
	bots    []bots.Bot // nil for a human
	adviser bots.Bot   // made for the first hint, unless --hint names it

	// conceded is an ending that the record does not know: a resignation or a forfeit.
	conceded   *ending
	botFailure error

	keepPath string   // of --save
	saved    []string // the files written here, which may be written again
}

func newSitting(cmd *cobra.Command, d *games.Definition, record *rules.Record, flags gameFlags) *sitting {
	s := &sitting{cmd: cmd, def: d, record: record, seed: flags.seed, workers: *flags.workers, keepPath: flags.save, screen: newScreen(cmd)}
	s.renewCap()
	return s
}

// seat starts the bots.
func (s *sitting) seat(specs []string, hintSpec string) (err error) {
	players := map[string]games.Player{}
	for seat, spec := range specs {
		player, bot := games.Player{Name: humanSpec}, bots.Bot(nil)
		if !isHuman(spec) {
			if _, made := players[spec]; !made {
				if players[spec], err = playerOrDefault(s.cmd, s.def, spec, s.workers); err != nil {
					return err
				}
			}
			player = players[spec]
			if bot, err = s.start(player, seat); err != nil {
				return err
			}
		}
		s.names, s.bots = append(s.names, player.Name), append(s.bots, bot)
	}
	s.screen.view.Seat = max(0, slices.Index(s.bots, nil))
	if hintSpec != "" {
		return s.startAdviser(hintSpec)
	}
	return nil
}

func (s *sitting) start(player games.Player, seat int) (bots.Bot, error) {
	return startBot(s.cmd.Context(), player, seed.Derive(s.seed, uint64(seat)))
}

func (s *sitting) startAdviser(spec string) error {
	player, err := playerOrDefault(s.cmd, s.def, spec, s.workers)
	if err == nil {
		s.adviser, err = s.start(player, rules.MaxSeats)
	}
	return err
}

func (s *sitting) close() {
	for _, bot := range append(s.bots, s.adviser) {
		if bot != nil {
			s.warn(bot.Close())
		}
	}
}

// run plays until the user quits or the input ends, or among bots until the game does.
func (s *sitting) run() error {
	var input *lines.Reader
	if s.humans() > 0 {
		input = lines.NewReader(s.cmd.InOrStdin())
		defer input.Close()
	}
	for s.screen.err == nil {
		var err error
		switch over := s.ending() != nil; {
		case !over && s.bots[s.record.State().Seat()] != nil:
			err = s.botTurn()
		case input == nil:
			s.show()
			return nil
		default:
			err = s.humanTurn(input)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (s *sitting) botTurn() error {
	seat := s.record.State().Seat()
	if s.screen.terminal && (s.humans() == 0 || !s.screen.begun) {
		s.show()
	}
	done := s.screen.status(s.seatName(seat) + " is thinking…")
	choice, err := askBot(s.cmd.Context(), s.bots[seat], s.record)
	done()
	switch {
	case s.cmd.Context().Err() != nil:
		return s.cmd.Context().Err()
	case err != nil:
		s.botFailure = fmt.Errorf("%s: %w", s.seatName(seat), err)
		s.concede(seat, "forfeits: "+err.Error())
		return nil
	}
	return s.play(choice.Move)
}

// humanTurn reads and obeys one line. It returns io.EOF when the user has left.
func (s *sitting) humanTurn(input *lines.Reader) error {
	s.show()
	s.warn(s.keep())
	s.screen.printf("%s> ", s.prompt())
	line, err := input.Next(s.cmd.Context())
	if errors.Is(err, io.EOF) && s.screen.echoes && runtime.GOOS == "windows" {
		time.Sleep(100 * time.Millisecond) // there Ctrl-C ends the input just before its signal comes
		err = cmp.Or(s.cmd.Context().Err(), err)
	}
	if err != nil || !s.screen.echoes {
		s.screen.say("%s", line)
	}
	if err != nil {
		return err
	}
	return s.obey(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")))
}

// play makes a move and announces it.
func (s *sitting) play(m rules.Move) error {
	seat, text := s.record.State().Seat(), s.def.Rules.FormatMove(s.record.State(), m)
	if err := s.record.Play(m); err != nil {
		return err
	}
	s.screen.say("%s plays %s", s.seatName(seat), text)
	s.screen.current = false
	return nil
}

// renewCap gives the bots the game's move cap anew. It counts from a human's last
// move, so that people are never cut short, and bots that outlast them still stop.
func (s *sitting) renewCap() {
	if s.def.MoveCap > 0 {
		s.record.Cap = len(s.record.Moves()) + s.def.MoveCap
	}
}

// concede ends the game against a seat. Only with two seats does that give a result.
func (s *sitting) concede(seat int, how string) {
	s.conceded = &ending{reason: s.seatName(seat) + " " + how}
	if len(s.bots) == 2 {
		s.conceded.outcome = new(rules.Win(1-seat, s.conceded.reason))
	}
	s.screen.current = false
}

// ending is nil while the game goes on.
func (s *sitting) ending() *ending {
	if outcome, ended := s.record.Outcome(); ended {
		return &ending{&outcome, outcome.Reason}
	}
	return s.conceded
}

func (s *sitting) humans() (count int) {
	for _, bot := range s.bots {
		if bot == nil {
			count++
		}
	}
	return count
}

func (s *sitting) seatName(seat int) string { return s.def.Rules.Seats()[seat] }

// warn reports an error, if there is one, that does not end the game.
func (s *sitting) warn(err error) {
	if err != nil {
		console.Notef(s.cmd, "%s", console.Printable(err.Error()))
	}
}
