package games

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/search"
)

// Options are the key=value pairs of a bot's spec. Reading one takes it, and an
// option that nobody takes is an error. So is a bad value, for which the methods
// return the fallback.
type Options struct {
	values map[string]string
	known  []string
	err    error
	// named are the limits in the spec, and taken those that the bot has, which may be the default.
	named, taken bots.Limits
	// cores is what a timed search may have if its spec names no threads, and threads
	// what the bot has been given.
	cores, threads int
}

func (o *Options) take(key string) (string, bool) {
	if !slices.Contains(o.known, key) {
		o.known = append(o.known, key)
	}
	text, given := o.values[key]
	delete(o.values, key)
	return text, given
}

// read takes an option and parses it. want describes the values that parse accepts.
func read[T any](o *Options, key string, fallback T, want string, parse func(string) (T, bool)) T {
	text, given := o.take(key)
	if !given {
		return fallback
	}
	value, ok := parse(text)
	if !ok {
		o.err = fmt.Errorf("%s is %q, and must be %s", key, text, want)
		return fallback
	}
	return value
}

// Int takes a whole number from lowest to highest.
func (o *Options) Int(key string, fallback, lowest, highest int) int {
	return read(o, key, fallback, fmt.Sprintf("a whole number from %d to %d", lowest, highest), func(text string) (int, bool) {
		value, err := strconv.Atoi(text)
		return value, err == nil && value >= lowest && value <= highest
	})
}

// Probability takes a number from 0 to 1.
func (o *Options) Probability(key string, fallback float64) float64 {
	return read(o, key, fallback, "a probability from 0 to 1", func(text string) (float64, bool) {
		value, err := strconv.ParseFloat(text, 64)
		return value, err == nil && value >= 0 && value <= 1
	})
}

// Choice takes one of some words, of which the first is the fallback.
func (o *Options) Choice(key string, words ...string) string {
	return read(o, key, words[0], "one of "+strings.Join(words, ", "), func(text string) (string, bool) {
		return text, slices.Contains(words, text)
	})
}

// Search takes the options of a bot that searches: depth, nodes, time, pace, hash and threads.
// With none of the first four it thinks for a second.
func (o *Options) Search() bots.SearchOptions {
	options := bots.SearchOptions{Limits: o.limits(o.duration("pace", 0)), HashMB: o.Int("hash", 0, 1, 4096), Threads: 1}
	if timed(options.Limits) {
		options.Threads = min(max(o.cores, 1), bots.MaxThreads)
	}
	options.Threads = o.Int("threads", options.Threads, 1, bots.MaxThreads)
	o.threads = options.Threads
	return options
}

// timed reports whether a search thinks by the clock.
func timed(limits bots.Limits) bool { return limits.Time > 0 || limits.Pace > 0 }

// limits takes depth, nodes and time. A pace is a limit of time too.
func (o *Options) limits(pace time.Duration) bots.Limits {
	limits := bots.Limits{
		Depth: o.Int("depth", 0, 1, search.MaxDepth),
		Nodes: int64(o.Int("nodes", 0, 1, 2e9)),
		Time:  o.duration("time", 0),
		Pace:  pace,
	}
	o.named = limits
	if limits == (bots.Limits{}) {
		limits.Time = time.Second
	}
	o.taken = limits
	return limits
}

func (o *Options) duration(key string, fallback time.Duration) time.Duration {
	const longest = 1000 * time.Hour
	return read(o, key, fallback, "a positive time with its unit, such as 50ms or 2s, up to 1000h", func(text string) (time.Duration, bool) {
		value, err := time.ParseDuration(text)
		return value, err == nil && value > 0 && value <= longest
	})
}

func (o *Options) timeControl() clock.Control {
	return read(o, "tc", clock.Control{}, "a time control in seconds, such as 10+0.1 or 40/60", func(text string) (clock.Control, bool) {
		control, err := clock.Parse(text)
		return control, err == nil
	})
}

// prefixed takes every option whose key is prefix and a name, by that name.
func (o *Options) prefixed(prefix string) map[string]string {
	o.known = append(o.known, prefix+"NAME")
	taken := map[string]string{}
	for key, value := range o.values {
		if name, found := strings.CutPrefix(key, prefix); found {
			taken[name] = value
			delete(o.values, key)
		}
	}
	return taken
}

// finish reports a bad value, or an option that was not taken.
func (o *Options) finish(bot string) error {
	if o.err == nil && len(o.values) > 0 {
		return unknownOption(bot, slices.Min(slices.Collect(maps.Keys(o.values))), o.known)
	}
	return o.err
}

func unknownOption(name, key string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("unknown option %q: %s takes none", key, name)
	}
	return fmt.Errorf("unknown option %q: %s takes %s", key, name, strings.Join(known, ", "))
}
