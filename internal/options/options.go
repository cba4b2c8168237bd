// Package options reads the key=value pairs of a bot's spec.
package options

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/search"
)

// A Reader hands out each option once. A bad value reads as the fallback, and [Reader.Finish] reports it.
type Reader struct {
	values map[string]string
	known  []string
	err    error
	search *bots.SearchOptions
}

// NewReader reads a copy of values. search, unless nil, is the answer to [Reader.Search].
func NewReader(values map[string]string, search *bots.SearchOptions) *Reader {
	return &Reader{values: maps.Clone(values), search: search}
}

func (r *Reader) take(key string) (string, bool) {
	if !slices.Contains(r.known, key) {
		r.known = append(r.known, key)
	}
	text, given := r.values[key]
	delete(r.values, key)
	return text, given
}

// Read takes an option and parses it. want describes the values that parse accepts.
func Read[T any](r *Reader, key string, fallback T, want string, parse func(string) (T, bool)) T {
	text, given := r.take(key)
	if !given {
		return fallback
	}
	value, ok := parse(text)
	if !ok {
		r.err = fmt.Errorf("%s is %q, and must be %s", key, text, want)
		return fallback
	}
	return value
}

// Text takes any text but the empty one. want says what to give.
func (r *Reader) Text(key, want string) string {
	text, given := r.take(key)
	if given && text == "" {
		r.err = fmt.Errorf("%s is empty: give %s", key, want)
	}
	return text
}

// Int takes a whole number from lowest to highest.
func (r *Reader) Int(key string, fallback, lowest, highest int) int {
	return Read(r, key, fallback, fmt.Sprintf("a whole number from %d to %d", lowest, highest), func(text string) (int, bool) {
		value, err := strconv.Atoi(text)
		return value, err == nil && value >= lowest && value <= highest
	})
}

// Probability takes a number from 0 to 1.
func (r *Reader) Probability(key string, fallback float64) float64 {
	return Read(r, key, fallback, "a probability from 0 to 1", func(text string) (float64, bool) {
		value, err := strconv.ParseFloat(text, 64)
		return value, err == nil && value >= 0 && value <= 1
	})
}

// Choice takes one of some words, of which the first is the fallback.
func (r *Reader) Choice(key string, words ...string) string {
	return Read(r, key, words[0], "one of "+strings.Join(words, ", "), func(text string) (string, bool) {
		return text, slices.Contains(words, text)
	})
}

// Duration takes a positive time.
func (r *Reader) Duration(key string, fallback time.Duration) time.Duration {
	const longest = 1000 * time.Hour
	return Read(r, key, fallback, "a positive time with its unit, such as 50ms or 2s, up to 1000h", func(text string) (time.Duration, bool) {
		value, err := time.ParseDuration(text)
		return value, err == nil && value > 0 && value <= longest
	})
}

// Prefixed takes every option whose key is prefix and a name, by that name.
func (r *Reader) Prefixed(prefix string) map[string]string {
	r.known = append(r.known, prefix+"NAME")
	taken := map[string]string{}
	for key, value := range r.values {
		if name, found := strings.CutPrefix(key, prefix); found {
			taken[name] = value
			delete(r.values, key)
		}
	}
	return taken
}

// Limits takes depth, nodes and time.
func (r *Reader) Limits() bots.Limits {
	return bots.Limits{Depth: r.Int("depth", 0, 1, search.MaxDepth), Nodes: int64(r.Int("nodes", 0, 1, 2e9)), Time: r.Duration("time", 0)}
}

// HashMB takes hash.
func (r *Reader) HashMB() int { return r.Int("hash", 0, 1, 4096) }

// Search takes the limits, pace, hash and threads. What is not given stays 0.
func (r *Reader) Search() bots.SearchOptions {
	if r.search == nil {
		r.search = &bots.SearchOptions{Limits: r.Limits()}
		r.search.Pace, r.search.HashMB, r.search.Threads = r.Duration("pace", 0), r.HashMB(), r.Int("threads", 0, 1, bots.MaxThreads)
	}
	return *r.search
}

// Searches reports whether Search has been asked for.
func (r *Reader) Searches() bool { return r.search != nil }

// Keys lists the options that have been asked for.
func (r *Reader) Keys() []string { return r.known }

// Finish reports a bad value, or an option that the bot has not taken.
func (r *Reader) Finish(bot string) error {
	if r.err == nil && len(r.values) > 0 {
		return spec.UnknownOption(bot, slices.Min(slices.Collect(maps.Keys(r.values))), r.known)
	}
	return r.err
}
