package games

import (
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/options"
)

// Options are the key=value pairs of a hand-written bot's spec. Reading one takes it, and an
// option that nobody takes is an error. So is a bad value, for which the methods
// return the fallback.
type Options options.Reader

func (o *Options) reader() *options.Reader { return (*options.Reader)(o) }

// Int takes a whole number from lowest to highest.
func (o *Options) Int(key string, fallback, lowest, highest int) int {
	return o.reader().Int(key, fallback, lowest, highest)
}

// Probability takes a number from 0 to 1.
func (o *Options) Probability(key string, fallback float64) float64 {
	return o.reader().Probability(key, fallback)
}

// Choice takes one of some words, of which the first is the fallback.
func (o *Options) Choice(key string, words ...string) string { return o.reader().Choice(key, words...) }

// Search takes the options of a bot that searches: depth, nodes, time, pace, hash and threads.
// With none of the first four it thinks for a second.
func (o *Options) Search() bots.SearchOptions { return o.reader().Search() }
