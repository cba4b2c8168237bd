package players

import (
	"fmt"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/options"
	"github.com/kingmaker/kingmaker/nn"
)

// A Player is a spec whose files have been read. It is safe for concurrent use.
type Player struct {
	Spec
	// Factory makes what thinks for it, without its book, noise or clock.
	Factory bots.Factory
	// Checksum is that of its networks, and Tables the name of its endgame tables, if it has any.
	Checksum, Tables string
	// Book is nil if it has none.
	Book *engine.Book

	keepAlive func() (release func())
}

// Named is a player whose bots come from a factory.
func Named(name string, factory bots.Factory) Player {
	return Player{Spec: Spec{Text: name, Name: name}, Factory: factory}
}

// Load parses a spec and loads it.
func Load(d *games.Definition, text string) (Player, error) {
	s, err := Parse(d, text)
	if err != nil {
		return Player{}, err
	}
	return s.Load(d)
}

// Load reads the spec's models and book, and opens its endgame tables.
func (s Spec) Load(d *games.Definition) (Player, error) {
	p := Player{Spec: s}
	err := p.loadFactory(d)
	if err == nil && s.BookFile != "" {
		p.Book, err = readBook(d.Rules, s.BookFile)
	}
	if err != nil {
		return Player{}, fmt.Errorf("bot %q: %w", s.Text, err)
	}
	return p, nil
}

// Check fails where Load would, but does not wait for endgame tables.
func (s Spec) Check(d *games.Definition) error {
	if _, err := s.tablePieces(d); err != nil {
		return fmt.Errorf("bot %q: %w", s.Text, err)
	}
	s.Pieces = new(0)
	_, err := s.Load(d)
	return err
}

func (p *Player) loadFactory(d *games.Definition) error {
	search := bots.SearchOptions{Limits: p.Limits(), HashMB: p.HashMB, Threads: max(p.Threads, 1)}
	switch p.Kind {
	case First:
		p.Factory = bots.First()
	case Random:
		p.Factory = bots.Random()
	case Greedy:
		p.Factory = bots.Greedy()
	case Policy:
		return p.loadNetwork(d, nn.PolicyKind, search)
	case Search:
		return p.loadNetwork(d, nn.ValueKind, search)
	case MCTS:
		return p.loadMCTS(d)
	case UCI, Hub:
		return p.loadOutside(d.Rules)
	default:
		p.Factory = handWritten(d, p.Kind)((*games.Options)(options.NewReader(p.values, &search)))
	}
	return nil
}

// Start makes a bot for one game. All its random choices come from the seed.
func (p Player) Start(seed uint64) (*engine.Bot, error) {
	thinker, err := p.Factory(seed)
	if err != nil {
		return nil, err
	}
	return &engine.Bot{Thinker: thinker, Seed: seed, Book: p.Book, Noise: p.Noise, Careless: p.Careless, Ceiling: p.Ceiling, Clock: p.Clock}, nil
}
