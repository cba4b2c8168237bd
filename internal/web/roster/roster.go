// Package roster lists the bots that the web server offers, and lets them think
// within its means. A client names a bot only by an id from the list.
package roster

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/nn"
)

// A Bot is one line of a game's list.
type Bot struct {
	ID    string `json:"id"`
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Level int    `json:"level,omitempty"`
	Plays string `json:"plays,omitempty"`
	// Evaluates says that it searches, and Policy that it has a policy network.
	Evaluates bool `json:"evaluates,omitempty"`
	Policy    bool `json:"policy,omitempty"`

	// Each is made on first use, which can take seconds. The networks may be nil.
	player *lazy[games.Player]
	policy *lazy[*nn.Policy]
	value  *lazy[*nn.Value]
	// analyst is the same bot for long searches, or nil.
	analyst *lazy[games.Player]
}

// A Roster is safe for concurrent use.
type Roster struct {
	fixed map[*games.Definition][]*Bot
	runs  runs
	warn  func(error)

	think   time.Duration
	workers chan struct{}
	waiting atomic.Int64
	spare   spare
}

// New lists the bots of every game, with the runs in a folder unless that is "". At
// most workers of them think at once, each for at most think. warn hears why one failed.
func New(catalog games.Catalog, models string, workers int, think time.Duration, warn func(error)) (*Roster, error) {
	r := &Roster{
		fixed: map[*games.Definition][]*Bot{}, runs: runs{catalog: catalog, dir: models, warn: warn},
		warn: warn, think: think, workers: make(chan struct{}, workers), spare: spare{turn: make(chan struct{}, 1)},
	}
	for _, d := range catalog {
		r.fixed[d] = slices.Concat(levelBots(d), classicBots(d))
	}
	return r, r.runs.scan()
}

// Refresh looks for runs that are new or have changed.
func (r *Roster) Refresh() {
	if err := r.runs.scan(); err != nil {
		r.warn(err)
	}
}

// List returns a game's bots: the levels, the classic ones and the runs.
func (r *Roster) List(d *games.Definition) []*Bot { return slices.Concat(r.fixed[d], r.runs.of(d)) }

// Find returns the bot with an id. For "" that is the adviser, the highest level.
func (r *Roster) Find(d *games.Definition, id string) (*Bot, error) {
	if id == "" {
		return r.fixed[d][len(levels)-1], nil
	}
	for _, bot := range r.List(d) {
		if bot.ID == id {
			return bot, nil
		}
	}
	return nil, fault.UnknownBot.Because("there is no bot %.80q", id)
}

func ships(d *games.Definition, kind nn.Kind) bool {
	if d.Models == nil {
		return false
	}
	_, err := fs.Stat(d.Models, kind.FileName())
	return err == nil
}

// searches reports whether a hand-written bot takes a search's options.
func searches(d *games.Definition, name string) bool {
	_, err := d.Player(name + ":" + searchOptions(mostNodes))
	return err == nil
}

func classicBots(d *games.Definition) (list []*Bot) {
	add := func(name, spec string) *Bot {
		list = append(list, &Bot{ID: name, Kind: "classic", Name: name, player: lazyPlayer(d, spec)})
		return list[len(list)-1]
	}
	for _, name := range []string{"first", "random", "greedy"} {
		add(name, name)
	}
	handWritten := slices.Sorted(maps.Keys(d.Bots))
	if d.Classic != nil {
		handWritten = slices.Insert(handWritten, 0, "classic")
	}
	for _, name := range handWritten {
		if searches(d, name) {
			add(name, name+":"+searchOptions(mostNodes)).Evaluates = true
		} else {
			add(name, name)
		}
	}
	if ships(d, nn.PolicyKind) {
		add("policy", "policy").setPolicy(d, "")
	}
	const treeMB = 32
	mcts := fmt.Sprintf("mcts:nodes=%d,hash=%d", mostNodes, treeMB)
	if ships(d, nn.PolicyKind) && ships(d, nn.ValueKind) {
		bot := add("mcts", mcts)
		bot.setPolicy(d, "")
		bot.setValue(d, "")
	}
	add("mcts-playouts", mcts+",model=none").Evaluates = true
	return list
}

// searchOptions has no time, since the roster keeps the clock.
func searchOptions(nodes int) string {
	const hashMB, bytesPerNode = 4, 64
	if nodes*bytesPerNode < hashMB<<20 {
		return fmt.Sprintf("nodes=%d", nodes)
	}
	return fmt.Sprintf("nodes=%d,hash=%d", nodes, hashMB)
}

func lazyPlayer(d *games.Definition, spec string) *lazy[games.Player] {
	return &lazy[games.Player]{make: func() (games.Player, error) { return d.Player(spec) }}
}

// setPolicy gives the bot the network at a path, or for "" the shipped one.
func (b *Bot) setPolicy(d *games.Definition, path string) {
	b.Policy, b.policy = true, &lazy[*nn.Policy]{make: func() (*nn.Policy, error) {
		net, err := d.Model(nn.PolicyKind, path)
		if err != nil {
			return nil, err
		}
		return nn.NewPolicy(net, d.Rules, d.EncoderOf(net))
	}}
}

// setValue is the same for the value network.
func (b *Bot) setValue(d *games.Definition, path string) {
	b.Evaluates, b.value = true, &lazy[*nn.Value]{make: func() (*nn.Value, error) {
		net, err := d.Model(nn.ValueKind, path)
		if err != nil {
			return nil, err
		}
		return nn.NewValue(net, d.Rules, d.EncoderOf(net))
	}}
}
