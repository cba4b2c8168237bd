// Package roster lists the bots that the web server offers, and lets them think
// within its means. A client names a bot only by an id from the list.
package roster

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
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
	player *lazy[players.Player]
	policy *lazy[*nn.Policy]
	value  *lazy[*nn.Value]
	// analyst is the same bot for long searches, or nil.
	analyst *lazy[players.Player]
}

// A Roster is safe for concurrent use.
type Roster struct {
	fixed map[*games.Definition][]*Bot
	runs  runs
	warn  func(error)

	think      time.Duration
	workers    chan struct{}
	waiting    atomic.Int64
	background background
}

// New lists the bots of every game, with the runs in a folder unless that is "". At
// most workers of them think at once, each for at most think. warn hears why one failed.
func New(catalog games.Catalog, models string, workers int, think time.Duration, warn func(error)) (*Roster, error) {
	r := &Roster{
		fixed: map[*games.Definition][]*Bot{}, runs: runs{catalog: catalog, dir: models, warn: warn},
		warn: warn, think: think, workers: make(chan struct{}, workers), background: background{turn: make(chan struct{}, 1)},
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

func classicBots(d *games.Definition) (list []*Bot) {
	add := func(name, text string) *Bot {
		s, _ := players.Parse(d, text) // the game has that kind
		list = append(list, &Bot{ID: name, Kind: "classic", Name: name, Evaluates: s.Searches, player: lazyPlayer(d, limited(s, mostNodes))})
		return list[len(list)-1]
	}
	kinds := players.Kinds(d)
	for _, kind := range kinds[:slices.Index(kinds, players.Policy)] { // those that need no network
		add(kind, kind)
	}
	if d.Ships(nn.PolicyKind) {
		add("policy", players.Policy).setPolicy(d, "")
	}
	if d.Ships(nn.PolicyKind) && d.Ships(nn.ValueKind) {
		bot := add("mcts", players.MCTS)
		bot.setPolicy(d, "")
		bot.setValue(d, "")
	}
	add("mcts-playouts", players.MCTS+":model="+players.NoModel)
	return list
}

// The megabytes of a search in play, and of a tree or of a search that builds on its last.
const playHashMB, largeHashMB = 4, 32

// limited gives a bot that searches some nodes, and no time, since the roster keeps the clock.
func limited(s players.Spec, nodes int64) players.Spec {
	const bytesPerNode = 64
	s.Ceiling = bots.Limits{Nodes: nodes}
	switch {
	case s.Kind == players.MCTS:
		s.HashMB = largeHashMB
	case nodes*bytesPerNode >= playHashMB<<20:
		s.HashMB = playHashMB
	}
	return s
}

func lazyPlayer(d *games.Definition, s players.Spec) *lazy[players.Player] {
	return &lazy[players.Player]{make: func() (players.Player, error) { return s.Load(d) }}
}

func lazyAnalyst(d *games.Definition, s players.Spec) *lazy[players.Player] {
	s.Ceiling, s.HashMB = bots.Limits{Nodes: mostNodes}, largeHashMB
	return lazyPlayer(d, s)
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
