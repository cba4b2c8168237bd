package uci

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxOffers bounds what an engine that talks without end can make us keep.
const maxOffers = 4096

// offers are an engine's options by their names in lower case. Engines ignore a
// wrong name or value, so a match would measure something else than was asked.
type offers map[string]offer

type offer struct {
	name string
	// details are the words that follow "type".
	details []string
}

// read takes note of a line that may be an option.
func (o offers) read(words []string) {
	head, details := cut(words, "type")
	_, name := cut(head, "name")
	if words[0] == "option" && len(details) > 0 && len(o) < maxOffers {
		spelled := strings.Join(name, " ")
		o[strings.ToLower(spelled)] = offer{spelled, details}
	}
}

// command is the line that sets an option.
func (o offers) command(name, value string) (string, error) {
	option, known := o[strings.ToLower(name)]
	if !known {
		names := []string{}
		for _, key := range slices.Sorted(maps.Keys(o)) {
			names = append(names, o[key].name)
		}
		return "", fmt.Errorf("it has no option %q, only %.1000q", name, names)
	}
	value, err := option.accept(value)
	if err != nil {
		return "", fmt.Errorf("option %s: %w", option.name, err)
	}
	if option.details[0] == "button" {
		return "setoption name " + option.name, nil
	}
	return "setoption name " + option.name + " value " + value, nil
}

// accept returns a value as the engine spells it.
func (o offer) accept(value string) (string, error) {
	switch o.details[0] {
	case "check":
		return oneOf(value, []string{"true", "false"})
	case "combo":
		choices := strings.Split(strings.Join(o.details, " "), " var ")[1:]
		return oneOf(value, choices)
	case "spin":
		lowest, hasLowest := numberAt(o.details, slices.Index(o.details, "min")+1)
		highest, hasHighest := numberAt(o.details, slices.Index(o.details, "max")+1)
		if hasLowest && hasHighest {
			_, err := spin(value, int(lowest), int(highest))
			return value, err
		}
	}
	if value == "" {
		return emptyValue, nil
	}
	return value, nil
}

func oneOf(value string, choices []string) (string, error) {
	for _, choice := range choices {
		if strings.EqualFold(choice, value) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("%q is not one of %.1000s", value, strings.Join(choices, ", "))
}
