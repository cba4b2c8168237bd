package play

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/rules"
)

const promptHelp = `  moves           list the legal moves
  hint            suggest a move
  undo            take back your last move, and the replies to it
  resign          give up the game
  save [FILE]     write the game to a file; save --force FILE overwrites one
  board           draw the board again
  flip            turn the board to the next seat
  attacks         show or hide attack counts, in a game that has them
  history         list the moves played
  position        print the position as text, for --position
  quit            leave the game
`

// afterResigning ends the name of a seat that a person has left to a bot.
const afterResigning = ", then greedy"

func (s *sitting) prompt() string {
	if s.ending() != nil {
		return "undo, save or quit"
	}
	return s.seatName(s.record.State().Seat())
}

// obey does what a line says. A mistake in it is no error: the prompt comes again.
func (s *sitting) obey(line string) error {
	if word, rest, _ := strings.Cut(line, " "); strings.EqualFold(word, "save") {
		s.warn(s.saveCommand(rest))
		return nil
	}
	switch strings.ToLower(line) {
	case "":
	case "quit", "exit", "q":
		return io.EOF
	case "help", "?":
		s.help()
	case "undo", "u":
		s.undo()
	case "board":
		s.screen.current = false
	case "flip":
		s.screen.view.Seat, s.screen.current = (s.screen.view.Seat+1)%len(s.bots), false
	case "attacks":
		s.toggleAttacks()
	case "history":
		s.listHistory()
	case "position", "fen":
		s.screen.printf("%s", describePosition(s.record).lines())
	default:
		return s.obeyInPlay(line)
	}
	return nil
}

func (s *sitting) obeyInPlay(line string) error {
	if s.ending() != nil {
		s.screen.say("The game is over.")
		return nil
	}
	switch strings.ToLower(line) {
	case "moves":
		s.listMoves()
	case "hint", "h":
		if err := s.hint(); s.cmd.Context().Err() == nil {
			s.warn(err)
		}
	case "resign":
		return s.resign()
	default:
		return s.move(line)
	}
	return nil
}

func (s *sitting) move(text string) error {
	const longest = 200
	m, err := rules.Move(0), errors.New("that is too long for a move")
	if len(text) <= longest {
		m, err = s.def.Rules.ParseMove(s.record.State(), text)
	}
	if err != nil {
		s.screen.say("%s", err)
		s.listMoves()
		return nil
	}
	s.renewCap()
	return s.play(m)
}

func (s *sitting) help() {
	if moves := s.record.Legal(); len(moves) > 0 {
		s.screen.say("Type a move, such as %s, or one of:", s.def.Rules.FormatMove(s.record.State(), moves[0]))
	}
	s.screen.printf("%s", promptHelp)
}

// listMoves sorts them as a person looks them up, with 9-13 before 10-14.
func (s *sitting) listMoves() {
	numbers := regexp.MustCompile("[0-9]+")
	key := func(move string) string {
		return numbers.ReplaceAllStringFunc(move, func(number string) string { return fmt.Sprintf("%8s", number) })
	}
	moves := legalMoves(s.record)
	slices.SortFunc(moves, func(a, b string) int { return strings.Compare(key(a), key(b)) })
	s.screen.paragraph(append([]string{"Legal moves:"}, moves...))
}

func (s *sitting) listHistory() {
	if turns := s.turns(); len(turns) > 0 {
		s.screen.paragraph(turns)
	} else {
		s.screen.say("No move has been played.")
	}
}

func (s *sitting) hint() error {
	if s.adviser == nil {
		if err := s.startAdviser(""); err != nil {
			return err
		}
	}
	done := s.screen.status("Thinking…")
	choice, err := askBot(s.cmd.Context(), s.adviser, s.record)
	done()
	if err != nil {
		return fmt.Errorf("no hint: %w", err)
	}
	prospect := ""
	if choice.Depth > 0 {
		prospect = " (expected score " + console.Percent(float64(choice.Score), 0) + ")"
	}
	s.screen.say("Hint: %s%s", s.def.Rules.FormatMove(s.record.State(), choice.Move), prospect)
	return nil
}

// undo goes back to the last decision of a human, which may be a resignation.
func (s *sitting) undo() {
	if s.conceded != nil && s.bots[s.record.State().Seat()] == nil {
		s.conceded, s.screen.current = nil, false
		s.screen.say("Took back the resignation.")
		return
	}
	last, text := -1, ""
	replay := rules.NewRecord(s.def.Rules, s.record.Start())
	for ply, m := range s.record.Moves() {
		if s.bots[replay.State().Seat()] == nil {
			last, text = ply, s.def.Rules.FormatMove(replay.State(), m)
		}
		_ = replay.Play(m) // it was legal the first time
	}
	if last < 0 {
		s.screen.say("There is no move to undo.")
		return
	}
	s.record.Rewind(last)
	s.renewCap()
	s.conceded, s.screen.current = nil, false
	s.screen.say("Took back %s.", text)
}

// resign ends the game, unless it has more than two seats and other people to play on.
func (s *sitting) resign() (err error) {
	seat := s.record.State().Seat()
	if len(s.bots) == 2 || s.humans() == 1 {
		s.concede(seat, "resigns")
		return nil
	}
	s.screen.say("%s resigns, and greedy takes the seat.", s.seatName(seat))
	s.names[seat] += afterResigning
	s.bots[seat], err = s.start(games.Player{New: bots.Greedy()}, seat)
	return err
}

func (s *sitting) toggleAttacks() {
	before := s.board()
	s.screen.view.Attacks = !s.screen.view.Attacks
	if s.board() == before {
		s.screen.say("This game's board has no attack counts.")
	} else {
		s.screen.current = false
	}
}
