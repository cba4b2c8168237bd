// Package games gathers all that makes one game into a [Definition]. The rest of Kingmaker
// is handed a definition.
package games

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/rules"
)

// A Definition is one game with one choice of its options. It needs Rules, and a Layout
// or an Encoder; the rest may be left out. Write one with its fields named, since it may
// gain more, and do not change one that is in use.
type Definition struct {
	Rules rules.Game
	// Layout describes the board. It gives the board in the browser, and stands in for
	// an Encoder and a Board that are left out.
	Layout *board.Layout
	// Aliases are other specs that name the game, in lower case, such as "russian".
	Aliases []string
	// Encoder shows the game to new networks. OtherEncoders are those that a stored
	// model may name instead, so that a better encoding orphans no model.
	Encoder       encode.Encoder
	OtherEncoders []encode.Encoder
	// Classic makes the game's hand-written bot, reading the options it knows.
	Classic func(options *Options) bots.Factory
	// Bots are further hand-written bots, by the names that their specs begin with.
	// The names of the bots that every game has are taken.
	Bots map[string]func(options *Options) bots.Factory
	// Search changes the margins of the search bot to suit this game.
	Search bots.SearchParams
	// Board draws a position for a terminal, in lines that end with a newline. Without
	// a Layout, the browser shows this text too.
	Board func(s rules.State, view board.View) string
	// MoveCap, if positive, ends a game among bots after that many plies. A game
	// whose rules do not ensure an end needs one.
	MoveCap int
	// Tune changes the training settings that [Definition.Settings] has worked out for the
	// game. Most games need none.
	Tune func(*Settings)
	// Models holds the shipped policy.safetensors and value.safetensors.
	Models fs.FS
	// Endgames gives the search bot its endgame tables. Those of checkers and draughts are kept in
	// the user's cache folder; set it to nil to play without them.
	Endgames Endgames

	layoutEncoders atomic.Value
}

// Draw draws a position for a terminal: by Board, or else by the Layout, or else as the
// position's text.
func (d *Definition) Draw(s rules.State, view board.View) string {
	switch {
	case d.Board != nil:
		return d.Board(s, view)
	case d.Layout != nil:
		return d.Layout.Draw(d.Rules, s, view)
	}
	return d.Rules.FormatPosition(s) + "\n"
}

// NewRecord begins a game among bots, from the game's own start if start is nil.
func (d *Definition) NewRecord(start rules.State) *rules.Record {
	record := rules.NewRecord(d.Rules, start)
	record.Cap = d.MoveCap
	return record
}

// A Catalog lists the games that a program offers. The first is the default, and
// the first of each name has that game's default options.
type Catalog []*Definition

// Find returns the game that a spec or an alias names, or the default one for "".
func (c Catalog) Find(gameSpec string) (*Definition, error) {
	if len(c) == 0 {
		return nil, errors.New("the catalog has no games")
	}
	for _, d := range c {
		if l := d.Layout; l != nil && (len(l.Cells)+len(l.Counters) == 0 || l.At == nil || l.Path == nil) {
			return nil, fmt.Errorf("the layout of %s needs Cells, At and Path", d.Rules.Name())
		}
	}
	if gameSpec == "" {
		return c[0], nil
	}
	if i := slices.IndexFunc(c, func(d *Definition) bool { return d.Rules.Name() == gameSpec }); i >= 0 {
		return c[i], nil // even if it is another game's alias
	}
	for _, d := range c {
		if slices.Contains(d.Aliases, strings.ToLower(strings.TrimSpace(gameSpec))) {
			return d, nil
		}
	}
	name, options, err := spec.Parse(gameSpec)
	if err != nil {
		return nil, err
	}
	var names, variants []string
	for _, d := range c {
		ownName, own, err := spec.Parse(d.Rules.Name())
		if err != nil {
			return nil, err
		}
		names = append(names, ownName)
		if ownName != name {
			continue
		}
		variants = append(variants, d.Rules.Name())
		wanted := maps.Clone(own)
		for key, value := range options {
			if _, known := own[key]; !known {
				return nil, spec.UnknownOption(name, key, slices.Sorted(maps.Keys(own)))
			}
			wanted[key] = strings.ToLower(value)
		}
		if maps.Equal(wanted, own) {
			return d, nil
		}
	}
	if len(variants) > 0 {
		return nil, fmt.Errorf("there is no game %q: choose from %s", gameSpec, strings.Join(variants, ", "))
	}
	return nil, fmt.Errorf("unknown game %q: choose from %s", name, strings.Join(slices.Compact(names), ", "))
}
