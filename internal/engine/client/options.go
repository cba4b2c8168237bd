package client

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/internal/engine"
)

// maxOptions bounds what an engine that talks without end can make us keep.
const maxOptions = 4096

// Options are those that an engine offers, by their names in lower case. Engines ignore a
// wrong name or value, so a match would measure something else than was asked.
type Options map[string]Option

// An Option is a setting that an engine offers.
type Option struct {
	Name string
	// Choices, unless nil, are the only values.
	Choices []string
	// Min and Max, if both are whole numbers, make it one between them.
	Min, Max string
	// Button says that it takes no value.
	Button bool
}

// Add takes note of an option.
func (o Options) Add(option Option) {
	if len(o) < maxOptions {
		o[strings.ToLower(option.Name)] = option
	}
}

// Commands checks the values wanted, and has write make a command of each, as the engine spells it.
func (o Options) Commands(wanted map[string]string, write func(option Option, value string) string) (commands []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		option, known := o[strings.ToLower(name)]
		if !known {
			names := []string{}
			for _, key := range slices.Sorted(maps.Keys(o)) {
				names = append(names, o[key].Name)
			}
			return nil, fmt.Errorf("it has no option %q, only %.1000q", name, names)
		}
		value, err := option.accept(wanted[name])
		if err != nil {
			return nil, fmt.Errorf("option %s: %w", option.Name, err)
		}
		commands = append(commands, write(option, value))
	}
	return commands, nil
}

func (o Option) accept(value string) (string, error) {
	if o.Choices != nil {
		i := slices.IndexFunc(o.Choices, func(choice string) bool { return strings.EqualFold(choice, value) })
		if i < 0 {
			return "", fmt.Errorf("%q is not one of %.1000s", value, strings.Join(o.Choices, ", "))
		}
		return o.Choices[i], nil
	}
	lowest, minErr := strconv.Atoi(o.Min)
	highest, maxErr := strconv.Atoi(o.Max)
	if minErr != nil || maxErr != nil {
		return value, nil
	}
	_, err := engine.WholeNumber(value, lowest, highest)
	return value, err
}
