package kit

import (
	"fmt"
	"slices"
	"strings"
)

// Options are the choices that make the variants of a game, as in --game hex:size=11. [Catalog]
// asks for the game once for each combination. The first value of each option is its default.
type Options struct {
	options []option
	first   int // how many the first variant had
}

type option struct {
	name           string
	values, chosen int
	text           string
}

// Int is an option that is one of these numbers.
func (o *Options) Int(name string, first int, others ...int) int {
	return choose(o, name, append([]int{first}, others...))
}

// Bool is an option that is true or false.
func (o *Options) Bool(name string, first bool) bool { return choose(o, name, []bool{first, !first}) }

// Word is an option that is one of these words, in lower case.
func (o *Options) Word(name, first string, others ...string) string {
	return choose(o, name, append([]string{first}, others...))
}

func choose[T any](o *Options, name string, values []T) T {
	// An option that is asked for twice has one value.
	index := slices.IndexFunc(o.options, func(known option) bool { return known.name == name })
	if index < 0 {
		index, o.options = len(o.options), append(o.options, option{name: name, values: len(values)})
	}
	known := &o.options[index]
	if known.values != len(values) {
		fail("the option %q must always have the same values", name)
	}
	value := values[known.chosen]
	known.text = fmt.Sprint(value)
	if !specWord.MatchString(name) || !specWord.MatchString(known.text) {
		fail("the option %s=%s: write it in lower case, with digits and hyphens", name, known.text)
	}
	return value
}

// spec writes the options of the call that has just ended, as they follow a game's name.
func (o *Options) spec() string {
	var pairs []string
	for _, known := range o.options {
		pairs = append(pairs, known.name+"="+known.text)
	}
	if len(pairs) == 0 {
		return ""
	}
	return ":" + strings.Join(pairs, ",")
}

// advance goes on to the next combination, if there is one.
func (o *Options) advance() bool {
	if o.first == 0 {
		o.first = len(o.options)
	}
	for i, known := range o.options {
		if known.text == "" || i >= o.first {
			fail("the option %q must be asked for in every variant", known.name)
		}
		o.options[i].text = ""
	}
	for i := len(o.options) - 1; i >= 0; i-- {
		known := &o.options[i]
		if known.chosen++; known.chosen < known.values {
			return true
		}
		known.chosen = 0
	}
	return false
}
