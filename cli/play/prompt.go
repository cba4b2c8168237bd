package play

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/referee"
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

func (g *terminalGame) prompt() string {
	if g.ending() != nil {
		return "undo, save or quit"
	}
	seat := g.referee.Mover()
	if own := g.referee.Clock(seat); own.Limited() {
		return g.seatName(seat) + " " + own.String()
	}
	return g.seatName(seat)
}

// obey does what a line says. A mistake in it is no error: the prompt comes again.
func (g *terminalGame) obey(line string) error {
	written := func(m rules.Move) bool { return strings.EqualFold(g.def.Rules.FormatMove(g.record.State(), m), line) }
	if g.ending() == nil && slices.ContainsFunc(g.record.Legal(), written) {
		return g.move(line) // even if it is also a command, as the column h is
	}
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
		g.referee.Forfeit(g.referee.Mover(), g.seatName(g.referee.Mover())+" resigns")
		g.screen.current = false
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
	before := g.snapshot()
	if err = g.referee.Play(m); err == nil {
		g.announce(before, "plays", m)
	}
	if _, late := errors.AsType[*referee.OutOfTimeError](err); late {
		g.screen.current = false
		return nil
	}
	return err
}

func (g *terminalGame) help() {
	if g.def.Layout != nil {
		for paragraph := range strings.Lines(g.def.Layout.HowToPlay) {
			g.screen.paragraph(strings.Fields(paragraph))
		}
	}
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
	for _, opponent := range g.players {
		for _, kind := range []string{players.Search, players.Policy} {
			if opponent.Model != "" && (players.Spec{Kind: kind, Model: opponent.Model}).Check(g.def) == nil {
				return kind + ":model=" + spec.Quote(opponent.Model)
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
		prospect = " (expected score " + display.Percent(float64(choice.Score), 0) + ")"
	}
	g.screen.say("Hint: %s%s", g.def.Rules.FormatMove(g.record.State(), choice.Move), prospect)
	return nil
}

// undo goes back to the last decision of a human, which may be a resignation or a loss on time.
func (g *terminalGame) undo() {
	plies, what := len(g.record.Moves()), "the resignation"
	if own := g.referee.Clock(g.referee.Mover()); own.Limited() && own.Left == 0 {
		what = "the loss on time"
	}
	if g.referee.Ruling == nil || g.bots[g.referee.Mover()] != nil {
		plies, what = g.lastHumanMove()
	}
	if plies < 0 {
		g.screen.say("There is no move to undo.")
		return
	}
	if referee.RolledSince(g.record, plies) {
		if g.humans() > 1 {
			g.screen.say("The dice have been rolled since, so %s stands.", what)
			return
		}
		g.retaken = true
	}
	g.referee.Rewind(plies)
	g.screen.current = false
	g.screen.say("Took back %s.", what)
}

// lastHumanMove gives the plies before it, or -1 if there is none.
func (g *terminalGame) lastHumanMove() (plies int, text string) {
	plies = -1
	replay := rules.NewRecord(g.def.Rules, g.record.Start())
	for ply, m := range g.record.Moves() {
		if s := replay.State(); g.bots[s.Seat()] == nil && !rules.Rolling(s) {
			plies, text = ply, g.def.Rules.FormatMove(s, m)
		}
		_ = replay.Play(m) // it was legal the first time
	}
	return plies, text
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
