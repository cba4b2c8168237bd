package play

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/rules"
)

// humanSpec stands for a person where a bot's spec is wanted.
const humanSpec = "human"

func isHuman(spec string) bool { return strings.EqualFold(strings.TrimSpace(spec), humanSpec) }

// seatSpecs returns a spec for each seat. With fewer than two bots given, the user
// has the seat that side names, or else the one to move, and "" is the default bot.
func seatSpecs(record *rules.Record, botSpecs []string, side string) ([]string, error) {
	names := record.Game().Seats()
	if slices.Contains(botSpecs, "") {
		return nil, console.Usagef("--bot is empty: name a bot, such as search or human")
	}
	if len(botSpecs) > 1 {
		if len(botSpecs) != len(names) {
			return nil, console.Usagef("--bot is given %d times, but %s has %d seats: give it once, or for each of %s",
				len(botSpecs), record.Game().Name(), len(names), strings.Join(names, ", "))
		}
		if side != "" {
			return nil, console.Usagef("--bot already fills every seat: leave out --side, and write --bot human for yours")
		}
		return botSpecs, nil
	}
	user := record.State().Seat()
	if side != "" {
		user = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, side) })
		if number, err := strconv.Atoi(side); err == nil && user < 0 {
			user = number - 1
		}
		if user < 0 || user >= len(names) {
			return nil, console.Usagef("there is no side %q: choose from %s, or 1 to %d", side, strings.Join(names, ", "), len(names))
		}
	}
	specs := slices.Repeat([]string{strings.Join(botSpecs, "")}, len(names))
	specs[user] = humanSpec
	return specs, nil
}

// suggestSides completes --side with the seats of the game that --game names.
func suggestSides(catalog games.Catalog, gameSpec *string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) (sides []string, _ cobra.ShellCompDirective) {
		if d, err := catalog.Find(*gameSpec); err == nil {
			for _, name := range d.Rules.Seats() {
				sides = append(sides, strings.ToLower(name))
			}
		}
		return sides, cobra.ShellCompDirectiveNoFileComp
	}
}
