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
		Handshake: handshake, Search: formatSearch, ReadInfo: readInfo, BestMove: bestMove, ParseMove: parseMove,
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
	if limits.Lines > 0 { // an engine that lacks the option ignores it
		command = fmt.Sprintf("setoption name MultiPV value %d\n%s", limits.Lines, command)
	}
	if limits.Depth > 0 {
		command += fmt.Sprintf(" depth %d", limits.Depth)
	}
	if limits.Nodes > 0 {
		command += fmt.Sprintf(" nodes %d", limits.Nodes)
	}
	if limits.Time > 0 {
		command += fmt.Sprintf(" movetime %d", max(1, limits.Time.Milliseconds()))
	}
	if len(record.Legal()) < len(record.State().AppendMoves(nil)) {
		command += " searchmoves"
		for _, m := range record.Legal() {
			command += " " + formatLine(record.Game(), record.State(), []rules.Move{m})[0]
		}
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

// readInfo reads the words that follow "info".
func readInfo(words []string) (info client.Info) {
	words, _ = cut(words, "string")
	_, info.Line = cut(words, "pv")
	for i, word := range words {
		value, ok := numberAt(words, i+1)
		switch {
		case !ok:
		case word == "multipv":
			info.Rank = value
		case word == "nodes":
			info.Nodes = value
		case word == "depth":
			info.Depth = value
		case word == "cp":
			info.Score = client.Eval(value)
		case word == "mate" && value > 0:
			info.Score = client.Mate(2*min(value, math.MaxInt16) - 1)
		case word == "mate":
			info.Score = client.Mate(2 * max(value, math.MinInt16))
		}
	}
	if slices.Contains(words, "lowerbound") || slices.Contains(words, "upperbound") {
		info.Score = nil
	}
	return info
}

func bestMove(words []string) string { return strings.Join(words[:min(1, len(words))], "") }
