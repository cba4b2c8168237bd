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
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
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

const losesOnTime = "loses on time"

func (g *terminalGame) prompt() string {
	if g.ending() != nil {
		return "undo, save or quit"
	}
	seat := g.record.State().Seat()
	if g.clocks.seats[seat].Limited() {
		return g.seatName(seat) + " " + g.clocks.running(seat).String()
	}
	return g.seatName(seat)
}

// obey does what a line says. A mistake in it is no error: the prompt comes again.
func (g *terminalGame) obey(line string) error {
	if word, rest, _ := strings.Cut(line, " "); strings.EqualFold(word, "save") {
		g.warn(g.saveCommand(rest))
		return nil
	}
	switch strings.ToLower(line) {
	case "":
	case "quit", "exit", "q":
		return io.EOF
	case "help", "?":
		g.help()
	case "undo", "u":
		g.undo()
	case "board":
		g.screen.current = false
	case "flip":
		g.screen.view.Seat, g.screen.current = (g.screen.view.Seat+1)%len(g.bots), false
	case "attacks":
		g.toggleAttacks()
	case "history":
		g.listHistory()
	case "position", "fen":
		g.screen.printf("%s", describePosition(g.record).lines())
	default:
		return g.obeyInPlay(line)
	}
	return nil
}

func (g *terminalGame) obeyInPlay(line string) error {
	if g.ending() != nil {
		g.screen.say("The game is over.")
		return nil
	}
	switch strings.ToLower(line) {
	case "moves":
		g.listMoves()
	case "hint", "h":
		if err := g.hint(); g.cmd.Context().Err() == nil {
			g.warn(err)
		}
	case "resign":
		return g.giveUp("resigns")
	default:
		return g.move(line)
	}
	return nil
}

func (g *terminalGame) move(text string) error {
	const longest = 200
	m, err := rules.Move(0), errors.New("that is too long for a move")
	if len(text) <= longest {
		m, err = g.def.Rules.ParseMove(g.record.State(), text)
	}
	if err != nil {
		g.screen.say("%s", err)
		g.listMoves()
		return nil
	}
	g.renewCap()
	return g.play(m)
}

func (g *terminalGame) help() {
	if moves := g.record.Legal(); len(moves) > 0 {
		g.screen.say("Type a move, such as %s, or one of:", g.def.Rules.FormatMove(g.record.State(), moves[0]))
	}
	g.screen.printf("%s", promptHelp)
}

// listMoves sorts them as a person looks them up, with 9-13 before 10-14.
func (g *terminalGame) listMoves() {
	numbers := regexp.MustCompile("[0-9]+")
	key := func(move string) string {
		return numbers.ReplaceAllStringFunc(move, func(number string) string { return fmt.Sprintf("%8s", number) })
	}
	moves := legalMoves(g.record)
	slices.SortFunc(moves, func(a, b string) int { return strings.Compare(key(a), key(b)) })
	g.screen.paragraph(append([]string{"Legal moves:"}, moves...))
}

func (g *terminalGame) listHistory() {
	if turns := g.turns(); len(turns) > 0 {
		g.screen.paragraph(turns)
	} else {
		g.screen.say("No move has been played.")
	}
}

// defaultHintSpec is a search by the model of the first opponent that names one. Where that is a policy
// network alone, it is that network. With no model named it is "", the default bot.
func (g *terminalGame) defaultHintSpec() string {
	for _, opponent := range g.names {
		_, options, _ := spec.Parse(opponent)
		for _, name := range []string{"search", "policy"} {
			botSpec := name + ":model=" + spec.Quote(options["model"])
			if _, err := withoutTables(g.def).Player(botSpec); err == nil {
				return botSpec
			}
		}
	}
	return ""
}

func (g *terminalGame) hint() error {
	if g.hintBot == nil {
		if err := g.startHintBot(g.defaultHintSpec()); err != nil {
			return err
		}
	}
	done := g.screen.status("Thinking…")
	choice, err := askBot(g.cmd.Context(), g.hintBot, g.record)
	done()
	if err != nil {
		return fmt.Errorf("no hint: %w", err)
	}
	prospect := ""
	if choice.Depth > 0 {
		prospect = " (expected score " + console.Percent(float64(choice.Score), 0) + ")"
	}
	g.screen.say("Hint: %s%s", g.def.Rules.FormatMove(g.record.State(), choice.Move), prospect)
	return nil
}

// undo goes back to the last decision of a human, which may be a resignation or a loss on time.
func (g *terminalGame) undo() {
	if g.conceded != nil && g.bots[g.record.State().Seat()] == nil {
		what := "resignation"
		if strings.HasSuffix(g.conceded.reason, losesOnTime) {
			what = "loss on time"
		}
		g.clocks.rewind(len(g.record.Moves()))
		g.conceded, g.screen.current = nil, false
		g.screen.say("Took back the %s.", what)
		return
	}
	last, text := -1, ""
	replay := rules.NewRecord(g.def.Rules, g.record.Start())
	for ply, m := range g.record.Moves() {
		if g.bots[replay.State().Seat()] == nil {
			last, text = ply, g.def.Rules.FormatMove(replay.State(), m)
		}
		_ = replay.Play(m) // it was legal the first time
	}
	if last < 0 {
		g.screen.say("There is no move to undo.")
		return
	}
	g.record.Rewind(last)
	g.clocks.rewind(last)
	g.renewCap()
	g.conceded, g.screen.current = nil, false
	g.screen.say("Took back %s.", text)
}

// giveUp ends the game against the mover, unless it has more than two seats and other people to play on.
func (g *terminalGame) giveUp(how string) (err error) {
	seat := g.record.State().Seat()
	if len(g.bots) == 2 || g.humans() == 1 || g.bots[seat] != nil {
		g.concede(seat, how)
		return nil
	}
	g.screen.say("%s %s, and greedy takes the seat.", g.seatName(seat), how)
	g.clocks.seats[seat] = clock.Clock{}
	g.names[seat] += afterResigning
	g.bots[seat], err = g.start(games.Player{New: bots.Greedy()}, seat)
	return err
}

func (g *terminalGame) toggleAttacks() {
	before := g.board()
	g.screen.view.Attacks = !g.screen.view.Attacks
	if g.board() == before {
		g.screen.say("This game's board has no attack counts.")
	} else {
		g.screen.current = false
	}
}
