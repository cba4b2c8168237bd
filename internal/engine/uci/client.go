package uci

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine/client"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/rules"
)

// Protocol is UCI as a GUI speaks it.
func Protocol() client.Protocol {
	return client.Protocol{
		Name: "UCI", NewGame: "ucinewgame", Ping: "isready", Pong: "readyok", Done: "bestmove",
		Split: func(line string) (string, []string) {
			return split(line, "id", "option", "uciok", "readyok", "info", "bestmove", "copyprotection", "registration")
		},
		Handshake: handshake, Search: formatSearch, ReadInfo: readInfo, ReadMove: readBestMove,
	}
}

func handshake(ask client.Ask, wanted map[string]string) error {
	offered := client.Options{}
	err := ask("uci", "uciok", func(word string, args []string) {
		if option, ok := parseOption(args); word == "option" && ok {
			offered.Add(option)
		}
	})
	if err != nil {
		return err
	}
	commands, err := offered.Commands(wanted, formatSetOption)
	if err != nil || len(commands) == 0 {
		return err
	}
	return ask(strings.Join(append(commands, "isready"), "\n"), "readyok", nil)
}

// parseOption reads the words that follow "option".
func parseOption(words []string) (option client.Option, ok bool) {
	head, details := cut(words, "type")
	if len(details) == 0 {
		return option, false
	}
	_, name := cut(head, "name")
	option.Name = strings.Join(name, " ")
	switch details[0] {
	case "check":
		option.Choices = []string{"true", "false"}
	case "combo":
		option.Choices = strings.Split(strings.Join(details, " "), " var ")[1:]
	case "spin":
		option.Min, option.Max = wordAfter(details, "min"), wordAfter(details, "max")
	case "button":
		option.Button = true
	}
	return option, true
}

func formatSetOption(option client.Option, value string) string {
	if option.Button {
		return "setoption name " + option.Name
	}
	return "setoption name " + option.Name + " value " + optionValue(value)
}

func formatSearch(record *rules.Record, limits bots.Limits, clocks []clock.Clock) string {
	command := formatPosition(record) + "\ngo" + formatClocks(record, clocks)
	if limits.Depth > 0 {
		command += fmt.Sprintf(" depth %d", limits.Depth)
	}
	if limits.Nodes > 0 {
		command += fmt.Sprintf(" nodes %d", limits.Nodes)
	}
	if limits.Time > 0 {
		command += fmt.Sprintf(" movetime %d", max(1, limits.Time.Milliseconds()))
	}
	return command
}

// formatClocks gives the mover's clock, and one from the other side. Engines expect both, so
// an opponent that has none is shown the mover's.
func formatClocks(record *rules.Record, clocks []clock.Clock) (words string) {
	if clocks == nil {
		return ""
	}
	game, mover := record.Game(), record.State().Seat()
	shown := map[string]clock.Clock{"w": clocks[mover], "b": clocks[mover]}
	for seat, c := range slices.Backward(clocks) {
		if side := sideOf(game, seat); side != sideOf(game, mover) && c.Limited() {
			shown[side] = c
		}
	}
	w, b := shown["w"], shown["b"]
	words = fmt.Sprintf(" wtime %d btime %d", max(1, w.Left.Milliseconds()), max(1, b.Left.Milliseconds()))
	if w.Control.Increment > 0 || b.Control.Increment > 0 {
		words += fmt.Sprintf(" winc %d binc %d", w.Control.Increment.Milliseconds(), b.Control.Increment.Milliseconds())
	}
	if moves := clocks[mover].MovesToGo; moves > 0 {
		words += fmt.Sprintf(" movestogo %d", moves)
	}
	return words
}

// readInfo updates a choice from the words that follow "info".
func readInfo(choice *bots.Choice, words []string) {
	words, _ = cut(words, "string")
	_, rank := cut(words, "multipv")
	number, ranked := numberAt(rank, 0)
	bestLine := !ranked || number <= 1
	for i, word := range words {
		value, ok := numberAt(words, i+1)
		switch {
		case !ok:
		case word == "nodes":
			choice.Nodes = max(0, value)
		case !bestLine:
		case word == "depth":
			client.SetDepth(choice, value)
		case word == "cp":
			client.SetEval(choice, value)
		case word == "mate" && value > 0:
			client.SetMate(choice, 2*min(value, math.MaxInt16)-1)
		case word == "mate":
			client.SetMate(choice, 2*max(value, math.MinInt16))
		}
	}
}

func readBestMove(record *rules.Record, words []string) (rules.Move, error) {
	if len(words) == 0 {
		return 0, client.Illegal(record, "", nil)
	}
	m, err := record.Game().ParseMove(record.State(), words[0])
	if err != nil {
		return 0, client.Illegal(record, words[0], err)
	}
	return m, nil
}
