package games

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/engine/hub"
	"github.com/kingmaker/kingmaker/internal/engine/uci"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/nn"
)

// A Player is a named source of bots.
type Player struct {
	Name string
	New  bots.Factory
	// Model is the checksum of the network that it plays by, if any.
	Model string
	// Tables is the name of the endgame tables that it plays by, if any.
	Tables string
	// Book is the name of its opening book, if it has one.
	Book string
	// Limits are those of its search, if it has one.
	Limits bots.Limits
	// Ceiling holds the limits that its spec names. On a clock it keeps these and no others.
	Ceiling bots.Limits
	// TimeControl, unless empty, is a clock of its own, such as "10+0.1".
	TimeControl string
	// Threads is how many it thinks on; 0 means 1.
	Threads int

	keepAlive func() (release func())
}

// Timed reports whether it thinks by the clock, and so needs its cores to itself.
func (p Player) Timed() bool { return timed(p.Limits) || p.TimeControl != "" }

// A SpecError is a mistake in the text of a spec, as against a model that cannot
// be read.
type SpecError struct{ Err error }

func (e *SpecError) Error() string { return e.Err.Error() }
func (e *SpecError) Unwrap() error { return e.Err }

// Player makes the bot that a spec describes, such as "search:time=50ms".
func (d *Definition) Player(botSpec string) (Player, error) { return d.PlayerOn(botSpec, 1) }

// PlayerOn is Player for a bot that has some cores to itself. A timed search uses them
// all, unless its spec names its threads. Any other stays on one, so that it repeats.
func (d *Definition) PlayerOn(botSpec string, cores int) (Player, error) {
	name, values, err := spec.Parse(botSpec)
	if err != nil {
		return Player{}, &SpecError{err}
	}
	options := &Options{values: values, cores: cores, threads: 1}
	player := Player{Name: botSpec}
	if err := d.build(&player, name, options); err != nil {
		return Player{}, fmt.Errorf("bot %q: %w", botSpec, err)
	}
	player.New = bots.Noisy(player.New, options.Probability("noise", 0))
	player.Limits, player.Ceiling, player.Threads = options.taken, options.named, options.threads
	if err := d.takeBook(&player, options); err != nil {
		return Player{}, fmt.Errorf("bot %q: %w", botSpec, err)
	}
	if control := options.timeControl(); control != (clock.Control{}) {
		player.New, player.TimeControl = engine.OnClock(player.New, control, player.Ceiling), control.String()
	}
	if err := options.finish(name); err != nil {
		return Player{}, &SpecError{fmt.Errorf("bot %q: %w", botSpec, err)}
	}
	return player, nil
}

func (d *Definition) build(player *Player, name string, options *Options) error {
	switch name {
	case "first":
		player.New = bots.First()
	case "random":
		player.New = bots.Random()
	case "greedy":
		player.New = bots.Greedy()
	case "classic":
		if d.Classic == nil {
			return &SpecError{fmt.Errorf("%s has no classic bot", d.Rules.Name())}
		}
		player.New = d.Classic(options)
	case "policy":
		return d.buildFromModel(player, nn.PolicyKind, options, bots.SearchOptions{})
	case "search":
		return d.buildFromModel(player, nn.ValueKind, options, options.Search())
	case "mcts":
		return d.buildMCTS(player, options)
	case "uci":
		return buildEngine(player, uci.Protocol(), options)
	case "hub":
		protocol, err := hub.Protocol(d.Rules)
		if err != nil {
			return &SpecError{err}
		}
		return buildEngine(player, protocol, options)
	default:
		build, found := d.Bots[name]
		if !found {
			return &SpecError{fmt.Errorf("there is no such bot: choose from %s", strings.Join(d.BotNames(), ", "))}
		}
		player.New = build(options)
	}
	return nil
}

// BotNames lists the names that a bot's spec can begin with.
func (d *Definition) BotNames() []string {
	names := []string{"first", "random", "greedy"}
	if d.Classic != nil {
		names = append(names, "classic")
	}
	names = slices.Concat(names, slices.Sorted(maps.Keys(d.Bots)), []string{"policy", "search", "mcts", "uci"})
	if hub.Variant(d.Rules) != "" {
		names = append(names, "hub")
	}
	return names
}

func (d *Definition) buildFromModel(player *Player, kind nn.Kind, options *Options, search bots.SearchOptions) error {
	path, given := options.take("model")
	if given && path == "" {
		return &SpecError{errors.New("model is empty: give a model file or a run's folder")}
	}
	net, err := d.Model(kind, path)
	if err != nil {
		return err
	}
	player.Model = net.Checksum()
	if kind == nn.ValueKind {
		if search.Tables, err = d.takeTables(options); err != nil {
			return err
		}
		if search.Tables != nil {
			player.Tables = search.Tables.Name()
		}
	}
	player.New, err = d.NetworkBot(net, search)
	return err
}

// NetworkBot plays by a network: the policy bot for a policy network, and for a
// value network a search with the options given.
func (d *Definition) NetworkBot(net *nn.Network, options bots.SearchOptions) (bots.Factory, error) {
	if net.Kind == nn.PolicyKind {
		policy, err := nn.NewPolicy(net, d.Rules, d.EncoderOf(net))
		if err != nil {
			return nil, err
		}
		return bots.Policy(policy), nil
	}
	value, err := nn.NewValue(net, d.Rules, d.EncoderOf(net))
	if err != nil {
		return nil, err
	}
	options.Params = cmp.Or(options.Params, d.Search)
	return bots.Search(d.Rules, value, options), nil
}
