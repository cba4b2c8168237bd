// Package players makes bots from specs. A spec's text is parsed once into a [Spec], which is a plain
// value that a caller may change. Loading that gives a [Player], which starts a bot for each game.
package players

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/engine/hub"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/options"
	"github.com/kingmaker/kingmaker/nn"
)

// The kinds of bot that are not a game's own.
const (
	First   = "first"
	Random  = "random"
	Greedy  = "greedy"
	Classic = "classic"
	Policy  = "policy"
	Search  = "search"
	MCTS    = "mcts"
	UCI     = "uci"
	Hub     = "hub"
)

// NoModel is the model of an mcts bot that plays by no network.
const NoModel = "none"

// A Spec describes a bot.
type Spec struct {
	// Text is the spec as it was written, and Name is what reports and files call the bot.
	Text, Name string
	// Kind is the word that the spec begins with.
	Kind string
	// Model is a file or a run's folder, or empty for the shipped networks.
	Model string

	// Searches says that the bot takes limits and can analyse.
	Searches bool
	// Ceiling holds the limits that the spec names. On a clock the bot keeps these and no others.
	Ceiling bots.Limits
	// HashMB and Threads are 0 for the defaults.
	HashMB, Threads int
	// Pieces, unless nil, is the size of its endgame tables, or 0 for none.
	Pieces      *int
	Exploration float64

	// Noise is the chance of a random move. A Careless one shuns moves that lose ground, without
	// which a weak bot would never finish a race.
	Noise    float64
	Careless bool
	// BookFile holds its openings, and Clock is a clock of its own.
	BookFile string
	Clock    clock.Control

	outside outside
	// values are all its options, of which a hand-written bot reads its own.
	values map[string]string
}

// Parse reads a spec such as "search:time=50ms", and opens no file. Its error is a [*spec.Error].
func Parse(d *games.Definition, text string) (Spec, error) {
	kind, values, err := spec.Parse(text)
	if err != nil {
		return Spec{}, &spec.Error{Err: err}
	}
	s, r := Spec{Text: text, Kind: kind, values: values}, options.NewReader(values, nil)
	if err := cmp.Or(s.read(d, r), r.Finish(kind)); err != nil {
		return Spec{}, &spec.Error{Err: fmt.Errorf("bot %q: %w", text, err)}
	}
	return s, nil
}

func (s *Spec) read(d *games.Definition, r *options.Reader) (err error) {
	const modelForms = "a model file or a run's folder"
	if !slices.Contains(Kinds(d), s.Kind) {
		return noSuchKind(d, s.Kind)
	}
	switch s.Kind {
	case First, Random, Greedy:
	case Policy:
		s.Model = r.Text("model", modelForms)
	case Search:
		r.Search()
		s.Model, s.Pieces = r.Text("model", modelForms), readPieces(d, r)
	case MCTS:
		s.Searches, s.Ceiling = true, r.Limits()
		s.Ceiling.Pace, s.HashMB, s.Model = r.Duration("pace", 0), r.HashMB(), r.Text("model", "a run's folder, a model file or "+NoModel)
		s.Exploration = options.Read(r, "exploration", 0, "a number above 0, up to 100", func(text string) (float64, bool) {
			value, err := strconv.ParseFloat(text, 64)
			return value, err == nil && value > 0 && value <= 100
		})
	case UCI, Hub:
		err = s.readOutside(r)
	default:
		handWritten(d, s.Kind)((*games.Options)(r)) // only to learn what it takes
	}
	if r.Searches() {
		named := r.Search()
		s.Searches, s.Ceiling, s.HashMB, s.Threads = true, named.Limits, named.HashMB, named.Threads
	}
	s.Noise, s.BookFile = r.Probability("noise", 0), r.Text("book", "a PDN or PGN file")
	s.Clock = options.Read(r, "tc", clock.Control{}, "a time control in seconds, such as 10+0.1 or 40/60", func(text string) (clock.Control, bool) {
		control, err := clock.Parse(text)
		return control, err == nil
	})
	s.Name = cmp.Or(r.Text("name", "a name for reports and files"), s.Text)
	return err
}

func handWritten(d *games.Definition, kind string) func(*games.Options) bots.Factory {
	if kind == Classic {
		return d.Classic
	}
	return d.Bots[kind]
}

// Kinds lists the words that a spec can begin with.
func Kinds(d *games.Definition) []string {
	kinds := []string{First, Random, Greedy}
	if d.Classic != nil {
		kinds = append(kinds, Classic)
	}
	kinds = slices.Concat(kinds, slices.Sorted(maps.Keys(d.Bots)), []string{Policy, Search, MCTS, UCI})
	if hub.Variant(d.Rules) != "" {
		kinds = append(kinds, Hub)
	}
	return kinds
}

func noSuchKind(d *games.Definition, kind string) error {
	switch kind {
	case Classic:
		return fmt.Errorf("%s has no classic bot", d.Rules.Name())
	case Hub:
		_, err := hub.Protocol(d.Rules)
		return err
	}
	return fmt.Errorf("there is no such bot: choose from %s", strings.Join(Kinds(d), ", "))
}

// Keys lists the options that a kind of bot takes.
func Keys(d *games.Definition, kind string) []string {
	r := options.NewReader(nil, nil)
	_ = (&Spec{Kind: kind}).read(d, r) // it has asked for them even if it lacks one
	return r.Keys()
}

// Limits are those of a move that is not on a clock.
func (s Spec) Limits() bots.Limits {
	if s.Searches && s.Ceiling == (bots.Limits{}) {
		return bots.Limits{Time: time.Second}
	}
	return s.Ceiling
}

func (s Spec) limitedByTime() bool { return s.Limits().Time > 0 || s.Limits().Pace > 0 }

// Timed reports whether the bot thinks by the clock, and so needs its cores to itself.
func (s Spec) Timed() bool { return s.limitedByTime() || s.Clock != clock.Control{} }

// On gives a bot some cores to itself. A timed search uses them all, unless its spec names its
// threads. Any other stays on one, so that it repeats.
func (s Spec) On(cores int) Spec {
	if s.Threads == 0 && s.limitedByTime() && !slices.Contains([]string{MCTS, UCI, Hub}, s.Kind) {
		s.Threads = min(cores, bots.MaxThreads)
	}
	return s
}

// Strongest is the bot for somebody who has named none: search, or in a game that ships no model
// its classic bot, or else Monte Carlo tree search with playouts.
func Strongest(d *games.Definition) Spec { return strongest(d, false) }

// Analyst is the [Strongest] of the bots that can analyse.
func Analyst(d *games.Definition) Spec { return strongest(d, true) }

func strongest(d *games.Definition, mustSearch bool) Spec {
	s, err := Parse(d, Classic)
	switch {
	case d.Ships(nn.ValueKind):
		s, _ = Parse(d, Search)
	case err != nil || mustSearch && !s.Searches:
		s, _ = Parse(d, MCTS+":model="+NoModel)
	}
	return s
}
