package live

import (
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/roster"
)

// apiVersion is that of docs/web-api.md.
const apiVersion = 1

// A Description lists the games on offer, with their boards and bots.
type Description struct {
	Version int    `json:"version"`
	Games   []Game `json:"games"`
}

// A Game is one of those on offer.
type Game struct {
	ID        string            `json:"id"`
	Name      string            `json:"name"`
	Options   map[string]string `json:"options"`
	Seats     []string          `json:"seats"`
	AnyFirst  bool              `json:"any_first"`
	Start     string            `json:"start"`
	Editable  bool              `json:"editable,omitempty"`
	Layout    board.Layout      `json:"layout"`
	Bots      []*roster.Bot     `json:"bots"`
	Evaluates bool              `json:"evaluates,omitempty"`
	Policy    bool              `json:"policy,omitempty"`
}

// Describe also looks for runs that are new.
func (h *Hub) Describe() (Description, error) {
	h.Roster.Refresh()
	var list []Game
	for _, d := range h.Catalog {
		name, options, err := spec.Parse(d.Rules.Name())
		if err != nil {
			return Description{}, err
		}
		adviser, _ := h.Roster.Find(d, "")
		info := Game{
			ID: d.Rules.Name(), Name: name, Options: options,
			Start: d.Rules.FormatPosition(d.Rules.Start()), Editable: board.For(d).Editable(),
			Layout: board.For(d).Layout(), Bots: h.Roster.List(d), Evaluates: adviser.Evaluates, Policy: adviser.Policy,
		}
		if _, info.AnyFirst = board.For(d).Opening(0); options == nil {
			info.Options = map[string]string{}
		}
		for _, seat := range d.Rules.Seats() {
			info.Seats = append(info.Seats, board.Code(seat))
		}
		list = append(list, info)
	}
	return Description{apiVersion, list}, nil
}
