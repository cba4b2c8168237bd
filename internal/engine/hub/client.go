package hub

import (
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/client"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/rules"
)

// Protocol is Hub as a GUI speaks it, for one game.
func Protocol(game rules.Game) (client.Protocol, error) {
	if Variant(game) == "" {
		return client.Protocol{}, notDraughts(game)
	}
	return client.Protocol{
		Name: "Hub", NewGame: "new-game", Ping: "ping", Pong: "pong", Done: "done", Refusal: "error",
		Handshake: func(ask client.Ask, wanted map[string]string) error { return handshake(ask, Variant(game), wanted) },
		Split:     split, Search: formatSearch, ReadInfo: readInfo, ParseMove: parseMove,
		BestMove: func(args []string) string { return values(args)["move"] },
	}, nil
}

func handshake(ask client.Ask, variant string, options map[string]string) error {
	offered := client.Options{}
	err := ask("hub", "wait", func(word string, args []string) {
		if word == "param" {
			offered.Add(parseParam(values(args)))
		}
	})
	if err != nil {
		return err
	}
	// The user's own word for the variant comes first, since engines name those of 8×8 as they like.
	wanted := map[string]string{}
	if _, hasVariants := offered["variant"]; hasVariants || variant != Normal {
		wanted["variant"] = variant
	}
	maps.Copy(wanted, options)
	commands, err := offered.Commands(wanted, func(option client.Option, value string) string {
		return "set-param name=" + quote(option.Name) + " value=" + quote(value)
	})
	if err != nil {
		return err
	}
	return ask(strings.Join(append(commands, "init"), "\n"), "ready", nil)
}

func parseParam(param map[string]string) client.Option {
	option := client.Option{Name: param["name"]}
	switch param["type"] {
	case "bool":
		option.Choices = []string{"true", "false"}
	case "enum":
		option.Choices = strings.Fields(param["values"])
	case "int":
		option.Min, option.Max = param["min"], param["max"]
	}
	return option
}

func formatSearch(record *rules.Record, limits bots.Limits, clocks []clock.Clock) string {
	// Only the moves that can be taken back are listed, from which the engine knows the repetitions.
	game, earlier := record.Game(), record.Clone()
	earlier.Rewind(len(record.Moves()) - record.State().Reversible())
	position := "pos pos=" + string(formatPosition(game, earlier.State()))
	if moves := record.Moves()[len(earlier.Moves()):]; len(moves) > 0 {
		position += ` moves="` + strings.Join(formatLine(game, earlier.State(), moves), " ") + `"`
	}
	commands := []string{position}
	if limits.Depth > 0 {
		commands = append(commands, fmt.Sprintf("level depth=%d", limits.Depth))
	}
	if limits.Nodes > 0 {
		commands = append(commands, fmt.Sprintf("level nodes=%d", limits.Nodes))
	}
	if limits.Time > 0 {
		commands = append(commands, "level move-time="+strconv.FormatFloat(limits.Time.Seconds(), 'f', -1, 64))
	}
	if clocks != nil {
		commands = append(commands, formatClock(clocks[record.State().Seat()]))
	}
	return strings.Join(append(commands, "go think"), "\n")
}

// formatClock takes the increment off the time, since the engine adds it before the move.
func formatClock(c clock.Clock) string {
	level, increment := "level", min(c.Control.Increment, c.Left)
	if c.MovesToGo > 0 {
		level += fmt.Sprintf(" moves=%d", c.MovesToGo)
	}
	level += " time=" + clock.Seconds(c.Left-increment)
	if increment > 0 {
		level += " inc=" + clock.Seconds(increment)
	}
	return level
}

func readInfo(args []string) (info client.Info) {
	told := values(args)
	info.Depth, _ = engine.Count(told["depth"])
	info.Nodes, _ = engine.Count(told["nodes"])
	info.Line = strings.Fields(told["pv"])
	men, err := strconv.ParseFloat(told["score"], 64)
	if err != nil || math.IsNaN(men) {
		return info
	}
	switch score := int64(math.Round(max(-winScore, min(100*men, winScore-1)))); {
	case score > tablesScore:
		info.Score = client.Mate(winScore - score)
	case score < -tablesScore:
		info.Score = client.Mate(-winScore - score)
	default:
		info.Score = client.Eval(score)
	}
	return info
}
